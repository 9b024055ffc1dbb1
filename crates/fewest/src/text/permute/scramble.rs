//! A position as the moves that make it from the solved one.

use super::algorithm::{Notation, effect};
use crate::puzzle::permute::{Definition, Position};
use crate::text::Result;
use crate::text::lines::Line;
use crate::text::tokens::words;

const FACES: &str = "URFDLB";

/// Makes moves that are written on some lines, of which there is at least one if there is a fault.
pub(super) fn scramble(definition: &Definition, lines: &[Line]) -> Result<Position> {
    refuse_facelets(lines)?;
    let draft = definition.draft();
    let text = lines.iter().map(Line::code).collect::<Vec<_>>().join("\n");
    let locate = |(offset, message): (usize, String)| {
        let before = &text[..offset];
        let line = &lines[before.matches('\n').count()];
        line.error(&line.code()[offset - before.rfind('\n').map_or(0, |end| end + 1)..], message)
    };
    let turns = Notation::new(draft.names()).turns(&text).map_err(locate)?;
    let effect = |turns: &[_]| effect(draft, turns).map_err(|message| locate((0, message)));
    let is_rotation = |&(name, _): &(&str, i32)| draft.is_rotation(name);
    let rotations: Vec<_> = turns.iter().copied().filter(is_rotation).collect();
    if draft.has_hidden_centres && effect(&rotations)? != draft.identity() {
        let message =
            "this leaves the cube turned round: write it in face turns, or turn the cube back";
        return Err(locate((0, message.into())));
    }
    Ok(definition.solved().transformed(&effect(&turns)?))
}

/// How many letters a line has, if it has nothing but the names of a cube's faces.
pub(super) fn face_letters(line: &Line) -> Option<usize> {
    let is_bare = line.code().chars().all(|mark| FACES.contains(mark) || " \t,;/|".contains(mark));
    is_bare.then(|| words(line.code()).map(|word| word.replace('/', "").len()).sum())
}

/// A cube's facelets have each face's letter equally often, but for a slip or two.
pub(super) fn refuse_facelets(lines: &[Line]) -> Result<()> {
    let are_bare = lines.iter().all(|line| face_letters(line).is_some());
    let count = |face| lines.iter().map(|line| line.code().matches(face).count()).sum::<usize>();
    let is_cube = |side: usize| {
        let slips = FACES.chars().map(|face| count(face).abs_diff(side * side)).sum::<usize>();
        slips <= 2 * (side - 1)
    };
    match lines.first().filter(|_| are_bare && (2..=3).any(is_cube)) {
        Some(first) => Err(first.fault(
            "these look like a cube's facelets, which are not read; if they are moves, put them in brackets",
        )),
        None => Ok(()),
    }
}
