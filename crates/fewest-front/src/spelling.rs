//! Levels and positions as `generate`, `enumerate` and `analyze` print them.

use fewest::Puzzle;
use fewest::levels::Level;
use fewest::slide::{Board, Direction, Tile};
use fewest::text::{self, Format, WriteError};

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

/// A row of a database where that can say the level, and otherwise the nearest thing.
pub fn line(level: &Level) -> Result<String, WriteError> {
    let (puzzle, length) = (level.puzzle(), level.length());
    Ok(match (puzzle, level.states()) {
        (Puzzle::Slide(board), Some(states))
            if matches!(board.exit(), Some((Direction::Right, _))) =>
        {
            format!("{length:02} {} {states}\n", spell(puzzle))
        }
        (Puzzle::Slide(_), _) => text::write(puzzle, None, Format::Json, None)?.text().into(),
        _ => format!("{} # {length}\n", spell(puzzle)),
    })
}
