//! The sequences of turns that no viewpoint of the symmetry-reduced tables rules out.
//!
//! A look-up that needs all the turns that are left can spare none that is idle for it. For an
//! inverse that rules out the next turn, and otherwise the last, as in Rokicki's nxopt.

use super::cosets::Cosets;
use super::viewpoints::{Codes, MOST_VIEWPOINTS, Viewpoints};
use crate::families::permutation::solve::target::Admission;
use crate::pdb::Growth;
use crate::search::{Automaton, Meter, Node, Result, Tally, Transition, Tree, Wanted};

const BATCH: usize = 128;

/// Roughly the nanoseconds to expand a node.
const NODE_WORK: u64 = 400;

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    codes: Codes,
    keys: [u64; MOST_VIEWPOINTS],
    /// A bit for each turn that cannot be the next.
    barred: u64,
    word: u32,
}

/// A child, as far as the viewpoints have seen it.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    onward: Transition,
    keys: [u64; MOST_VIEWPOINTS],
    /// The turns that cannot be the last, and those that cannot be the next.
    barred: [u64; 2],
}

pub(crate) struct CosetSearch<'a> {
    growth: Growth<Cosets<'a>>,
    wanted: Wanted,
    admission: Admission,
}

impl<'a> CosetSearch<'a> {
    pub fn new(growth: Growth<Cosets<'a>>, wanted: Wanted) -> Self {
        Self { growth, wanted, admission: Admission::Open }
    }

    fn automaton(&self) -> &Automaton {
        self.growth.subject().short_automaton(self.growth.abstraction.problem.turns, self.wanted)
    }

    /// The numbers of the candidates from which a goal may be `left` turns away.
    fn prune(&self, parents: &[Node<Self>], left: u32, candidates: &mut [Candidate]) -> Vec<usize> {
        let Viewpoints { tables, each } = self.growth.heuristic();
        let all = u64::MAX >> (64 - self.growth.abstraction.problem.turns.effects.len());
        let mut open = Vec::from_iter(0..candidates.len());
        let (mut places, mut entries) = (vec![0; open.len()], vec![0; open.len()]);
        for (at, viewpoint) in each.iter().enumerate() {
            let side = usize::from(viewpoint.is_inverse);
            let idle = if left > 0 { viewpoint.idle } else { 0 };
            for (table, terms) in tables {
                for (place, &number) in places.iter_mut().zip(&open) {
                    let Candidate { parent, onward, keys, .. } = &mut candidates[number];
                    let from = &parents[*parent as usize].state;
                    keys[at] = viewpoint.key_after(from.keys[at], &from.codes, onward.turn);
                    *place = terms.place(keys[at]);
                    table.fetch_row(*place);
                }
                for (entry, &place) in entries.iter_mut().zip(&places[..open.len()]) {
                    *entry = table.fetch_entry(place);
                }
                let mut kept = 0;
                for (tried, &entry) in entries[..open.len()].iter().enumerate() {
                    let (distance, number) = (table.read(entry), open[tried]);
                    let barred = &mut candidates[number].barred[side];
                    *barred |= idle & u64::from(distance == left).wrapping_neg();
                    open[kept] = number;
                    kept += usize::from((distance <= left) & (*barred != all));
                }
                open.truncate(kept);
            }
        }
        open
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
        for (key, viewpoint) in state.keys.iter_mut().zip(&viewpoints.each) {
            *key = viewpoint.key(&codes);
            bound = bound.max(viewpoints.distance(*key));
        }
        (self.admission != Admission::Refused).then_some((state, bound))
    }

    fn batch_size(&self) -> usize {
        BATCH
    }

    fn node_work(&self) -> u64 {
        NODE_WORK
    }

    fn expand(&self, parents: &[Node<Self>], left: u32, children: &mut Vec<Node<Self>>) -> Tally {
        let (Cosets { problem, goal, .. }, automaton) =
            (&self.growth.abstraction, self.automaton());
        let mut candidates =
            vec![Candidate::default(); parents.len() * problem.turns.effects.len()];
        let mut count = 0;
        for (parent, Node { state, .. }) in (0..).zip(parents) {
            for &onward in automaton.after(state.word) {
                (candidates[count].parent, candidates[count].onward) = (parent, onward);
                count += usize::from(state.barred >> onward.turn & 1 == 0);
            }
        }
        for number in self.prune(parents, left, &mut candidates[..count]) {
            let Candidate { parent, onward, keys, barred: [_, barred] } = candidates[number];
            let mut state = State { keys, barred, word: onward.state, ..State::default() };
            let effect = &problem.turns.effects[usize::from(onward.turn)];
            goal.palette.apply(effect, &parents[parent as usize].state.codes, &mut state.codes);
            children.push(Node { parent, step: onward.turn, state });
        }
        Tally { generated: count, excess: 1 }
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
