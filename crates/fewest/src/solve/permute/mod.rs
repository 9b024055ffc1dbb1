//! The solver for any permutation puzzle: IDA* on pattern databases that grow with the search.

mod abstraction;
mod chain;
mod coordinate;
mod database;
mod goal_search;
mod gods_algorithm;
mod heuristic;
mod lookups;
mod palette;
mod pattern;
mod problem;
mod projection;
mod space;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Heuristic, Job, Menu};
use crate::pdb::Growth;
use crate::puzzle::Metric;
use crate::puzzle::permute::{Position, Turn};
use crate::search::{Algorithm, IdaStar, Method, Nearest, Outcome, Portfolio, Result, Wanted};
use abstraction::Projections;
use goal_search::GoalSearch;
pub(crate) use gods_algorithm::AllDistances;
use problem::Problem;
use space::Arrangements;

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
pub(super) fn solve(job: Job, position: &Position) -> Outcome<Turn> {
    let Job { meter, metric, strategy } = job;
    let search = |growth| match (strategy.algorithm, position.pieces().len()) {
        (Algorithm::Auto | Algorithm::IdaStar, _) => {
            Ok(IdaStar::new(meter, GoalSearch::new(growth, Wanted::First)).boxed())
        }
        (chosen, ..=32) => chosen.on(meter, Arrangements::<32>::new(growth)?),
        (chosen, _) => chosen.on(meter, Arrangements::<1024>::new(growth)?),
    };
    let growths = growths(job, position);
    let method = growths.and_then(|growths| Nearest::of(meter, growths.into_iter().map(search)));
    Portfolio::run_alone(meter, method).map(|path| spell(position, metric, path))
}

/// In the order of the alphabet.
pub(super) fn solve_all(job: Job, position: &Position) -> Outcome<Vec<Turn>> {
    if position.is_solved() {
        return Outcome::Solved(vec![Vec::new()]);
    }
    let length = match solve(job, position) {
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
