//! What lanes and blocks observe alike.

use crate::families::sliding::model::Terrain;

/// A cell of a board with no piece on it, as it is observed.
pub(super) fn observed(terrain: Terrain) -> i16 {
    match terrain {
        Terrain::Floor => 0,
        Terrain::Wall => -1,
        Terrain::Gate => -2,
    }
}
