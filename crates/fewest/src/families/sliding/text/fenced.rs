//! A board with posts and fences between its cells, in the form that the reader of mazes takes.

use crate::families::sliding::model::{Board, Cell, Direction};

/// The lines of the picture. `cell` gives the text of a row and a column, which must be `width` wide.
/// An exit is a gap in the edge.
pub(crate) fn draw(
    board: &Board,
    width: usize,
    cell: impl Fn(usize, usize) -> String,
) -> Vec<String> {
    let (rows, columns, exits) = (board.rows(), board.columns(), board.all_exits());
    let is_closed = |row: usize, column: usize, side: Direction| {
        let cell = Cell::new(row, column);
        let is_edge = board.terrain(cell.step(side)).is_none();
        board.has_fence(cell, side) || is_edge && !exits.is_open(side, cell.lane(side) as usize)
    };
    let posts = |row: usize, side: Direction| {
        let stroke =
            |column| if is_closed(row, column, side) { "-" } else { " " }.repeat(width) + "+";
        "+".to_owned() + &String::from_iter((0..columns).map(stroke))
    };
    let bar = |row, column, side| if is_closed(row, column, side) { "|" } else { " " };
    let mut lines = vec![posts(0, Direction::Up)];
    for row in 0..rows {
        let cells =
            (0..columns).map(|column| cell(row, column) + bar(row, column, Direction::Right));
        lines.push(bar(row, 0, Direction::Left).to_owned() + &String::from_iter(cells));
        lines.push(posts(row, Direction::Down));
    }
    lines
}
