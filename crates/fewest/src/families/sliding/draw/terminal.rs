//! A board in a terminal, with its exit, or beside its goal.

use anstyle::Style;

use crate::draw::terminal::{self, on};
use crate::families::sliding::model::{Board, Direction, Tile};

pub(super) fn draw(board: &Board, has_colour: bool) -> Vec<String> {
    let longest = board.pieces().iter().map(|piece| piece.label().chars().count()).max();
    let width = longest.unwrap_or(1) + 1 + usize::from(has_colour);
    let only_target =
        |piece| (0..board.pieces().len()).all(|other| board.is_target(other) == (other == piece));
    let cell = |tile| {
        let (text, style) = match tile {
            Tile::Piece(piece) if only_target(piece) => {
                (board.pieces()[piece].label(), on(160, 231).bold())
            }
            Tile::Piece(piece) => (board.pieces()[piece].label(), terminal::numbered(piece)),
            Tile::Empty => (".", Style::new().dimmed()),
            Tile::Gate => ("-", Style::new()),
            _ => ("#", on(240, 245)),
        };
        terminal::cell(text, width, style, has_colour)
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
