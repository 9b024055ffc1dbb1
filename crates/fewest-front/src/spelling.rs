//! Levels, positions and lengths as `generate`, `enumerate` and `analyze` print them.

use fewest::levels::Level;
use fewest::slide::{Board, Direction, Tile};
use fewest::text::{Entry, Format, WriteError};
use fewest::{Metric, Puzzle};

fn marks<'a>(
    board: &'a Board,
    wall: &'a str,
    tile: impl Fn(usize, usize) -> Tile,
) -> Vec<Vec<&'a str>> {
    let mark = |row, column| match tile(row, column) {
        Tile::Piece(piece) => board.pieces()[piece].label(),
        Tile::Empty => ".",
        Tile::Gate => "-",
        _ => wall,
    };
    (0..board.rows())
        .map(|row| (0..board.columns()).map(|column| mark(row, column)).collect())
        .collect()
}

pub(crate) fn draw(board: &Board, wall: &str, tile: impl Fn(usize, usize) -> Tile) -> Vec<String> {
    let is_spaced = board.pieces().iter().any(|piece| piece.label().chars().nth(1).is_some());
    marks(board, wall, tile).iter().map(|row| row.join(if is_spaced { " " } else { "" })).collect()
}

/// What is in each cell of any puzzle, row by row.
pub fn cells(puzzle: &Puzzle) -> Vec<Vec<String>> {
    match puzzle {
        Puzzle::Slide(board) => {
            let rows = marks(board, "#", |row, column| board.tile(row, column));
            rows.into_iter().map(|row| row.into_iter().map(String::from).collect()).collect()
        }
        Puzzle::Permute(position) => position
            .picture()
            .into_iter()
            .map(|row| row.into_iter().map(Option::unwrap_or_default).collect())
            .collect(),
        _ => vec![spell(puzzle).split(' ').map(String::from).collect()],
    }
}

pub fn rows(board: &Board, wall: &str) -> Vec<String> {
    draw(board, wall, |row, column| board.tile(row, column))
}

/// A position on one line: a lanes board as in the `line` format, and a blocks board as a picture.
pub fn spell(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Slide(board) if board.exit().is_none() => rows(board, "#").join("/"),
        Puzzle::Slide(board) => {
            let rows = rows(board, "x");
            rows.join(if board.rows() == board.columns() && !rows[0].contains(' ') {
                ""
            } else {
                "/"
            })
        }
        Puzzle::Rotation(position) => position.symbols().map(|symbol| symbol.to_string()).join(" "),
        Puzzle::Permute(position) => position.to_string(),
        _ => String::new(),
    }
}

/// The pieces of a puzzle that is not a sliding one, unless they would read back as another puzzle.
/// That is so if they leave out a metric, generators or a goal, or if they look like a board.
pub fn plain_position(entry: &Entry) -> Option<String> {
    let (puzzle, pieces) = (entry.puzzle(), spell(entry.puzzle()));
    let says_all = match puzzle {
        Puzzle::Rotation(_) => true,
        Puzzle::Permute(position) => position.definition().recipe().is_none_or(|recipe| {
            let is_rotation = recipe.definition.eq_ignore_ascii_case("rotation");
            (recipe.generators.is_none() && recipe.goal.is_none())
                && (is_rotation || pieces.parse::<Puzzle>().is_err())
        }),
        _ => false,
    };
    (says_all && entry.metric() == puzzle.usual_metric()).then_some(pieces)
}

/// A level with its metric and its length.
pub fn entry(level: &Level, metric: Metric) -> Entry {
    Entry::new(level.puzzle().clone()).with_metric(metric).with_stated_length(level.length())
}

/// A row of a database or a line of pieces where that can say the level, and otherwise a record.
pub fn line(level: &Level, metric: Metric) -> Result<String, WriteError> {
    let (puzzle, length) = (level.puzzle(), level.length());
    if let (Puzzle::Slide(board), Some(states)) = (puzzle, level.states())
        && matches!(board.exit(), Some((Direction::Right, _)))
    {
        return Ok(format!("{length:02} {} {states}\n", spell(puzzle)));
    }
    let entry = entry(level, metric);
    match plain_position(&entry) {
        Some(pieces) => Ok(format!("{pieces} # {length}\n")),
        None => Ok(entry.write(Format::Json, None)?.text().into()),
    }
}

/// "1 move" or "2 moves".
pub fn counted(count: u32, metric: Metric) -> String {
    let unit = metric.name();
    let one = if metric == Metric::Pushes { "push" } else { unit.trim_end_matches('s') };
    format!("{count} {}", if count == 1 { one } else { unit })
}
