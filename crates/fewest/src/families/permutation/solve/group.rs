//! The group of all that a puzzle's moves can do.

use super::chain::Chain;
use super::problem::Instance;
use crate::families::permutation::model::{Piece, Transformation, Turns};
use crate::search::{Meter, Result};

/// The chain for pieces that all differ, and whose twists are known modulo these.
pub(super) fn chain(turns: &Turns, modulus: impl Fn(usize) -> u8, room: usize) -> Chain {
    let cells = 0..turns.orbit_of_cell.len();
    let pieces = Vec::from_iter(cells.map(|cell| Piece::new(cell, 0, modulus(cell))));
    let problem = Instance::new(turns, &pieces, &[pieces.iter().copied().map(Some).collect()]);
    Chain::new(turns, &problem.aim, room)
}

pub(crate) struct Group {
    chain: Chain,
    identity: Transformation,
}

impl Group {
    pub fn new(meter: &Meter, turns: &Turns) -> Result<Self> {
        let identity = turns.effects[0].identity();
        let mut chain = chain(turns, |cell| identity.0[cell].modulus, meter.spare_memory());
        chain.complete(meter)?;
        Ok(Self { chain, identity })
    }

    /// Each is as likely as any other, if each number below a count is.
    pub fn random(&self, below: impl FnMut(usize) -> usize) -> Transformation {
        let mut effect = self.identity.clone();
        for (home, point) in (0..).zip(self.chain.random_places(below)) {
            effect.0[usize::from(point.kind)] = Piece { kind: home, ..point };
        }
        effect
    }
}
