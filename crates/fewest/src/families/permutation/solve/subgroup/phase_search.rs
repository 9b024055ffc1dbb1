//! Kociemba's two-phase algorithm, for any chain of subgroups: each way into a subgroup is tried in
//! order of length, and then finished within it if that can beat the best. As in min2phase, the
//! position's rotations and inverses take turns.

use std::sync::Arc;

use super::colouring::Goal;
use super::cosets::Cosets;
use super::phase::{Phase, Phases};
use crate::Metric;
use crate::families::permutation::model::Position;
use crate::families::permutation::solve::problem::Instance;
use crate::pdb::Values;
use crate::search::anytime::{Attempt, Finder};
use crate::search::{Charge, Meter, Result, Transition};

/// Roughly the nanoseconds to visit a node, and the nodes in one attempt.
const NODE_WORK: u64 = 100;
const SLICE: u64 = 5_000;

/// A later phase is deepened until it has had this many nodes, and this share of all so far. A
/// longer first phase is usually the cheaper way to a short second one.
const LEAST_PATIENCE: u64 = 400;
const PATIENCE_SHARE: u64 = 16;

/// The first solution of an easy puzzle may be far too long, while a short one has a first phase of
/// a few turns. So those up to this length are all tried before any solution is given, if that takes
/// no more than one further slice. A random cube has almost none of them.
const SHORT_FIRST_PHASE: u32 = 8;

/// No first phase is longer.
const DEEPEST: u32 = 64;

/// The position as seen after a rotation, or its inverse.
struct Start {
    codes: Vec<u16>,
    rotation: usize,
    is_inverse: bool,
}

/// A node that is yet to be expanded.
#[derive(Clone, Copy)]
struct Frame {
    phase: usize,
    values: Values,
    /// The last turn, and the state of the automaton after it.
    last: Transition,
    /// The turns up to here, and those still to make in this phase.
    depth: usize,
    left: u32,
    /// If it begins a later phase, the count of nodes at which that is deepened no more.
    patience: Option<u64>,
}

pub(crate) struct PhaseSearch<'a> {
    meter: &'a Meter<'a>,
    position: &'a Position,
    metric: Metric,
    /// Any power of a move is one turn in it, whatever the metric.
    problem: Instance<'a>,
    goal: Goal,
    walk: Option<(Walk, Charge<'a>)>,
}

struct Walk {
    phases: Arc<Phases>,
    starts: Vec<Start>,
    /// Those begun so far. Each start has one for each length of the first phase.
    rounds: usize,
    frames: Vec<Frame>,
    children: Vec<(Transition, u16)>,
    path: Vec<u16>,
    /// The codes after each of the first turns of the path. Only a new phase needs them.
    trail: Vec<u16>,
    /// The length that the first phase needs, which a whole solution does too.
    least: u32,
    to_beat: usize,
    nodes: u64,
}

impl<'a> PhaseSearch<'a> {
    /// `None` unless the goal is one whole position, and the definition names a subgroup or the
    /// guess at one has many cosets.
    pub fn new(meter: &'a Meter<'a>, position: &'a Position, instance: &Instance) -> Option<Self> {
        let definition = position.definition();
        if definition.draft().phases.is_empty() {
            Cosets::of_any_size(definition, instance)?.large_plan()?;
        }
        let metric = if instance.turns.is_by_steps { Metric::Steps } else { Metric::Moves };
        let problem =
            Instance::new(definition.turns(Metric::Moves), position.pieces(), &definition.goals());
        Some(Self { meter, position, metric, goal: Goal::new(&problem)?, problem, walk: None })
    }

    fn begin(&self) -> Result<(Walk, Charge<'a>)> {
        let Self { meter, position, problem, goal, .. } = self;
        let phases = Phases::shared(meter, position.definition(), problem, goal)?;
        let (charge, mut starts) = (meter.charge(phases.bytes())?, Vec::new());
        for &rotation in phases.rotations.iter().filter(|_| !phases.phases.is_empty()) {
            let Some(start) = problem.rotated(&problem.turns.symmetries[rotation].effect) else {
                continue;
            };
            let rotated = Instance { start, ..problem.clone() };
            for (pieces, is_inverse) in [(rotated.inverted(), true), (Some(rotated.start), false)] {
                let codes = pieces.and_then(|pieces| goal.palette.codes(pieces.into_iter()));
                starts.extend(codes.map(|codes| Start { codes, rotation, is_inverse }));
            }
        }
        let bound = |start: &Start| {
            let tables = &phases.phases.first()?.tables;
            Some(tables.distance(tables.values(&start.codes)?))
        };
        let least =
            starts.iter().filter_map(bound).max().filter(|_| phases.is_first_free).unwrap_or(0);
        let (rounds, frames, children, path, trail, nodes) = Default::default();
        Ok((
            Walk {
                phases,
                starts,
                rounds,
                frames,
                children,
                path,
                trail,
                least,
                to_beat: usize::MAX,
                nodes,
            },
            charge,
        ))
    }

    /// The path as turns of the position itself, in its metric.
    fn solution(&self, walk: &Walk) -> Option<Vec<u32>> {
        let (turns, start) = (self.problem.turns, walk.start());
        let original = |&turn: &u16| {
            let images = &turns.symmetries[start.rotation].turns;
            let turn = images.iter().position(|&image| image == turn)?;
            Some(if start.is_inverse { turns.inverses[turn].into() } else { turn })
        };
        let mut path: Vec<usize> = walk.path.iter().map(original).collect::<Option<_>>()?;
        if start.is_inverse {
            path.reverse();
        }
        let counted = self.position.definition().turns(self.metric);
        let units =
            path.iter().flat_map(|&turn| self.position.numbers_of(&turns.names[turn], counted));
        Some(units.map(|turn| turn as u32).collect())
    }
}

impl Walk {
    fn start(&self) -> &Start {
        &self.starts[(self.rounds - 1) % self.starts.len()]
    }

    /// The length of the first phase in the present round.
    fn length(&self) -> u32 {
        ((self.rounds - 1) / self.starts.len()) as u32
    }

    /// The length of the first phase in the next round, unless none can bring anything.
    fn next_length(&self) -> Option<u32> {
        let length = self.rounds.checked_div(self.starts.len())?;
        (length < self.to_beat.min(DEEPEST as usize)).then_some(length as u32)
    }

    /// Goes on until it has had `end` nodes, or would begin a first phase that is longer than
    /// `longest`. Says whether the path is now a solution.
    fn run(&mut self, problem: &Instance, end: u64, longest: u32) -> bool {
        let phases = Arc::clone(&self.phases);
        while self.nodes < end {
            let is_solved =
                match (self.frames.pop(), self.next_length().filter(|&length| length <= longest)) {
                    (Some(frame), _) => self.visit(problem, &phases, frame),
                    (None, Some(length)) => {
                        self.rounds += 1;
                        self.trail = self.start().codes.clone();
                        self.path.clear();
                        self.enter(problem, 0, Transition::default(), Some(length))
                    }
                    (None, None) => break,
                };
            if is_solved {
                return true;
            }
        }
        false
    }

    #[inline]
    fn visit(&mut self, problem: &Instance, phases: &Phases, frame: Frame) -> bool {
        let Frame { phase, values, last, depth, left, patience } = frame;
        if depth + left as usize >= self.to_beat || patience.is_some_and(|end| self.nodes >= end) {
            return false;
        }
        if depth > 0 {
            self.path.truncate(depth - 1);
            self.path.push(last.turn);
            self.trail.truncate(depth * phases.goal.codes.len());
        }
        if left == 0 {
            return self.enter(problem, phase + 1, last, None);
        }
        if patience.is_some() {
            self.frames.push(Frame { left: left + 1, ..frame });
        }
        self.nodes += 1;
        let Phase { tables, steps } = &phases.phases[phase];
        self.children.clone_from(&steps[last.state as usize]);
        tables.keep_near(&values, left - 1, &mut self.children);
        for &(last, turn) in &self.children {
            let (values, depth, left) = (tables.after(values, turn.into()), depth + 1, left - 1);
            // A way through the subgroup is left to the next phase.
            if left == 0 || values != Values::default() {
                self.frames.push(Frame { phase, values, last, depth, left, patience: None });
            }
        }
        false
    }

    /// Begins a phase at the end of the path, and says whether that is a solution already.
    fn enter(
        &mut self,
        problem: &Instance,
        phase: usize,
        last: Transition,
        length: Option<u32>,
    ) -> bool {
        let (Phases { goal, phases, .. }, depth) = (&*self.phases, self.path.len());
        let cells = goal.codes.len();
        for &turn in &self.path[self.trail.len() / cells - 1..] {
            let known = self.trail.len();
            self.trail.resize(known + cells, 0);
            let (before, after) = self.trail.split_at_mut(known);
            let effect = &problem.turns.effects[usize::from(turn)];
            goal.palette.apply(effect, &before[known - cells..], after);
        }
        let codes = &self.trail[depth * cells..];
        let Some(current) = phases.get(phase) else {
            let is_solved = codes == goal.codes && depth < self.to_beat;
            self.to_beat = if is_solved { depth } else { self.to_beat };
            return is_solved;
        };
        self.nodes += 2;
        let Some(values) = current.tables.values(codes) else { return false };
        let least = current.tables.distance(values);
        let patience =
            length.is_none().then_some(self.nodes + LEAST_PATIENCE + self.nodes / PATIENCE_SHARE);
        match length.unwrap_or(least) {
            left if left < least => {}
            0 => return self.enter(problem, phase + 1, last, None),
            left => self.frames.push(Frame { phase, values, last, depth, left, patience }),
        }
        false
    }
}

impl Finder for PhaseSearch<'_> {
    fn name(&self) -> &'static str {
        "phases"
    }

    fn urgency(&self, _: Option<&[u32]>) -> u64 {
        let is_spent =
            |(walk, _): &(Walk, _)| walk.frames.is_empty() && walk.next_length().is_none();
        if self.walk.as_ref().is_some_and(is_spent) { 0 } else { 32 }
    }

    fn lower_bound(&self) -> u32 {
        self.walk.as_ref().map_or(0, |(walk, _)| walk.least)
    }

    fn attempt(&mut self, _: Option<&[u32]>) -> Result<Attempt> {
        let (mut walk, charge) = self.walk.take().map_or_else(|| self.begin(), Ok)?;
        let before = walk.nodes;
        let (mut solution, mut end, mut longest) = (None, before + SLICE, DEEPEST);
        while walk.run(&self.problem, end, longest) {
            solution = self.solution(&walk);
            if walk.length() > SHORT_FIRST_PHASE {
                break;
            }
            (end, longest) = (before + 2 * SLICE, SHORT_FIRST_PHASE);
        }
        let work = (walk.nodes - before) * NODE_WORK;
        self.walk = Some((walk, charge));
        Ok(Attempt { solution, work })
    }
}
