//! The Rotation Game as one permutation puzzle among others.

use super::lines::{CENTRE, LINES};
use crate::Metric;
use crate::families::permutation::model::{
    Definition, Draft, Goal, Mark, Named, Piece, Role, Twist,
};

pub(super) const NAME: &str = "The Rotation Game";

const PICTURE: [&str; 7] =
    ["..1.1..", "..1.1..", "1122211", "..2.2..", "3322233", "..3.3..", "..3.3.."];

pub(crate) fn definition() -> Result<Definition, String> {
    let (mut draft, mut marks) = (Draft::new(1), Vec::new());
    let mut cell = |symbol: char| {
        (symbol != '.').then_some(())?;
        marks.push(Mark { label: symbol.into(), twist: Twist::Unsaid });
        Some(marks.len() - 1)
    };
    draft.layout = Some(PICTURE.map(|row| row.chars().map(&mut cell).collect()).into());
    (draft.name, draft.metric) = (Some(NAME.into()), Metric::Steps);
    draft.goal = Goal::Match(CENTRE.into());
    draft.add_set("cells", marks.len(), 1)?;
    draft.set_solved(0, &marks)?;
    for (line, (name, inverse)) in LINES.iter().zip("ABCD".chars().zip("FEHG".chars())) {
        let mut effect = draft.identity();
        for (&to, &from) in line.iter().zip(line.iter().cycle().skip(1)) {
            effect.0[usize::from(to)] = Piece::new(from.into(), 0, 1);
        }
        let (name, inverse) = (name.into(), Some(inverse.into()));
        draft.add_move(Named { name, inverse, effect, role: Role::Move, parts: Vec::new() })?;
    }
    Definition::new(draft)
}
