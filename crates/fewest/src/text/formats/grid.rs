//! One row of the board to a line.

use std::io::Read;

use super::Reading;
use crate::text::kind::Kind;
use crate::text::lines::{Line, Lines};
use crate::text::picture::{Legend, Picture, Target, letters};
use crate::text::table::{self, Table};
use crate::text::writer::Sheet;
use crate::text::{Entry, Options, ReadError};

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    let block = take_block(lines);
    from_block(&block, letters, Target::XOrA, options)
}

/// Takes a grid's lines, and drops any past the most that a grid can have.
pub(super) fn take_block<R: Read>(lines: &mut Lines<R>) -> Vec<Line> {
    let extent = table::extent(lines);
    let block = lines.take(extent.max(1));
    if extent == table::MOST_LINES {
        lines.skip_while(|line| !matches!(Kind::of(line), Kind::Blank | Kind::Prose));
    }
    block
}

pub(super) fn from_block(
    block: &[Line],
    legend: Legend,
    target: Target,
    options: &Options,
) -> Reading {
    let first = block.first()?;
    let read = || -> Result<Entry, ReadError> {
        if block.len() == table::MOST_LINES
            && Table::new(block).rows.len() <= crate::slide::MAX_SIDE
        {
            return Err(first
                .fault(format!("this grid is past the limit of {} lines", table::MOST_LINES - 1)));
        }
        let mut table = Table::new(block);
        table.trim(options.size)?;
        let mut entry = Picture::from_rows(first, &table.rows)?.board(legend, target, options)?;
        entry.notes.append(&mut table.notes);
        Ok(entry)
    };
    Some(read())
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    sheet.title() + &sheet.picture(&sheet.rows(".", "x")) + "\n"
}
