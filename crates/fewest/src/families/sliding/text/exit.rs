//! An exit that the text marks beside a grid, with an arrow or with a gap in its frame.

use super::aim::Aim;
use super::picture::Picture;
use super::{leaving, letters, target};
use crate::Puzzle;
use crate::families::sliding::model::{Direction, Gap, Motion};
use crate::text::lines::Line;
use crate::text::notes::Notes;
use crate::text::{Entry, Options, Result};

pub(super) struct Exit<'a> {
    pub side: Direction,
    /// The row or column that leads to it.
    pub lane: usize,
    pub line: &'a Line,
    /// A slice of the line's text.
    pub mark: &'a str,
}

/// Whether the options say which pieces leave, so that a board may have several exits or a wide one.
pub(super) fn may_be_several(options: &Options) -> bool {
    options.goal.is_none() && options.target.is_some() || options.rules.is_some_and(Motion::is_game)
}

/// The puzzle of a grid in letters. An exit or a goal in the options overrides the marked exit.
pub(super) fn entry(
    picture: &Picture,
    mut exits: Vec<Exit>,
    options: &Options,
    mut notes: Notes,
) -> Result<Entry> {
    if exits.len() > 1 || leaving::is_list(options) || options.rules.is_some_and(Motion::is_game) {
        let mut draft = letters::draft(picture, options, &mut notes)?;
        let gaps = exits.iter().map(|&Exit { side, lane, .. }| Gap { side, lane, sign: None });
        draft.stated.gaps = gaps.collect();
        return picture.entry(draft, Aim::Likelier("X"), options, notes);
    }
    let exit = exits.pop();
    let is_overridden = |exit: &Exit| {
        options.goal.is_some() || options.exit.is_some_and(|side| side.axis() != exit.side.axis())
    };
    let Some(Exit { side, lane, line, mark }) = exit.filter(|exit| !is_overridden(exit)) else {
        let draft = letters::draft(picture, options, &mut notes)?;
        return picture.entry(draft, Aim::Likelier("X"), options, notes);
    };
    let mut oriented = Options { exit: options.exit.or(Some(side)), ..options.clone() };
    let draft = letters::draft(picture, &oriented, &mut notes)?;
    if options.target.is_none() {
        let label = target::in_lane(&draft, side.axis(), lane, &mut notes);
        oriented.target = Some(label.map_err(|flaw| line.error(mark, flaw.message))?.into());
    }
    let entry = picture.entry(draft, Aim::Likelier("X"), &oriented, notes)?;
    match &entry.puzzle {
        Puzzle::Slide(board)
            if options.exit.is_none() && board.exit().is_some_and(|exit| exit != (side, lane)) =>
        {
            Err(line.error(mark, "this exit is not in line with the target (see setting `target`)"))
        }
        _ => Ok(entry),
    }
}

/// The arrow that points out of a row on its left or its right, with any word `exit` beyond it.
pub(super) fn arrow(text: &str, side: Direction) -> Option<&str> {
    let text = text.trim_matches([' ', '\t', ',', ';']);
    let is_word = |word: &&str| word.eq_ignore_ascii_case("exit");
    if side == Direction::Left {
        let word = text.get(..4).filter(is_word).unwrap_or_default();
        let rest = text[word.len()..].trim_start();
        let mut rests =
            ["<-- ", "<- ", "<==", "<=", "<", "←"].iter().map(|it| rest.strip_prefix(it));
        rests.find_map(|rest| Some(&text[..text.len() - rest?.len()]))
    } else {
        let word = text.get(text.len().saturating_sub(4)..).filter(is_word).unwrap_or_default();
        let rest = text[..text.len() - word.len()].trim_end();
        // Dashes right before the arrow's head may be empty cells, unless the row has dots.
        let shaft = if rest.contains('.') { &["-->", "->"][..] } else { &[" -->", " ->"] };
        let mut rests =
            shaft.iter().chain(&["==>", "=>", ">", "→"]).map(|it| rest.strip_suffix(it));
        rests.find_map(|rest| Some(&text[rest?.len()..]))
    }
}
