//! The sequences of turns that no viewpoint of the symmetry-reduced tables rules out.
//!
//! A look-up that needs all the turns that are left can spare none that is idle for it. For an
//! inverse that rules out the next turn, and otherwise the last, as in Rokicki's nxopt.

use std::cell::Cell;

use smallvec::SmallVec;

use super::cosets::Cosets;
use super::keyed::distance;
use super::viewpoints::{Codes, MOST_ROTATIONS, MOST_TURNS, Viewpoints};
use crate::families::permutation::model::Piece;
use crate::families::permutation::solve::target::Admission;
use crate::pdb::{Growth, MOST_FACTORS, Values};
use crate::search::{Automaton, Meter, Node, Result, Tally, Tree, Wanted};

const BATCH: usize = 128;

/// Roughly the nanoseconds to expand a node, for each table.
const NODE_WORK: u64 = 400;

/// A bit for each viewpoint that needs all the turns that are left.
type Tight = u8;

/// For each such set, the viewpoints with those first. They are the likeliest to rule a child out.
const ORDERS: [[u8; MOST_ROTATIONS]; 1 << MOST_ROTATIONS] =
    [[0, 1, 2], [0, 1, 2], [1, 0, 2], [0, 1, 2], [2, 0, 1], [0, 2, 1], [1, 2, 0], [0, 1, 2]];

/// Each array has an item for each viewpoint.
#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    codes: Codes,
    values: [Values; MOST_ROTATIONS],
    inverse_keys: [u64; MOST_ROTATIONS],
    order: [u8; MOST_ROTATIONS],
    tight_inverses: Tight,
    word: u32,
}

/// A child, as far as the viewpoints have seen it. It fits one register.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Candidate {
    parent: u16,
    /// Where the keys of its inverses are kept.
    number: u16,
    turn: u8,
    /// The place of the turn among those that may follow the parent.
    choice: u8,
    tight: Tight,
    tight_inverses: Tight,
}

pub(crate) struct CosetSearch<'a> {
    growth: Growth<Cosets<'a>>,
    wanted: Wanted,
    admission: Admission,
    /// For each turn, the cells that it changes.
    changes: Vec<Vec<(u16, Piece)>>,
}

impl<'a> CosetSearch<'a> {
    pub fn new(growth: Growth<Cosets<'a>>, wanted: Wanted) -> Self {
        let changes = growth
            .abstraction
            .problem
            .turns
            .effects
            .iter()
            .map(|effect| effect.changes().collect())
            .collect();
        Self { growth, wanted, admission: Admission::Open, changes }
    }

    fn automaton(&self) -> &Automaton {
        self.growth.subject().short_automaton(self.growth.abstraction.problem.turns, self.wanted)
    }

    /// Keeps the candidates from which the rotated positions may be `left` turns from their goals.
    fn prune(&self, parents: &[Node<Self>], left: u32, candidates: &mut Vec<Candidate>) {
        let viewpoints @ Viewpoints { coordinates, tables, each, .. } = self.growth.heuristic();
        let turns = self.growth.abstraction.problem.turns.effects.len();
        for (rank, table) in
            (0..each.len()).flat_map(|rank| tables.iter().map(move |table| (rank, table)))
        {
            let terms = table
                .strides()
                .iter()
                .map(|&(factor, stride)| (factor, &coordinates.0[factor].factor.next[..], stride));
            let terms = SmallVec::<[_; MOST_FACTORS]>::from_iter(terms);
            let terms = &terms[..];
            let from = |candidate: Candidate| {
                let state = &parents[usize::from(candidate.parent)].state;
                (state, usize::from(state.order[rank]))
            };
            let place = |candidate: Candidate| {
                let (state, at) = from(candidate);
                let (values, turn) = (
                    &state.values[at],
                    usize::from(each[at].turns[usize::from(candidate.turn) % MOST_TURNS]),
                );
                let term = |&(factor, next, stride): &(usize, &[u16], u64)| {
                    u64::from(next[usize::from(values[factor % MOST_FACTORS]) * turns + turn])
                        * stride
                };
                terms.iter().map(term).sum()
            };
            table.sieve(candidates, place, |candidate, distance| {
                let tight = candidate.tight | u8::from(distance == left) << from(candidate).1;
                (Candidate { tight, ..candidate }, viewpoints.may_finish(tight, distance, left))
            });
        }
    }

    /// Likewise for their inverses. Gives the keys of those, by the candidates' numbers.
    fn prune_inverses(
        &self,
        parents: &[Node<Self>],
        left: u32,
        candidates: &mut Vec<Candidate>,
    ) -> Vec<[Cell<u64>; MOST_ROTATIONS]> {
        let viewpoints @ Viewpoints { tables, each, .. } = self.growth.heuristic();
        (0..).zip(candidates.iter_mut()).for_each(|(number, candidate)| candidate.number = number);
        let keys = vec![<[Cell<u64>; MOST_ROTATIONS]>::default(); candidates.len()];
        for ((at, viewpoint), table) in
            each.iter().enumerate().flat_map(|each| tables.iter().map(move |table| (each, table)))
        {
            let place = |Candidate { parent, number, turn, .. }| {
                let from = &parents[usize::from(parent)].state;
                let key = viewpoint.inverse.after(from.inverse_keys[at], &from.codes, turn.into());
                keys[usize::from(number)][at].set(key);
                table.place(|factor| viewpoints.value(key, factor))
            };
            table.sieve(candidates, place, |candidate, distance| {
                let tight_inverses = candidate.tight_inverses | u8::from(distance == left) << at;
                (
                    Candidate { tight_inverses, ..candidate },
                    viewpoints.may_finish(tight_inverses, distance, left),
                )
            });
        }
        keys
    }

    /// Makes a copy of its parent's state into a candidate's own, but for the automaton and the inverses' keys.
    #[inline]
    fn make_child(&self, state: &mut State, from: &State, candidate: Candidate) {
        let (Cosets { goal, .. }, viewpoints) = (&self.growth.abstraction, self.growth.heuristic());
        let turn = usize::from(candidate.turn);
        for &(cell, source) in &self.changes[turn] {
            state.codes[usize::from(cell)] = goal.palette.arrival(source, &from.codes);
        }
        for (values, viewpoint) in state.values.iter_mut().zip(&viewpoints.each) {
            for (value, coordinate) in values.iter_mut().zip(&viewpoints.coordinates.0) {
                *value = coordinate.factor.after(*value)[usize::from(viewpoint.turns[turn])];
            }
        }
        (state.order, state.tight_inverses) =
            (ORDERS[usize::from(candidate.tight)], candidate.tight_inverses);
    }
}

impl Tree for CosetSearch<'_> {
    type State = State;
    type Step = u16;

    fn root(&self) -> Option<(State, u32)> {
        let (Cosets { problem, goal, .. }, viewpoints) =
            (&self.growth.abstraction, self.growth.heuristic());
        let (codes, mut state) =
            (goal.palette.codes(problem.start.iter().copied())?, State::default());
        state.codes[..codes.len()].copy_from_slice(&codes);
        let mut bound = 0;
        state.order = ORDERS[0];
        for (at, viewpoint) in viewpoints.each.iter().enumerate() {
            let rotated = problem.rotated(&problem.turns.symmetries[viewpoint.rotation].effect)?;
            state.values[at] =
                viewpoints.coordinates.values(&goal.palette.codes(rotated.into_iter())?)?;
            state.inverse_keys[at] = viewpoint.inverse.of(&codes);
            let inverse = viewpoints.tables.iter().map(|table| {
                table.distance(
                    table.place(|factor| viewpoints.value(state.inverse_keys[at], factor)),
                )
            });
            bound =
                inverse.fold(bound.max(distance(&viewpoints.tables, &state.values[at])), u32::max);
        }
        (self.admission != Admission::Refused).then_some((state, bound))
    }

    fn batch_size(&self) -> usize {
        BATCH
    }

    fn node_work(&self) -> u64 {
        NODE_WORK * self.growth.heuristic().tables.len().max(1) as u64
    }

    fn expand(&self, parents: &[Node<Self>], left: u32, children: &mut Vec<Node<Self>>) -> Tally {
        let (automaton, viewpoints) = (self.automaton(), self.growth.heuristic());
        let (mut tally, turns) = (Tally { generated: 0, excess: 1 }, automaton.after(0).len());
        for (first, parents) in (0..).step_by(BATCH).zip(parents.chunks(BATCH)) {
            let (mut candidates, mut count) =
                (vec![Candidate::default(); parents.len() * turns], 0);
            for (parent, Node { state, .. }) in (0..).zip(parents) {
                let barred = viewpoints.barred[usize::from(state.tight_inverses)];
                for (choice, onward) in (0..).zip(automaton.after(state.word)) {
                    candidates[count] = Candidate {
                        parent,
                        choice,
                        turn: onward.turn as u8,
                        ..Candidate::default()
                    };
                    count += usize::from(barred >> onward.turn & 1 == 0);
                }
            }
            candidates.truncate(count);
            tally.generated += count;
            self.prune(parents, left, &mut candidates);
            let keys = self.prune_inverses(parents, left, &mut candidates);
            let (known, from) = (children.len(), |candidate: &Candidate| {
                &parents[usize::from(candidate.parent)].state
            });
            children.extend(candidates.iter().map(|candidate| Node {
                parent: first + u32::from(candidate.parent),
                step: candidate.turn.into(),
                state: *from(candidate),
            }));
            for (Node { state, .. }, candidate) in children[known..].iter_mut().zip(&candidates) {
                self.make_child(state, from(candidate), *candidate);
                state.word = automaton.after(state.word)[usize::from(candidate.choice)].state;
                state.inverse_keys = keys[usize::from(candidate.number)].each_ref().map(Cell::get);
            }
        }
        tally
    }

    fn is_goal(&self, state: &State, _: &[u16]) -> bool {
        state.codes.starts_with(&self.growth.abstraction.goal.codes)
    }

    fn improve(&mut self, meter: &Meter, work: u64, forecast: Option<u64>) -> Result<bool> {
        let (target, problem) = (self.growth.subject(), &self.growth.abstraction.problem);
        if forecast.is_some() && self.admission.is_refused_after(target, problem, work) {
            return Ok(true);
        }
        self.growth.improve(meter, work, forecast)
    }
}
