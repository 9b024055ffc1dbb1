//! Tiles that repeat a number. They need a picture of their goal, since no named goal would place them.

use super::picture::{FLOOR, Picture, piece};
use super::tile_rows::{is_blank, tile};
use crate::families::sliding::model::{Board, Draft, Fault, Stops, sign_of};
use crate::text::Options;
use crate::text::tokens::digits;

/// The draft of a picture that has one blank and some number twice, with a piece for each label.
/// The tiles of one number may have labels of their own already, such as `7a` and `7b`.
pub(super) fn draft(picture: &Picture, options: &Options) -> Option<Draft> {
    let tiles = picture.texts().filter(|cell| !is_blank(cell, options));
    let mut numbers: Vec<usize> = tiles.map(|cell| tile(sign_of(cell))).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let has_repeats = numbers.windows(2).any(|pair| pair[0] == pair[1]);
    (has_repeats && numbers.len() + 1 == picture.texts().count()).then_some(())?;
    let mut legend = |cell| {
        if is_blank(cell, options) { Ok(FLOOR) } else { piece(digits(cell).unwrap_or(cell)) }
    };
    picture.draft(None, &mut legend).ok()
}

pub(super) fn board(start: &Draft, goal: &Draft) -> Result<Board, Fault> {
    let mut tiles = start.cut_into_cells()?;
    tiles.set_kinds_by_sign(Stops::Anywhere);
    let goal = goal.labelled_like(&tiles).map_err(Fault::Goal)?;
    tiles.into_tiles(&goal)
}
