//! The solver for any permutation puzzle: IDA* on pattern databases that grow with the search.

mod abstraction;
mod chain;
mod coordinate;
mod database;
mod goal_search;
mod gods_algorithm;
mod graph;
mod heuristic;
mod lookups;
mod pairs;
mod palette;
mod pattern;
mod problem;
mod projection;
mod short_words;
mod space;
#[cfg(test)]
mod tests;
mod word;
mod word_chain;

use std::sync::Arc;

use super::{Heuristic, Job, Menu, Strategy};
use crate::pdb::Growth;
use crate::puzzle::permute::{Position, Turn};
use crate::puzzle::{Metric, Move};
use crate::search::anytime::{Finders, GreedyBeam};
use crate::search::{
    Algorithm, AnyMethod, IdaStar, Method, Nearest, Outcome, Portfolio, Result, Spelling, Wanted,
};
use abstraction::Projections;
use chain::Chain;
use goal_search::GoalSearch;
pub(crate) use gods_algorithm::AllDistances;
use graph::Positions;
use pairs::LazyPairs;
use problem::Problem;
use short_words::ShortWords;
use space::Arrangements;

/// Roughly the nanoseconds to spend on whether a goal can be reached.
const SHORT_LOOK: usize = 50_000_000;

/// Positions round the goal for each in a beam's layer. The estimate is weakest near the goal.
const PERIMETER_RATIO: usize = 32;

pub(super) fn menu(position: &Position, metric: Metric) -> Menu {
    let has_one_goal = problems(position, metric).all(|problem| problem.only_goal().is_some());
    Menu { heuristics: &[Heuristic::Pdb], informed: Algorithm::IdaStar, has_one_goal }
}

/// One for each goal that is not plainly out of reach.
fn problems(position: &Position, metric: Metric) -> impl Iterator<Item = Problem<'_>> {
    let (turns, goals) = (position.definition().turns(metric), position.definition().goals());
    let problems = goals.into_iter().map(|goal| Problem::new(turns, position.pieces(), &[goal]));
    problems.filter(|problem| problem.may_reach(&problem.aim.goals[0]))
}

fn growths<'a>(job: Job, position: &'a Position) -> Result<Vec<Growth<Projections<'a>>>> {
    let (definition, has_tables) =
        (position.definition(), job.strategy.heuristic != Heuristic::None);
    let is_shared = has_tables && job.meter.may_share();
    let library = if is_shared { definition.memo().get() } else { Arc::default() };
    let goals = definition.goals().len();
    let growth = |problem| {
        let abstraction = Projections { problem, goals, has_tables };
        job.meter.poll().map(|()| Growth::new(job.meter, abstraction, Arc::clone(&library)))
    };
    problems(position, job.metric).map(growth).collect()
}

fn spell(position: &Position, metric: Metric, path: Vec<u16>) -> Vec<Turn> {
    let names = &position.definition().turns(metric).names;
    path.into_iter().map(|turn| names[usize::from(turn)].clone()).collect()
}

/// By default, the solution is the first in the alphabet among the shortest.
pub(super) fn solve(job: Job, position: &Position) -> Outcome<Move> {
    let Job { meter, metric, strategy, .. } = job;
    let spell = |path| spell(position, metric, path).into_iter().map(Move::Turn).collect();
    let mut portfolio = job.portfolio();
    portfolio.add(Spelling::new(&spell).of(method(job, position)), 1);
    if strategy != Strategy::default() {
        return portfolio.run();
    }
    // Only IDA* knows which of the shortest is the first.
    portfolio.effort.pace = Some(&|_| 0);
    portfolio.run_ahead().unwrap_or_else(|| {
        let graph =
            likely_problem(job, position).and_then(|own| Positions::new(position, own).ok());
        let Some(graph) = &graph else { return portfolio.run() };
        let beam = LazyPairs::new(meter, graph)
            .map(|pairs| GreedyBeam::new(meter, graph, pairs, PERIMETER_RATIO));
        let chain = ShortWords::new(meter, &graph.problem);
        portfolio.run_with(Finders::new(meter, graph).with(chain).with_any(beam))
    })
}

/// The first goal that a short look does not rule out.
fn likely_problem<'a>(job: Job, position: &'a Position) -> Option<Problem<'a>> {
    let is_alone = position.definition().goals().len() == 1;
    problems(position, job.metric).take_while(|_| job.meter.poll().is_ok()).find(|problem| {
        let chain = || Chain::new(problem.turns, &problem.aim, job.meter.spare_memory());
        is_alone || chain().admits(problem, SHORT_LOOK) != Some(false)
    })
}

fn method<'m>(job: Job<'m>, position: &'m Position) -> Result<AnyMethod<'m, u16>> {
    let Job { meter, strategy, .. } = job;
    let search = |growth| match (strategy.algorithm, position.pieces().len()) {
        (Algorithm::Auto | Algorithm::IdaStar, _) => {
            Ok(IdaStar::new(meter, GoalSearch::new(growth, Wanted::First)).boxed())
        }
        (chosen, ..=32) => chosen.on(meter, Arrangements::<32>::new(growth)?),
        (chosen, _) => chosen.on(meter, Arrangements::<1024>::new(growth)?),
    };
    Nearest::of(meter, growths(job, position)?.into_iter().map(search))
}

/// In the order of the alphabet.
pub(super) fn solve_all(job: Job, position: &Position) -> Outcome<Vec<Turn>> {
    if position.is_solved() {
        return Outcome::Solved(vec![Vec::new()]);
    }
    let length = match Portfolio::new(job.meter).run_alone(method(job, position)) {
        Outcome::Solved(first) => first.len() as u32,
        other => return other.map(|_| Vec::new()),
    };
    let all = |growth| IdaStar::all(job.meter, GoalSearch::new(growth, Wanted::All), length);
    let paths: Result<Vec<_>> =
        growths(job, position).and_then(|each| each.into_iter().map(all).collect());
    let Ok(mut paths) = paths.map(|paths| paths.concat()) else {
        return Outcome::Limit { lower_bound: length, best: None };
    };
    paths.sort_unstable();
    paths.dedup();
    Outcome::Solved(paths.into_iter().map(|path| spell(position, job.metric, path)).collect())
}
