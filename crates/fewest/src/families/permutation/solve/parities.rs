//! Which orbits of unique pieces are odd permutations of their goal.

use crate::families::permutation::model::{Orbit, Piece, Transformation};

const MOST_ORBITS: usize = 12;

#[derive(Clone)]
pub(super) struct Parities {
    orbits: Vec<Vec<usize>>,
    goal: Vec<Piece>,
}

impl Parities {
    /// `None` if there are too many such orbits.
    pub fn new(goal: &[Piece], orbits: &[Orbit]) -> Option<Self> {
        let is_unique =
            |&cell: &usize| goal.iter().filter(|piece| piece.kind == goal[cell].kind).count() == 1;
        let orbits = orbits.iter().map(|orbit| orbit.cells.clone());
        let orbits =
            Vec::from_iter(orbits.filter(|cells| cells.len() > 1 && cells.iter().all(is_unique)));
        (orbits.len() <= MOST_ORBITS).then(|| Self { orbits, goal: goal.into() })
    }

    pub fn cells(&self) -> Vec<usize> {
        self.orbits.concat()
    }

    pub fn values(&self) -> usize {
        1 << self.orbits.len()
    }

    /// A bit for each orbit that is odd, given the kind of the piece in each cell.
    pub fn of(&self, kind_in: impl Fn(usize) -> u16) -> usize {
        let is_odd = |cells: &Vec<usize>| {
            let home = |&cell: &usize| {
                cells.iter().position(|&home| self.goal[home].kind == kind_in(cell))
            };
            !Transformation(
                cells.iter().map(|cell| Piece::new(home(cell).unwrap_or(0), 0, 1)).collect(),
            )
            .is_even()
        };
        (0..).zip(&self.orbits).map(|(bit, cells)| usize::from(is_odd(cells)) << bit).sum()
    }
}
