//! The sequences of turns that neither the automaton nor any look-up rules out.

use super::problem::Problem;
use super::turns::Turns;
use super::words::{Onward, Words};
use crate::search::{Bounded, Distances, Located, Node};

pub(super) const MOST_LOOKUPS: usize = 8;

/// Turns to try at once.
const BATCH: usize = 2048;

pub(super) struct Lookup<'a> {
    pub distances: &'a Distances,
    /// What each turn is to the table.
    pub turns: &'a [u16],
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

impl<'a> Tree<'a> {
    /// `lookups` has up to [`MOST_LOOKUPS`], each with where the start is in it.
    pub fn new(
        turns: &'a Turns,
        problem: &'a Problem,
        words: &'a Words,
        lookups: Vec<(Lookup<'a>, Located)>,
    ) -> Self {
        let mut root = State::default();
        root.lookups.iter_mut().zip(&lookups).for_each(|(own, (_, located))| *own = *located);
        let lower_bound = root.lookups.iter().map(|located| located.distance).fold(0, u32::max);
        Self {
            turns,
            problem,
            words,
            lookups: lookups.into_iter().map(|(lookup, _)| lookup).collect(),
            root,
            lower_bound,
        }
    }
}

impl Lookup<'_> {
    #[inline]
    pub fn after(&self, from: &Located, turn: u16) -> Located {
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
