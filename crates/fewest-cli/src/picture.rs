//! A position as a person sees it in a terminal.

use anstyle::{Ansi256Color, Style};
use fewest::Puzzle;
use fewest::permute::{self, rotation::Position};
use fewest::slide::{Board, Direction, Tile};

/// Light backgrounds on which black text reads well. Red is kept for the target.
const PALETTE: [u8; 12] = [117, 222, 151, 183, 216, 80, 229, 147, 114, 218, 187, 75];

/// Each face of a cube, with its usual colour and one for its letter.
const FACES: [(&str, u8, u8); 6] = [
    ("U", 231, 16),
    ("R", 160, 231),
    ("F", 28, 231),
    ("D", 226, 16),
    ("L", 208, 16),
    ("B", 26, 231),
];

fn on(background: u8, foreground: u8) -> Style {
    Ansi256Color(foreground).on(Ansi256Color(background))
}

fn paint(text: &str, style: Style, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub fn draw(puzzle: &Puzzle, colour: bool) -> String {
    let lines = match puzzle {
        Puzzle::Slide(board) => draw_board(board, colour),
        Puzzle::Rotation(position) => draw_rotation(position, colour),
        Puzzle::Permute(position) => match position.net() {
            Some(net) => draw_net(&net, colour),
            None => draw_permutation(position),
        },
        _ => Vec::new(),
    };
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn draw_board(board: &Board, colour: bool) -> Vec<String> {
    let longest = board.pieces().iter().map(|piece| piece.label().chars().count()).max();
    let width = longest.unwrap_or(1) + 1 + usize::from(colour);
    let only_target =
        |piece| (0..board.pieces().len()).all(|other| board.is_target(other) == (other == piece));
    let cell = |tile| {
        let (text, style) = match tile {
            Tile::Piece(piece) if only_target(piece) => {
                (board.pieces()[piece].label(), on(160, 231).bold())
            }
            Tile::Piece(piece) => {
                (board.pieces()[piece].label(), on(PALETTE[piece % PALETTE.len()], 16))
            }
            Tile::Empty => (".", Style::new().dimmed()),
            Tile::Gate => ("-", Style::new()),
            _ => ("#", on(240, 245)),
        };
        paint(&format!("{text:^width$}"), style, colour)
    };
    let margin = |side, row, mark| if board.exit() == Some((side, row)) { mark } else { "  " };
    let mut lines: Vec<String> = (0..board.rows())
        .map(|row| {
            let cells: String =
                (0..board.columns()).map(|column| cell(board.tile(row, column))).collect();
            let goal: String = (0..board.columns())
                .filter_map(|column| board.goal_tile(row, column))
                .map(cell)
                .collect();
            let between = match goal.is_empty() {
                true => margin(Direction::Right, row, ">"),
                false if row == (board.rows() - 1) / 2 => " ->  ",
                false => "     ",
            };
            format!("{}{cells}{between}{goal}", margin(Direction::Left, row, "< "))
        })
        .collect();
    let under =
        |column: usize, mark: &str| format!("  {}{mark:^width$}", " ".repeat(width * column));
    match board.exit() {
        Some((Direction::Up, column)) => lines.insert(0, under(column, "^")),
        Some((Direction::Down, column)) => lines.push(under(column, "v")),
        _ => {}
    }
    lines
}

fn draw_rotation(position: &Position, colour: bool) -> Vec<String> {
    const SHAPE: [&str; 9] = [
        "   A B",
        "   * *",
        "   * *",
        "H*******C",
        "   * *",
        "G*******D",
        "   * *",
        "   * *",
        "   F E",
    ];
    let mut symbols = position.symbols().into_iter();
    let width = 2 + usize::from(colour);
    let mut cell = |mark: char| match (mark == '*').then(|| symbols.next()).flatten() {
        Some(symbol) => {
            paint(&format!("{symbol:^width$}"), on(PALETTE[usize::from(symbol)], 16), colour)
        }
        None => format!("{mark:^width$}"),
    };
    SHAPE
        .iter()
        .map(|row| format!("  {}", row.chars().map(&mut cell).collect::<String>()))
        .collect()
}

/// Without colour it reads back as the same cube.
fn draw_net(net: &permute::Position, colour: bool) -> Vec<String> {
    let (rows, width) = (net.picture(), 2 + usize::from(colour));
    let facelet = |(column, face): (usize, &Option<String>)| {
        let (face, gap) = (face.as_deref().unwrap_or_default(), column % (rows.len() / 3) == 0);
        let style =
            FACES.iter().find(|(name, ..)| *name == face).map(|&(_, back, ink)| on(back, ink));
        let text = paint(&format!("{face:^width$}"), style.unwrap_or_default(), colour);
        format!("{}{text}", if gap { " " } else { "" })
    };
    rows.iter()
        .map(|row| format!(" {}", String::from_iter(row.iter().enumerate().map(facelet))))
        .collect()
}

fn draw_permutation(position: &permute::Position) -> Vec<String> {
    let rows = position.picture();
    let width =
        rows.iter().flatten().flatten().map(|piece| piece.chars().count()).max().unwrap_or(1);
    let cell =
        |piece: &Option<String>| format!(" {:>width$}", piece.as_deref().unwrap_or_default());
    rows.iter().map(|row| format!(" {}", row.iter().map(cell).collect::<String>())).collect()
}
