//! Takes the pictures of a puzzle out of a reply, since their rows may pass for moves.

use std::collections::VecDeque;

use crate::Puzzle;
use crate::text::tokens::{cells, glance, words};
use crate::text::{Entry, Options};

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
            if has_empty_cell(words(glance(line)).collect(), rows * columns) != Some(true) {
                return Some(line);
            }
        }
    })
}

/// `None` unless there are `count` cells.
fn has_empty_cell(cells: Vec<&str>, count: usize) -> Option<bool> {
    (cells.len() == count).then(|| cells.iter().any(|cell| EMPTY.contains(cell)))
}

/// Whether some lines that were read as moves are the letters of a cube's net.
pub(super) fn is_net(lines: &str, puzzle: &Puzzle) -> bool {
    let Puzzle::Permute(position) = puzzle else { return false };
    let options =
        || Options { definition: Some(position.definition().clone()), ..Options::default() };
    let letters = glance(lines).split_whitespace().map(str::len).sum();
    [24, 54].contains(&letters)
        && glance(lines).len() == lines.len()
        && lines.trim().contains('\n')
        && Entry::parse(lines, options()).is_ok()
}
