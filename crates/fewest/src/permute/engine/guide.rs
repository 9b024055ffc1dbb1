//! Pattern databases, and the look-ups to make in them.

use std::sync::OnceLock;

use super::plan::Plan;
use super::problem::Problem;
use super::table::Table;
use super::tree::{Lookup, MOST_LOOKUPS, Tree};
use super::turns::Turns;
use super::words::Words;
use crate::permute::Piece;
use crate::search::{Charge, Halt, Located, Meter, Wanted, mix};

/// A symmetric look-up must raise the mean bound by this much to be worth its cache misses.
const LEAST_GAIN: f64 = 0.02;

#[derive(Default)]
pub(super) struct Guide {
    tables: Vec<Table>,
    /// A table and a symmetry for each look-up beyond the plain ones.
    symmetric: Vec<(usize, usize)>,
    /// The estimated entries of all tables.
    pub entries: f64,
    /// For the first solution, and for all.
    words: [OnceLock<Words>; 2],
}

impl Guide {
    pub fn new(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        plans: &[Plan],
    ) -> Result<Self, Halt> {
        let (mut guide, mut charge) = (Self::default(), Charge::new(meter));
        for plan in plans {
            let table = Table::new(meter, turns, problem, plan)?;
            charge.add(table.bytes())?;
            guide.tables.push(table);
            guide.entries += plan.entries;
        }
        guide.symmetric = guide.choose_symmetries(turns, problem);
        Ok(guide)
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(Table::bytes).sum()
    }

    /// Whether the tables were made for positions that these pieces can reach.
    pub fn covers(&self, pieces: &[Piece]) -> bool {
        self.tables.iter().all(|table| table.projection.digits(pieces).is_some())
    }

    fn locate(&self, table: usize, pieces: &[Piece]) -> Option<Located> {
        self.tables[table].distances.locate(self.tables[table].projection.digits(pieces)?)
    }

    fn lookup<'a>(&'a self, turns: &'a Turns, table: usize, symmetry: usize) -> Lookup<'a> {
        Lookup {
            distances: &self.tables[table].distances,
            turns: &turns.symmetries[symmetry].turns,
        }
    }

    /// Adds the look-ups that most raise the bound along a random walk. Those that a table's own
    /// symmetry makes useless are thereby left out.
    fn choose_symmetries(&self, turns: &Turns, problem: &Problem) -> Vec<(usize, usize)> {
        let steps = (self.entries / 1000.0).clamp(100.0, 4000.0) as usize;
        let (mut bounds, mut candidates) = (vec![0; steps], Vec::new());
        for (symmetry, rotation) in turns.symmetries.iter().enumerate() {
            let Some(start) = problem.rotated(turns, &rotation.shuffle) else { continue };
            for table in 0..self.tables.len() {
                let (Some(start), lookup) =
                    (self.locate(table, &start), self.lookup(turns, table, symmetry))
                else {
                    continue;
                };
                let walk = (0..steps as u64).scan(start, |here, step| {
                    *here =
                        lookup.after(here, ((mix(step) >> 32) % lookup.turns.len() as u64) as u16);
                    Some(here.distance)
                });
                candidates.push(((table, symmetry), walk.collect::<Vec<u32>>()));
            }
        }
        let raise = |bounds: &mut [u32], walk: &[u32]| {
            bounds.iter_mut().zip(walk).for_each(|(bound, &own)| *bound = own.max(*bound))
        };
        candidates
            .iter()
            .filter(|((_, symmetry), _)| *symmetry == 0)
            .for_each(|(_, walk)| raise(&mut bounds, walk));
        let next = |_| {
            let gain = |walk: &[u32]| {
                walk.iter().zip(&bounds).map(|(own, &bound)| own.saturating_sub(bound)).sum::<u32>()
            };
            let (lookup, walk) = candidates.iter().max_by_key(|(_, walk)| gain(walk))?;
            (f64::from(gain(walk)) >= LEAST_GAIN * steps as f64).then_some(())?;
            raise(&mut bounds, walk);
            Some(*lookup)
        };
        (self.tables.len()..MOST_LOOKUPS).map_while(next).collect()
    }

    /// The tree below a start that this covers, or `None` if a table shows it to be unsolvable.
    pub fn tree<'a>(
        &'a self,
        turns: &'a Turns,
        problem: &'a Problem,
        wanted: Wanted,
    ) -> Option<Tree<'a>> {
        let mut lookups = Vec::new();
        for table in 0..self.tables.len() {
            lookups.push((self.lookup(turns, table, 0), self.locate(table, &problem.start)?));
        }
        lookups.extend(self.symmetric.iter().filter_map(|&(table, symmetry)| {
            let start = problem.rotated(turns, &turns.symmetries[symmetry].shuffle)?;
            Some((self.lookup(turns, table, symmetry), self.locate(table, &start)?))
        }));
        let products =
            ((self.entries / 100.0).clamp(1e3, 1e5) * 20.0) as usize / problem.start.len().max(20);
        let words = self.words[wanted as usize].get_or_init(|| Words::new(turns, wanted, products));
        let mut tree = Tree::new(turns, problem, words, lookups);
        if let Some(inverse) = problem.inverted(turns) {
            let located = (0..self.tables.len()).filter_map(|table| self.locate(table, &inverse));
            tree.lower_bound =
                located.map(|located| located.distance).fold(tree.lower_bound, u32::max);
        }
        Some(tree)
    }
}
