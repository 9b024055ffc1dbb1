//! A cube's position as a puzzle of facelets, which is how it is drawn.

use super::cube::{Cube, FACES, NET};
use super::{Definition, Draft, Goal, Mark, Named, Piece, Position, Shape, Transformation, Twist};

impl Position {
    /// A built-in cube's position as one of its facelets, with the same moves. Each is labelled with
    /// its colour's face, and they are laid out as a net. `None` for any other puzzle, or under a mask.
    #[doc(alias = "facelets", alias = "stickers")]
    pub fn net(&self) -> Option<Self> {
        let (cube, effect) = self.as_cube()?;
        let (cubies_draft, mut draft) = (self.definition.draft(), Draft::new(1));
        let mark = |at| Mark { label: FACES[cube.face(at)].into(), twist: Twist::Unsaid };
        draft.add_set("facelets", cube.facelets(), 1).ok()?;
        draft.set_solved(0, &Vec::from_iter((0..cube.facelets()).map(mark))).ok()?;
        let of_facelets = |effect: &Transformation| {
            Transformation(
                cube.sources(effect).into_iter().map(|at| Piece::new(at, 0, 1)).collect(),
            )
        };
        for named in &cubies_draft.moves {
            draft.add_move(Named { effect: of_facelets(&named.effect), ..named.clone() }).ok()?;
        }
        if let Goal::AnyOf(goals) = &cubies_draft.goal {
            let wanted = |goal: &Vec<Option<Piece>>| {
                let homes = (0..)
                    .zip(goal)
                    .map(|(at, wanted)| self.home(cube, wanted.unwrap_or(self.pieces[at])));
                let effect = of_facelets(&Transformation(homes.collect::<Option<_>>()?));
                let mut facelets =
                    Vec::from_iter(effect.apply(&draft.solved).into_iter().map(Some));
                let open = cube.cubies.iter().zip(goal).filter(|(_, wanted)| wanted.is_none());
                open.flat_map(|(cubie, _)| &cubie.facelets).for_each(|&at| facelets[at] = None);
                Some(facelets)
            };
            draft.goal = Goal::AnyOf(goals.iter().map(wanted).collect::<Option<_>>()?);
        }
        let (size, mut rows) = (cube.size, vec![vec![None; 4 * cube.size]; 3 * cube.size]);
        for facelet in 0..cube.facelets() {
            let (column, row) = NET[cube.face(facelet)];
            rows[row * size + facelet / size % size][column * size + facelet % size] =
                Some(facelet);
        }
        (draft.name, draft.layout, draft.shape) =
            (cubies_draft.name.clone(), Some(rows), Shape::Net(size));
        Some(Definition::new(draft).ok()?.solved().transformed(&of_facelets(&effect)))
    }

    /// Why a cube cannot be solved, if it is one that cannot.
    pub(crate) fn obstacle(&self) -> Option<&'static str> {
        let (cube, effect) =
            self.as_cube().filter(|_| self.definition.draft().goal == Goal::Solved)?;
        cube.obstacle(&effect)
    }

    /// The cube, and what makes this position from the solved one.
    pub(super) fn as_cube(&self) -> Option<(&Cube, Transformation)> {
        let Shape::Cube(cube) = &self.definition.draft().shape else { return None };
        let homes = self.pieces.iter().map(|&piece| self.home(cube, piece));
        let solved = &self.definition.draft().solved;
        let is_masked = (0..)
            .zip(solved)
            .any(|(at, &piece)| self.home(cube, piece).is_none_or(|home| home.kind != at));
        (!is_masked).then_some((cube, Transformation(homes.collect::<Option<_>>()?)))
    }

    /// A piece with its home cell for its kind.
    fn home(&self, cube: &Cube, piece: Piece) -> Option<Piece> {
        let label = self.definition.draft().label(piece.kind);
        let cell = cube.cubies.iter().position(|cubie| cubie.name == label)?;
        (label.len() == usize::from(piece.modulus)).then_some(Piece { kind: cell as u16, ..piece })
    }
}
