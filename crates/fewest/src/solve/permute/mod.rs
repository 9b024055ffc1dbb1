//! The solver for any permutation puzzle: IDA* on pattern databases that grow with the search.

mod abstraction;
mod automaton;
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

use super::{Heuristic, Menu, Strategy};
use crate::pdb::Growth;
use crate::puzzle::Metric;
use crate::puzzle::permute::{Position, Turn};
use crate::search::{Algorithm, Halt, IdaStar, Meter, Method, Nearest, Outcome, Portfolio, Wanted};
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
fn problems(position: &Position, metric: Metric) -> impl Iterator<Item = Problem> {
    let (turns, goals) = (position.definition().turns(metric), position.definition().goals());
    let problems = goals.into_iter().map(|goal| Problem::new(turns, position.pieces(), &[goal]));
    problems.filter(|problem| problem.may_reach(turns, &problem.aim.goals[0]))
}

fn growths<'a>(
    meter: &Meter,
    position: &'a Position,
    metric: Metric,
    heuristic: Heuristic,
) -> Result<Vec<Growth<Projections<'a>>>, Halt> {
    let (definition, has_tables) = (position.definition(), heuristic != Heuristic::None);
    let library =
        if has_tables && meter.may_share() { definition.memo().get() } else { Arc::default() };
    let (turns, goals) = (definition.turns(metric), definition.goals().len());
    let growth = |problem| {
        meter.poll()?;
        Ok(Growth::new(
            meter,
            Projections { turns, problem, goals, has_tables },
            Arc::clone(&library),
        ))
    };
    problems(position, metric).map(growth).collect()
}

fn spell(position: &Position, metric: Metric, path: Vec<u16>) -> Vec<Turn> {
    let names = &position.definition().turns(metric).names;
    path.into_iter().map(|turn| names[usize::from(turn)].clone()).collect()
}

/// By default, the solution is the first in the alphabet among the shortest.
pub(super) fn solve(
    meter: &Meter,
    position: &Position,
    metric: Metric,
    strategy: Strategy,
) -> Outcome<Turn> {
    let search = |growth| match (strategy.algorithm, position.pieces().len()) {
        (Algorithm::Auto | Algorithm::IdaStar, _) => {
            Ok(IdaStar::new(meter, GoalSearch::new(growth, Wanted::First)).boxed())
        }
        (chosen, ..=32) => chosen.on(meter, Arrangements::<32>::new(growth)?),
        (chosen, _) => chosen.on(meter, Arrangements::<1024>::new(growth)?),
    };
    let growths = growths(meter, position, metric, strategy.heuristic);
    let method = growths.and_then(|growths| Nearest::of(meter, growths.into_iter().map(search)));
    Portfolio::run_alone(meter, method).map(|path| spell(position, metric, path))
}

/// In the order of the alphabet.
pub(super) fn solve_all(meter: &Meter, position: &Position, metric: Metric) -> Outcome<Vec<Turn>> {
    if position.is_solved() {
        return Outcome::Solved(vec![Vec::new()]);
    }
    let length = match solve(meter, position, metric, Strategy::default()) {
        Outcome::Solved(first) => first.len() as u32,
        other => return other.map(|_| Vec::new()),
    };
    let all = |growth| IdaStar::all(meter, GoalSearch::new(growth, Wanted::All), length);
    let paths: Result<Vec<_>, Halt> = growths(meter, position, metric, Heuristic::Auto)
        .and_then(|each| each.into_iter().map(all).collect());
    let Ok(mut paths) = paths.map(|paths| paths.concat()) else {
        return Outcome::Limit { lower_bound: length, best: None };
    };
    paths.sort_unstable();
    paths.dedup();
    Outcome::Solved(paths.into_iter().map(|path| spell(position, metric, path)).collect())
}
