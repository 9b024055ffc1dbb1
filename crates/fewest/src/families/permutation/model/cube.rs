//! A cube as its facelets, and the way between those and its pieces.
//!
//! Facelets are numbered as Kociemba does: by face in the order U, R, F, D, L, B, and then by rows.

use super::{Piece, Transformation};

/// A face's opposite is three further on.
pub(crate) const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

/// To the right, up, and to the front.
type Vector = [i8; 3];

/// Each face's normal, the way that its rows follow each other, and that of its columns.
const FRAMES: [[Vector; 3]; 6] = [
    [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
    [[0, -1, 0], [0, 0, -1], [1, 0, 0]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
    [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
];

/// Each face's column and row in the net.
pub(crate) const NET: [(usize, usize); 6] = [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (3, 1)];

/// Without centres, this corner says which face is which.
const ANCHOR: &str = "DBL";

/// How a cube is held: for each place in the order of [`FACES`], the face that is now there.
pub(crate) type Orientation = [usize; 6];

pub(crate) const UPRIGHT: Orientation = [0, 1, 2, 3, 4, 5];

/// A move of the notation: a clockwise quarter turn of some layers, as seen from a face.
#[derive(Clone, Debug, PartialEq, Eq)]
struct LayerMove {
    name: String,
    face: usize,
    /// The face's layer is 1, the middle one 0, and that of the opposite face -1.
    layers: &'static [i8],
}

/// A cell of the definition. Its name lists its faces clockwise, and a twist counts from the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cubie {
    pub name: String,
    pub facelets: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cube {
    pub size: usize,
    pub cubies: Vec<Cubie>,
    /// The cubie that each facelet is on, and the way that it faces.
    places: Vec<[Vector; 2]>,
    moves: Vec<LayerMove>,
}

impl Cube {
    /// Of size 2 or 3, with cells named by their faces.
    pub fn new<'n>(size: usize, cells: impl Iterator<Item = &'n str>) -> Self {
        let spread: &[i8] = if size == 2 { &[-1, 1] } else { &[-1, 0, 1] };
        let places = FRAMES.iter().flat_map(|&[normal, down, along]| {
            let at = move |row: i8, column: i8| {
                [0, 1, 2].map(|i| normal[i] + row * down[i] + column * along[i])
            };
            spread
                .iter()
                .flat_map(move |&row| spread.iter().map(move |&column| [at(row, column), normal]))
        });
        let mut cube =
            Self { size, cubies: Vec::new(), places: places.collect(), moves: Vec::new() };
        cube.cubies = cells.map(|name| cube.cubie(name)).collect();
        let mut add = |name, face, layers| cube.moves.push(LayerMove { name, face, layers });
        for (face, name) in FACES.into_iter().enumerate() {
            add(name.into(), face, &[1]);
            for wide in [format!("{name}w"), name.to_lowercase()].into_iter().filter(|_| size > 2) {
                add(wide, face, &[0, 1]);
            }
        }
        for (slice, face) in [("M", 4), ("E", 3), ("S", 2)].into_iter().filter(|_| size > 2) {
            add(slice.into(), face, &[0]);
        }
        for (rotation, face) in [("x", 1), ("y", 0), ("z", 2)] {
            add(rotation.into(), face, &[-1, 0, 1]);
        }
        cube
    }

    pub fn cubie(&self, name: &str) -> Cubie {
        let faces =
            name.chars().filter_map(|face| FACES.iter().position(|known| known.starts_with(face)));
        let normals = Vec::from_iter(faces.map(|face| FRAMES[face][0]));
        let at = [0, 1, 2].map(|i| normals.iter().map(|normal| normal[i]).sum());
        Cubie {
            name: name.into(),
            facelets: normals.iter().map(|&normal| self.facelet([at, normal])).collect(),
        }
    }

    fn facelet(&self, place: [Vector; 2]) -> usize {
        self.places.iter().position(|&other| other == place).unwrap_or(0)
    }

    /// The names of the face turns, wide moves, slices and rotations.
    pub fn move_names(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().map(|known| &known.name[..])
    }

    /// The face turns that a move comes to on the upright cube. The centres, or else the anchor,
    /// stay still in those, so a move that carries them along changes the orientation instead.
    /// For example, `Rw` is `L` and the rotation `x`.
    pub fn face_turns(
        &self,
        orientation: &mut Orientation,
        name: &str,
        times: i32,
    ) -> impl Iterator<Item = (&'static str, i32)> + use<> {
        // A generator such as `F2` has its count in its name.
        let letters = name.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let times = times.saturating_mul(name[letters.len()..].parse().unwrap_or(1));
        let turns = self.moves.iter().find(|known| known.name == letters).map(|known| {
            let (near, far) = (orientation[known.face], orientation[(known.face + 3) % 6]);
            let still_layer = match self.size % 2 {
                1 => 0,
                _ if ANCHOR.contains(FACES[near]) => 1,
                _ => -1,
            };
            let quarters = |layer: i8| if known.layers.contains(&layer) { times } else { 0 };
            let rotation = quarters(still_layer);
            for _ in 0..rotation.rem_euclid(4) {
                *orientation = UPRIGHT.map(|place| orientation[source(known.face, place)]);
            }
            [(FACES[near], quarters(1) - rotation), (FACES[far], rotation - quarters(-1))]
        });
        turns.into_iter().flatten().filter(|&(_, times)| times != 0)
    }

    /// An effect on the upright cube, with the faces renamed for the way that the cube is held.
    pub fn as_held(
        &self,
        effect: &Transformation,
        orientation: Orientation,
    ) -> Result<Transformation, String> {
        if orientation == UPRIGHT {
            return Ok(effect.clone());
        }
        let axes = [1, 0, 2].map(|place| FRAMES[orientation[place]][0]);
        let upright = |held: Vector| [0, 1, 2].map(|i| (0..3).map(|j| held[j] * axes[j][i]).sum());
        let sources = self.sources(effect);
        let colour =
            |place: &[Vector; 2]| FACES[self.face(sources[self.facelet(place.map(upright))])];
        let colours = Vec::from_iter(self.places.iter().map(colour));
        self.transformation(&colours).map_err(|(_, message)| message)
    }

    pub fn facelets(&self) -> usize {
        self.places.len()
    }

    pub fn face(&self, facelet: usize) -> usize {
        facelet / (self.size * self.size)
    }

    /// The facelet that each takes its colour from.
    pub fn sources(&self, effect: &Transformation) -> Vec<usize> {
        let mut sources = Vec::from_iter(0..self.facelets());
        for (cubie, from) in self.cubies.iter().zip(&effect.0) {
            let turned = cubie.facelets.iter().cycle().skip(from.twist.into());
            for (&to, &source) in turned.zip(&self.cubies[usize::from(from.kind)].facelets) {
                sources[to] = source;
            }
        }
        sources
    }

    /// What makes these signs from the solved cube, as it is now held. There is one for each facelet.
    /// A fault comes with a facelet of the piece that has it.
    pub fn transformation(&self, signs: &[&str]) -> Result<Transformation, (usize, String)> {
        let readings = self.colour_schemes(signs)?.into_iter().map(|colours| {
            Vec::from_iter(self.cubies.iter().map(|cubie| self.piece(cubie, signs, &colours)))
        });
        let pieces =
            readings.max_by_key(|pieces| pieces.iter().flatten().count()).unwrap_or_default();
        let mut effect = Vec::<Piece>::new();
        for (cubie, piece) in self.cubies.iter().zip(pieces) {
            let piece = piece.ok_or_else(|| cubie.fault(signs, "no piece does"))?;
            if let Some(twin) = effect.iter().position(|other| other.kind == piece.kind) {
                return Err(
                    cubie.fault(signs, &format!("the one at {} does too", self.cubies[twin].name))
                );
            }
            effect.push(piece);
        }
        Ok(Transformation(effect))
    }

    /// Each way in which the signs may belong to the faces.
    fn colour_schemes<'s>(&self, signs: &[&'s str]) -> Result<Vec<[&'s str; 6]>, (usize, String)> {
        let area = self.size * self.size;
        if self.size % 2 == 1 {
            let centres: [&str; 6] = std::array::from_fn(|face| signs[face * area + area / 2]);
            let twins =
                (0..6).find_map(|b| Some((centres[..b].iter().position(|&a| a == centres[b])?, b)));
            return twins.map_or(Ok(vec![centres]), |(a, b)| {
                let message =
                    format!("the centres of {} and {} are both {}", FACES[a], FACES[b], centres[a]);
                Err((b * area + area / 2, message))
            });
        }
        let anchor = self.cubie(ANCHOR);
        let [down, back, left] = [0, 1, 2].map(|at| signs[anchor.facelets[at]]);
        let mut others = signs.to_vec();
        others.retain(|sign| ![down, back, left].contains(sign));
        others.sort_by_key(|&sign| {
            (std::cmp::Reverse(signs.iter().filter(|&&other| other == sign).count()), sign)
        });
        others.dedup();
        match others[..] {
            [a, b, c, ..] if down != back && back != left && left != down => {
                let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
                Ok(orders.map(|[up, right, front]| [up, right, front, down, left, back]).into())
            }
            [_, _, _, ..] => Err(anchor.fault(signs, "no piece does")),
            _ => Err((0, "a cube has six colours, and this has fewer".into())),
        }
    }

    fn piece(&self, cubie: &Cubie, signs: &[&str], colours: &[&str; 6]) -> Option<Piece> {
        let twists = cubie.facelets.len();
        (0..twists).find_map(|twist| {
            let shown = cubie.facelets.iter().cycle().skip(twist).take(twists).map(|&at| signs[at]);
            let is_it = |home: &Cubie| {
                shown.clone().eq(home.facelets.iter().map(|&at| colours[self.face(at)]))
            };
            Some(Piece::new(self.cubies.iter().position(is_it)?, twist, twists as u8))
        })
    }

    /// Why no moves have this effect, if none do.
    pub fn obstacle(&self, effect: &Transformation) -> Option<&'static str> {
        let is_off = |modulus: u8| {
            let pieces = effect.0.iter().filter(|piece| piece.modulus == modulus);
            pieces.fold(0, |sum, piece| (sum + piece.twist) % modulus) != 0
        };
        match (is_off(3), is_off(2), self.size > 2 && !effect.is_even()) {
            (false, false, false) => None,
            (true, false, false) => Some("a corner is twisted"),
            (false, true, false) => Some("an edge is flipped"),
            (false, false, true) => Some("two pieces are swapped"),
            (true, true, false) => Some("a corner is twisted, and an edge is flipped"),
            (true, false, true) => Some("a corner is twisted, and two pieces are swapped"),
            (false, true, true) => Some("an edge is flipped, and two pieces are swapped"),
            (true, true, true) => {
                Some("a corner is twisted, an edge is flipped, and two pieces are swapped")
            }
        }
    }
}

/// The place whose face comes to `place` when the whole cube turns a clockwise quarter about `pivot`.
fn source(pivot: usize, place: usize) -> usize {
    let (axis, normal) = (FRAMES[pivot][0], FRAMES[place][0]);
    let cross = |i: usize, j: usize| axis[i] * normal[j] - axis[j] * normal[i];
    let from = [cross(1, 2), cross(2, 0), cross(0, 1)];
    // The two faces on the axis have no cross product, and stay where they are.
    FRAMES.iter().position(|frame| frame[0] == from).unwrap_or(place)
}

impl Cubie {
    fn fault(&self, signs: &[&str], clash: &str) -> (usize, String) {
        let shown = Vec::from_iter(self.facelets.iter().map(|&at| signs[at])).join(" ");
        let piece = if self.facelets.len() == 3 { "corner" } else { "edge" };
        (self.facelets[0], format!("the {piece} at {} shows {shown}, and {clash}", self.name))
    }
}
