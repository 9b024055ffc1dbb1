//! A board in a terminal, with its exit, or beside its goal.

use anstyle::Style;

use crate::draw::terminal::{self, on};
use crate::families::sliding::model::{Board, Cell, Direction, Size, Tile};
use crate::families::sliding::text::{fenced, kinds_in_words};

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
            Tile::Piece(piece) => {
                let first_alike = board.stand_ins(piece).next().unwrap_or(piece);
                (board.pieces()[piece].label(), terminal::numbered(first_alike))
            }
            Tile::Empty => (".", Style::new().dimmed()),
            Tile::Gate => ("-", Style::new()),
            _ => ("#", on(240, 245)),
        };
        terminal::cell(text, width, style, has_colour)
    };
    if board.extras().is_some() && !board.is_tiles() {
        return with_kinds(board, width, &cell, has_colour);
    }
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

/// A board with its fences and exits, and under it the rules that no picture shows.
fn with_kinds(
    board: &Board,
    width: usize,
    cell: &dyn Fn(Tile) -> String,
    has_colour: bool,
) -> Vec<String> {
    let goals = Vec::from_iter(
        (0..board.pieces().len()).filter_map(|it| Some((it, board.goal_cells(it)?))),
    );
    // A goal of one free cell is marked on the board itself.
    let marked = match &goals[..] {
        [(piece, cells)] if cells.len() == 1 && !board.is_goal_anywhere() => {
            Some((*piece, cells[0]))
        }
        _ => None,
    };
    let marked = marked.filter(|&(_, place)| board.piece_at(place).is_none());
    let mut lines = fenced::draw(board, width, |row, column| match marked {
        Some((_, place)) if place == Cell::new(row, column) => {
            terminal::cell("*", width, Style::new().bold(), has_colour)
        }
        _ => cell(board.tile(row, column)),
    });
    lines.extend(kinds_in_words::motion(board).into_iter().chain(kinds_in_words::aims(board)));
    if let Some((piece, _)) = marked {
        lines.push(format!("{} must end on the star.", board.pieces()[piece].label()));
    } else if !goals.is_empty() {
        lines.push(
            if board.is_goal_anywhere() { "The goal, anywhere:" } else { "The goal:" }.into(),
        );
        let Size { rows, columns } = board.goal_size();
        let row =
            |row| (0..columns).filter_map(move |column| board.goal_tile(row, column)).map(cell);
        lines.extend((0..rows).map(|at| String::from_iter(row(at))));
    }
    lines.iter().map(|line| format!("  {line}")).collect()
}
