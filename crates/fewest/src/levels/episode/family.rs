//! What an episode asks of each family.

use crate::puzzle::slide::Terrain;
use crate::{Move, Puzzle};

/// It is given only legal actions.
pub(super) trait Family {
    fn shape(&self) -> (usize, usize);
    /// There is room for just one observation.
    fn observe(&self, cells: &mut [i16]);
    fn actions(&self) -> usize;
    fn legal(&self) -> &[u32];
    fn step(&mut self, action: usize);
    fn move_of(&self, action: usize) -> Option<Move>;
    fn is_solved(&self) -> bool;
    fn puzzle(&self) -> Puzzle;
}

/// A cell of a board with no piece on it, as it is observed.
pub(super) fn observed(terrain: Terrain) -> i16 {
    match terrain {
        Terrain::Floor => 0,
        Terrain::Wall => -1,
        Terrain::Gate => -2,
    }
}
