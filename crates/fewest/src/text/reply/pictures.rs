//! Takes the pictures of a puzzle out of a reply, since their rows may pass for moves.

use std::collections::VecDeque;

use crate::Puzzle;
use crate::text::tokens::{cells, glance, is_separator};

const CUBE_SIDES: [usize; 2] = [2, 3];

const EMPTY: [&str; 4] = [".", "0", "_", "o"];

/// The lines that show no sliding board, either by rows or in one line.
pub(super) fn without_boards<'t>(
    mut lines: impl Iterator<Item = &'t str>,
    puzzle: &Puzzle,
) -> impl Iterator<Item = &'t str> {
    let size = match puzzle {
        Puzzle::Slide(board) => Some((board.rows(), board.columns())),
        _ => None,
    };
    // The coming lines. One that is as wide as the board has whether it shows an empty cell.
    let mut ahead = VecDeque::<(&str, Option<bool>)>::new();
    std::iter::from_fn(move || {
        let Some((rows, columns)) = size else { return lines.next() };
        loop {
            let more = lines.by_ref().take(rows - ahead.len());
            ahead.extend(more.map(|line| (line, has_empty_cell(cells(glance(line)), columns))));
            let is_board = rows > 1
                && ahead.len() == rows
                && ahead.iter().all(|(_, row)| row.is_some())
                && ahead.iter().any(|(_, row)| *row == Some(true));
            if is_board {
                ahead.clear();
                continue;
            }
            let (line, _) = ahead.pop_front()?;
            let is_board = |text| {
                let cells = glance(text).split(|mark| is_separator(mark) || "[]()".contains(mark));
                let cells = cells.filter(|cell| !cell.is_empty()).collect();
                has_empty_cell(cells, rows * columns) == Some(true)
            };
            // A board in brackets may follow the move that leads to it.
            match glance(line).find(['[', '(']).filter(|&at| is_board(&line[at..])) {
                Some(at) => return Some(&line[..at]),
                None if is_board(line) => {}
                None => return Some(line),
            }
        }
    })
}

/// `None` unless there are `count` cells.
fn has_empty_cell(cells: Vec<&str>, count: usize) -> Option<bool> {
    (cells.len() == count).then(|| cells.iter().any(|cell| EMPTY.contains(cell)))
}

/// The lines that show no unfolded cube: a face, a row of four faces, and another face.
pub(super) fn without_nets<'t>(
    mut lines: impl Iterator<Item = &'t str>,
    puzzle: &Puzzle,
) -> impl Iterator<Item = &'t str> {
    let sides = if matches!(puzzle, Puzzle::Permute(_)) { &CUBE_SIDES[..] } else { &[] };
    // The coming lines, each with its count of letters if it has nothing but letters and spaces.
    let mut ahead = VecDeque::<(&str, Option<usize>)>::new();
    let count_letters = |line: &str| {
        let mut signs = glance(line).chars().filter(|sign| !sign.is_whitespace());
        signs.try_fold(0, |count, sign| sign.is_ascii_alphabetic().then_some(count + 1))
    };
    std::iter::from_fn(move || {
        let Some(largest) = sides.last() else { return lines.next() };
        loop {
            let more = lines.by_ref().take(3 * largest - ahead.len());
            ahead.extend(more.map(|line| (line, count_letters(line))));
            let is_net = |&&side: &&usize| {
                let width = |row: usize| if row / side == 1 { 4 * side } else { side };
                (0..3 * side)
                    .all(|row| ahead.get(row).is_some_and(|line| line.1 == Some(width(row))))
            };
            match sides.iter().find(is_net) {
                Some(side) => drop(ahead.drain(..3 * side)),
                None => return Some(ahead.pop_front()?.0),
            }
        }
    })
}
