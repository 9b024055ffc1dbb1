//! A position as the moves that make it from the solved one.

use super::algorithm::{Notation, effect};
use crate::puzzle::permute::{Cube, Definition, Draft, FACES, Position, Shape, Transformation};
use crate::text::Result;
use crate::text::lines::Line;

/// A cube's scramble has more moves than its definition, since it may turn the centres too.
pub(super) fn notation(draft: &Draft) -> Notation<'_> {
    match &draft.shape {
        Shape::Cube(cube) => Notation::new(cube.moves.iter().map(|(name, _)| &name[..])),
        _ => Notation::new(draft.names()),
    }
}

/// Makes moves that are written on some lines, of which there is at least one if there is a fault.
pub(super) fn scramble(definition: &Definition, lines: &[Line]) -> Result<Position> {
    let draft = definition.draft();
    let text = lines.iter().map(Line::code).collect::<Vec<_>>().join("\n");
    let locate = |(offset, message): (usize, String)| {
        let before = &text[..offset];
        let line = &lines[before.matches('\n').count()];
        line.error(&line.code()[offset - before.rfind('\n').map_or(0, |end| end + 1)..], message)
    };
    let turns = notation(draft).turns(&text).map_err(locate)?;
    let effect = match &draft.shape {
        Shape::Cube(cube) => as_held(cube, &turns),
        _ => effect(draft, &turns),
    };
    Ok(definition.solved().transformed(&effect.map_err(|message| locate((0, message)))?))
}

/// What the turns do, with the faces named as the cube is held after them.
fn as_held(cube: &Cube, turns: &[(&str, i32)]) -> Result<Transformation, String> {
    let mut colours = Vec::from_iter((0..cube.facelets()).map(|facelet| FACES[cube.face(facelet)]));
    for &(name, times) in turns {
        for (_, sources) in cube.moves.iter().filter(|(own, _)| own == name) {
            (0..times.rem_euclid(4))
                .for_each(|_| colours = sources.iter().map(|&at| colours[at]).collect());
        }
    }
    cube.transformation(&colours).map_err(|(_, message)| message)
}
