//! The same tables, looked up for rotations of a position and for their inverses.
//!
//! A key is a sum over the cells. Rotating or inverting only moves its terms about, so a viewpoint
//! is other weights for the position itself, and a turn changes any key by the cells that it moves.

use super::colouring::Goal;
use super::keyed::{Keyed, Tables};
use crate::families::permutation::model::{Piece, Transformation, Turns};
use crate::pdb::{Place, ReducedTable};

pub(super) const MOST_CELLS: usize = 32;
pub(super) const MOST_TURNS: usize = u64::BITS as usize;
pub(super) const MOST_ROTATIONS: usize = 3;
pub(super) const MOST_VIEWPOINTS: usize = 2 * MOST_ROTATIONS;

/// Cells whose changes are added in one go. A turn with fewer is filled up with changes of zero.
const STRIDE: usize = 8;

pub(super) type Codes = [u16; MOST_CELLS];

pub(super) struct Viewpoint {
    pub is_inverse: bool,
    /// A bit for each turn that leaves the goal as it looks from here.
    pub idle: u64,
    /// For each cell and code, its term of all features' keys, side by side in one word.
    weights: Vec<Vec<u64>>,
    /// For each turn, the cells that it moves, each with where its changes begin.
    moved: Vec<Vec<[(u8, u32); STRIDE]>>,
    /// What the turn adds to the key for each code in such a cell.
    changes: Vec<u64>,
}

impl Viewpoint {
    fn new(
        goal: &Goal,
        turns: &Turns,
        is_inverse: bool,
        weight: impl Fn(usize, Piece) -> u64,
    ) -> Self {
        let pieces = &goal.palette.pieces;
        let row = |cell| pieces.iter().map(|&piece| weight(cell, piece)).collect();
        let (weights, moved, changes) =
            ((0..goal.codes.len()).map(row).collect(), vec![], vec![0; pieces.len()]);
        let mut viewpoint = Self { is_inverse, idle: 0, weights, moved, changes };
        for (turn, effect) in turns.effects.iter().enumerate() {
            viewpoint.idle |=
                u64::from(viewpoint.key(&goal.after(effect)) == viewpoint.key(&goal.codes)) << turn;
            let mut moved = Vec::new();
            for (to, from) in effect.0.iter().enumerate() {
                let change = |(&piece, before): (&Piece, &u64)| {
                    weight(to, piece.turned(from.twist)).wrapping_sub(*before)
                };
                if (usize::from(from.kind), from.twist) != (to, 0) {
                    moved.push((from.kind as u8, viewpoint.changes.len() as u32));
                    viewpoint.changes.extend(
                        pieces.iter().zip(&viewpoint.weights[usize::from(from.kind)]).map(change),
                    );
                }
            }
            moved.resize(moved.len().next_multiple_of(STRIDE), (0, 0));
            viewpoint.moved.push(moved.as_chunks().0.into());
        }
        viewpoint
    }

    pub fn key(&self, codes: &[u16]) -> u64 {
        self.weights.iter().zip(codes).map(|(weights, &code)| weights[usize::from(code)]).sum()
    }

    #[inline]
    pub fn key_after(&self, key: u64, codes: &Codes, turn: u16) -> u64 {
        let change = |&(cell, first): &(u8, u32)| {
            self.changes[first as usize + usize::from(codes[usize::from(cell) % MOST_CELLS])]
        };
        let add = |key, cells: &[_; STRIDE]| cells.iter().map(change).fold(key, u64::wrapping_add);
        self.moved[usize::from(turn)].iter().fold(key, add)
    }
}

/// How one table finds its place from a key.
pub(super) struct Terms(Vec<(u32, Vec<u64>)>);

impl Terms {
    /// Each feature's field of the key picks a term.
    #[inline]
    pub fn place(&self, key: u64) -> Place {
        let term =
            |(shift, terms): &(u32, Vec<u64>)| terms[(key >> shift) as usize & (terms.len() - 1)];
        self.0.iter().map(term).sum()
    }
}

#[derive(Default)]
pub(crate) struct Viewpoints {
    pub(super) tables: Vec<(ReducedTable, Terms)>,
    pub(super) each: Vec<Viewpoint>,
}

impl Viewpoints {
    /// For a goal whose pieces all differ, and have no twist.
    pub(super) fn new<'r>(
        goal: &Goal,
        turns: &Turns,
        Tables { coordinates, tables, .. }: Tables,
        rotations: impl Iterator<Item = &'r Transformation>,
    ) -> Self {
        let (pieces, homes) =
            (&goal.palette.pieces, Vec::from_iter(goal.palette.show(&goal.codes)));
        let (mut plain, mut shift) = (vec![vec![0; pieces.len()]; homes.len()], 0);
        let mut shifts = Vec::new();
        for Keyed { feature, .. } in &coordinates {
            for (cell, weights) in feature.weights() {
                let terms = plain[cell].iter_mut().zip(weights);
                terms.for_each(|(sum, &weight)| *sum += u64::from(weight) << shift);
            }
            shifts.push(shift);
            shift += feature.bits();
        }
        let with_terms = |table: ReducedTable| {
            let field = |&(factor, stride): &(usize, Place)| {
                let coordinate: &Keyed = &coordinates[factor];
                // Only an unsolvable position has an unlisted key, and for it any bound is true.
                let term = |key| u64::from(coordinate.value(key).unwrap_or(0)) * stride;
                (shifts[factor], (0..1 << coordinate.feature.bits()).map(term).collect())
            };
            let terms = Terms(table.strides().iter().map(field).collect());
            (table, terms)
        };
        let tables = tables.into_iter().map(with_terms).collect();
        let mut each = Vec::new();
        for back in rotations.map(Transformation::inverse) {
            for is_inverse in [false, true] {
                each.push(Viewpoint::new(goal, turns, is_inverse, |cell, piece| {
                    let home =
                        homes.iter().position(|at_home| at_home.kind == piece.kind).unwrap_or(cell);
                    let (cell, home) = (back.0[cell], back.0[home]);
                    let twist = piece.turned_back(cell.twist).turned(home.twist).twist;
                    let (cell, home) = (usize::from(cell.kind), usize::from(home.kind));
                    let (cell, seen) = match is_inverse {
                        true => (home, homes[cell].turned_back(twist)),
                        false => (cell, homes[home].turned(twist)),
                    };
                    pieces.binary_search(&seen).map_or(0, |code| plain[cell][code])
                }));
            }
        }
        each.sort_by_key(|viewpoint| viewpoint.is_inverse);
        Self { tables, each }
    }

    pub(super) fn bytes(&self) -> usize {
        let table = |(table, terms): &(ReducedTable, Terms)| {
            table.bytes() + terms.0.iter().map(|(_, terms)| 8 * terms.len()).sum::<usize>()
        };
        self.tables
            .iter()
            .map(table)
            .chain(self.each.iter().map(|viewpoint| 8 * viewpoint.changes.len()))
            .sum()
    }

    pub(super) fn distance(&self, key: u64) -> u32 {
        self.tables.iter().map(|(table, terms)| table.distance(terms.place(key))).max().unwrap_or(0)
    }
}
