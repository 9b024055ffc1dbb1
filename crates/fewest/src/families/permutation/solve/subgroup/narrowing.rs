//! The narrow passes with which a long iteration of the proof begins.
//!
//! Most shortest solutions begin or end with a few turns that lie in the subgroup, as some viewpoint
//! sees it. Such a solution enters the subgroup early, so the table prunes far more in a search for it.
//! One that begins so is a solution of the inverse position that ends so.

use super::viewpoints::MOST_ROTATIONS;

/// A shorter iteration is soon over, and then gives the solution that is first in the alphabet.
pub(super) const LEAST_LENGTH: u32 = 15;

/// The solutions of the position or of its inverse that are in the subgroup with `tail` turns left.
#[derive(Clone, Copy)]
pub(super) struct Narrowing {
    pub is_inverse: bool,
    tail: u32,
    /// The viewpoints, and first the one that sees the subgroup so.
    pub order: [u8; MOST_ROTATIONS],
}

impl Narrowing {
    /// Each turn less in the tail makes a pass about ten times as long. With a tail of about a
    /// quarter of the length, they all take a small share of the whole iteration.
    pub fn all(length: u32, viewpoints: usize, has_inverse: bool) -> impl Iterator<Item = Self> {
        let shortest = length.saturating_sub(1) / 4;
        let sides = move |tail| {
            [false, true]
                .into_iter()
                .take(1 + usize::from(has_inverse))
                .map(move |side| (tail, side))
        };
        [shortest + 1, shortest].into_iter().flat_map(sides).flat_map(move |(tail, is_inverse)| {
            (0..viewpoints).map(move |lead| {
                let mut order = std::array::from_fn(|at| at as u8);
                order.swap(0, lead);
                Self { is_inverse, tail, order }
            })
        })
    }

    /// The most that the first viewpoint may show with `left` turns to go.
    pub fn most(&self, left: u32) -> u32 {
        left.checked_sub(self.tail).unwrap_or(left)
    }
}
