//! A Klotski board as its 20 cells on one line, with `@` or `.` for an empty one.

use crate::slide::Terrain;
use crate::text::lines::Line;
use crate::text::picture::{Legend, Mark, Picture, label, letters};
use crate::text::table::cells;
use crate::text::tokens::{characters, words};
use crate::text::writer::Sheet;
use crate::text::{Entry, ReadError};

const COLUMNS: usize = 4;
const CELLS: usize = 20;

fn legend(cell: &str) -> Result<Mark<'_>, String> {
    match cell {
        "@" | "." | "" => Ok(Mark::Ground(Terrain::Floor)),
        _ => label(cell).map(Mark::Piece),
    }
}

pub(super) fn has_its_length(board: &str) -> bool {
    board.len() >= CELLS
        && !board.contains('/')
        && words(board).all(|word| word.len() == 1 || word.len() == CELLS)
        && cells(board).len() == CELLS
}

pub(in crate::text) fn read(line: &Line) -> Result<Entry, ReadError> {
    from_cells(line, line.code())
}

pub(super) fn from_cells(line: &Line, board: &str) -> Result<Entry, ReadError> {
    let cells: Vec<_> = words(board)
        .flat_map(characters)
        .filter(|&cell| cell != "/")
        .take(2 * CELLS)
        .map(|cell| (line, cell))
        .collect();
    if cells.len() != CELLS {
        return Err(
            line.fault(format!("a huarong board has {CELLS} cells, in 5 rows of {COLUMNS}"))
        );
    }
    // With its own marks for empty cells, this format has `x` and `o` free for labels.
    let legend: Legend = if board.contains(['@', '.']) { legend } else { letters };
    let picture = Picture::from_cells(cells, COLUMNS);
    let draft = picture.draft(legend)?;
    let goal = draft.klotski_goal().ok_or_else(|| {
        line.fault(
            "20 cells are taken for Klotski, which needs exactly one piece of 2 by 2 (see --size)",
        )
    })?;
    let board = draft.into_blocks(&goal).map_err(|fault| picture.locate(fault.into()))?;
    Ok(Entry::board(board, Vec::new()))
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    sheet.rows("@", "#").concat().concat() + "\n"
}
