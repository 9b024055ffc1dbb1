//! One row of the board to a line.

use crate::families::sliding::text::aim::Aim;
use crate::families::sliding::text::sheet::Sheet;
use crate::families::sliding::text::{letters, table};
use crate::text::Options;
use crate::text::block::Block;
use crate::text::form::Reading;
use crate::text::lines::Ahead;
use crate::text::notes::Notes;

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    Block::of_rows(lines).is_some_and(|block| block.rows.len() > 1 && !block.is_numbers())
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let (block, mut notes) = (Block::ahead(lines), Notes::default());
    let entry = table::picture(&block, options, &mut notes).and_then(|picture| {
        let draft = letters::draft(&picture, options, &mut notes)?;
        picture.entry(draft, Aim::Likelier("X"), options, notes)
    });
    Reading { entry, end: block.end }
}

pub(crate) fn write(sheet: &Sheet) -> String {
    sheet.title.clone() + &sheet.picture(&sheet.rows(".", "x")) + "\n"
}
