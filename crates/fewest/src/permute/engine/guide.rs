//! Pattern databases, the look-ups to make in them, and the tree that they prune.

use std::sync::OnceLock;

use super::plan::Plan;
use super::problem::Problem;
use super::table::Table;
use super::turns::Turns;
use super::words::{Onward, Words};
use crate::permute::Piece;
use crate::search::{Bounded, Charge, Distances, Halt, Located, Meter, Node, Wanted, mix};

const MOST_LOOKUPS: usize = 8;

/// A symmetric look-up must raise the mean bound by this much to be worth its cache misses.
const LEAST_GAIN: f64 = 0.02;

/// Turns to try at once.
const BATCH: usize = 2048;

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

struct Lookup<'a> {
    distances: &'a Distances,
    /// What each turn is to the table.
    turns: &'a [u16],
}

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    word: u32,
    lookups: [Located; MOST_LOOKUPS],
}

pub(super) struct Tree<'a> {
    turns: &'a Turns,
    problem: &'a Problem,
    words: &'a Words,
    lookups: Vec<Lookup<'a>>,
    pub root: State,
    pub lower_bound: u32,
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
        let inverse = problem.inverted(turns);
        let inverse = inverse
            .iter()
            .flat_map(|start| (0..self.tables.len()).filter_map(|table| self.locate(table, start)));
        let lower_bound = lookups
            .iter()
            .map(|(_, located)| *located)
            .chain(inverse)
            .map(|located| located.distance)
            .max();
        let mut root = State::default();
        root.lookups.iter_mut().zip(&lookups).for_each(|(own, (_, located))| *own = *located);
        let products =
            ((self.entries / 100.0).clamp(1e3, 1e5) * 20.0) as usize / problem.start.len().max(20);
        let words = self.words[wanted as usize].get_or_init(|| Words::new(turns, wanted, products));
        let lookups = lookups.into_iter().map(|(lookup, _)| lookup).collect();
        Some(Tree { turns, problem, words, lookups, root, lower_bound: lower_bound.unwrap_or(0) })
    }
}

impl Lookup<'_> {
    #[inline]
    fn after(&self, from: &Located, turn: u16) -> Located {
        self.distances.after(from, self.turns[usize::from(turn)].into())
    }
}

/// Some of one parent's turns, with a bit for each that is not yet ruled out.
struct Choices<'a> {
    parent: usize,
    turns: &'a [Onward],
    open: u64,
}

impl Choices<'_> {
    #[inline]
    fn open(&self) -> impl Iterator<Item = (u32, Onward)> {
        let mut open = self.open;
        std::iter::from_fn(move || {
            let bit = (open != 0).then(|| open.trailing_zeros())?;
            open &= open - 1;
            Some((bit, self.turns[bit as usize]))
        })
    }
}

impl Tree<'_> {
    /// A look-up that must fall prunes most, so those go first. One with room to rise is skipped.
    fn prune(&self, parents: &[Node<Self>], left: u32, choices: &mut [Choices]) {
        let (mut probes, mut telling) = (Vec::with_capacity(BATCH), vec![0; choices.len()]);
        for distance in [left + 1, left] {
            for (at, Lookup { distances, turns }) in self.lookups.iter().enumerate() {
                let from = |choices: &Choices| &parents[choices.parent].state.lookups[at];
                let count = choices.iter().enumerate().fold(0, |count, (number, choices)| {
                    telling[count] = number;
                    count + usize::from((from(choices).distance == distance) & (choices.open != 0))
                });
                for &number in &telling[..count] {
                    let from = from(&choices[number]);
                    for (bit, Onward { turn, .. }) in choices[number].open() {
                        probes.push((
                            distances.entry_after(from, turns[usize::from(turn)].into()),
                            number as u32,
                            bit,
                        ));
                    }
                }
                let is_near = distances.within(distance, left);
                for (entry, number, bit) in probes.drain(..) {
                    choices[number as usize].open ^= u64::from(!is_near(entry)) << bit;
                }
            }
        }
    }
}

impl Bounded for Tree<'_> {
    type State = State;
    type Step = u16;

    fn batch_size(&self) -> usize {
        BATCH.div_ceil(self.turns.shuffles.len())
    }

    fn expand(&self, parents: &[Node<Self>], left: u32, children: &mut Vec<Node<Self>>) {
        let mut choices = Vec::with_capacity(parents.len());
        for (parent, node) in parents.iter().enumerate() {
            let runs = self.words.after(node.state.word).chunks(u64::BITS as usize);
            choices.extend(runs.map(|turns| Choices {
                parent,
                turns,
                open: u64::MAX >> (64 - turns.len()),
            }));
        }
        self.prune(parents, left, &mut choices);
        let first = children.len();
        for choices in &choices {
            children.extend(choices.open().map(|(_, Onward { turn, state })| Node {
                parent: choices.parent,
                step: turn,
                state: State { word: state, ..State::default() },
            }));
        }
        for (at, lookup) in self.lookups.iter().enumerate() {
            for Node { parent, step, state } in &mut children[first..] {
                state.lookups[at] = lookup.after(&parents[*parent].state.lookups[at], *step);
            }
        }
    }

    fn is_goal(&self, _: &State, path: &[u16]) -> bool {
        self.problem.is_solved_by(self.turns, path)
    }
}
