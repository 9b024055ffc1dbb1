//! Takes the pictures of a board out of a reply, since their rows may pass for moves.

use crate::puzzle::slide::Board;
use crate::text::tokens::{cells, glance, words};

const EMPTY: [&str; 4] = [".", "0", "_", "o"];

/// A block of code that held nothing else goes too.
pub(super) fn without_pictures(text: &str, board: &Board) -> String {
    let (rows, columns, lines) = (board.rows(), board.columns(), Vec::from_iter(text.lines()));
    let has_cells = |cells: Vec<&str>, count: usize| {
        (cells.len() == count).then(|| cells.iter().any(|cell| EMPTY.contains(cell)))
    };
    // For a line as wide as the board, whether it has an empty cell.
    let as_rows = Vec::from_iter(lines.iter().map(|line| has_cells(cells(glance(line)), columns)));
    let (mut kept, mut at, mut is_fenced) = (Vec::<&str>::new(), 0, false);
    while let Some(&line) = lines.get(at) {
        let block = as_rows.get(at..at + rows).filter(|_| rows > 1).unwrap_or_default();
        if block.iter().all(Option::is_some) && block.contains(&Some(true)) {
            at += rows;
            continue;
        }
        at += 1;
        is_fenced ^= line.matches("```").count() % 2 == 1;
        let is_fence =
            |line: &&str| line.trim_start().starts_with("```") && words(line).count() < 2;
        if !is_fenced && line.trim() == "```" && kept.last().is_some_and(is_fence) {
            kept.pop();
        } else if has_cells(words(glance(line)).collect(), rows * columns) != Some(true) {
            kept.push(line);
        }
    }
    kept.join("\n")
}
