//! The tables of each phase: from one subgroup into the next, and from the last to the goal.

use std::collections::BTreeSet;
use std::iter::successors;
use std::sync::Arc;

use super::colouring::{Colouring, Goal};
use super::feature::{Feature, small_tables};
use super::keyed::{Moves, Tables};
use super::symmetry::{distinct_rotations, subgroups, symmetries};
use crate::Metric;
use crate::families::permutation::model::{Definition, Transformation};
use crate::families::permutation::solve::problem::{GoalSignature, Instance};
use crate::pdb::MOST_FACTORS;
use crate::search::{Automaton, Charge, Meter, Result, Transition, Wanted};

/// The most cells to move in finding which turns may follow which.
const MOST_WORK: usize = 1 << 22;

const MOST_ROTATIONS: usize = 6;

/// A table is not counted on to have more symmetries than this.
const MOST_REDUCTION: usize = 16;

pub(super) struct Phase {
    pub tables: Tables,
    /// For each state of the automaton, each turn that may follow, with its number in the tables.
    pub steps: Vec<Vec<(Transition, u16)>>,
}

pub(super) struct Phases {
    aim: GoalSignature,
    pub goal: Goal,
    /// None if a phase is too large for its tables.
    pub phases: Vec<Phase>,
    /// Whether the first phase may use every turn.
    pub is_first_free: bool,
    /// Those that each show the first subgroup another way.
    pub rotations: Vec<usize>,
}

impl Phases {
    /// For a problem in which any power of a move is one turn. They depend on nothing but its aim,
    /// so it changes no result that they are shared.
    pub fn shared(
        meter: &Meter,
        definition: &Definition,
        problem: &Instance,
        goal: &Goal,
    ) -> Result<Arc<Self>> {
        match definition.memo().last::<Self>().filter(|phases| phases.aim == problem.aim) {
            Some(phases) => Ok(phases),
            None => Ok(definition.memo().keep(Self::new(meter, definition, problem, goal)?)),
        }
    }

    fn new(
        meter: &Meter,
        definition: &Definition,
        problem: &Instance,
        goal: &Goal,
    ) -> Result<Self> {
        let turns = definition.turns(Metric::Moves);
        let (count, aim, goal) = (turns.effects.len(), problem.aim.clone(), goal.clone());
        let mut built =
            Self { aim, goal, phases: Vec::new(), is_first_free: false, rotations: vec![0] };
        if count * count * built.goal.codes.len() > MOST_WORK {
            return Ok(built);
        }
        let effects = |chosen: &[u16]| {
            Vec::from_iter(chosen.iter().map(|&turn| turns.effects[usize::from(turn)].clone()))
        };
        let within = |generators: &Vec<Transformation>| {
            let is_power = |&turn: &u16| {
                generators.iter().any(|effect| is_power(&turns.effects[usize::from(turn)], effect))
            };
            Vec::from_iter((0..count as u16).filter(is_power))
        };
        let mut chain = vec![Vec::from_iter(0..count as u16)];
        chain.extend(subgroups(definition).iter().map(within).filter(|turns| !turns.is_empty()));
        chain.push(Vec::new());
        let features = chain
            .windows(2)
            .map(|pair| features(&built.goal, &effects(&pair[0]), &effects(&pair[1])));
        let Some(features) = features.collect::<Option<Vec<_>>>() else { return Ok(built) };
        let automaton = Automaton::new(turns, Wanted::First, count * (count + 1));
        let mut charge = Charge::new(meter);
        for (chosen, (features, plain)) in
            chain.iter().zip(features).filter(|(_, built)| built.1 > 0)
        {
            let moves = Moves { effects: &effects(chosen), symmetries: &symmetries(turns, chosen) };
            let reduction = BTreeSet::from_iter(moves.symmetries).len().min(MOST_REDUCTION);
            let splits = small_tables(&features, plain, reduction as f64);
            let tables = Tables::new(meter, (&built.goal, moves), (&features, &splits), None)?;
            built.is_first_free |= chosen.len() == count;
            charge.add(tables.bytes)?;
            let step = |&onward: &Transition| {
                Some((onward, chosen.binary_search(&onward.turn).ok()? as u16))
            };
            let steps = |state| automaton.after(state as u32).iter().filter_map(step).collect();
            built
                .phases
                .push(Phase { tables, steps: (0..automaton.states()).map(steps).collect() });
        }
        built.rotations = distinct_rotations(turns, &chain[1], MOST_ROTATIONS);
        Ok(built)
    }

    pub fn bytes(&self) -> usize {
        self.phases.iter().map(|phase| phase.tables.bytes).sum()
    }
}

/// Those that tell the cosets apart, and their count. After them come coarser ones, with which a
/// large feature can share a table.
fn features(
    goal: &Goal,
    moves: &[Transformation],
    subgroup: &[Transformation],
) -> Option<(Vec<Feature>, usize)> {
    let mut features = Feature::all(goal, &Colouring::new(goal, subgroup), moves)?;
    let plain = features.len();
    let coarser = Feature::all(goal, &Colouring::of_part(goal, moves, subgroup), moves);
    let is_smaller = |extra: &Feature| {
        features.iter().any(|feature| feature.cells == extra.cells && feature.values > extra.values)
    };
    let extra =
        Vec::from_iter(coarser.into_iter().flatten().filter(is_smaller).take(MOST_FACTORS - plain));
    features.extend(extra);
    Some((features, plain))
}

fn is_power(turn: &Transformation, of: &Transformation) -> bool {
    let next = |power: &Transformation| Some(power.then(of)).filter(|next| next != of);
    successors(Some(of.clone()), next).take(1 << 12).any(|power| power == *turn)
}
