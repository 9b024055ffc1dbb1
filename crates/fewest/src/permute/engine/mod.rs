//! The solver for any permutation puzzle: IDA* on pattern databases that grow with the search.

mod chain;
mod growth;
mod guide;
mod plan;
mod problem;
mod projection;
mod quest;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod turns;
mod words;
mod workshop;

use std::sync::OnceLock;

use super::{Definition, Position, Turn};
use crate::search::{Halt, Meter, Wanted};
use crate::{Budget, Metric, Outcome};
pub(crate) use growth::Growth;
use quest::Quest;
use turns::Turns;
use workshop::Workshop;

/// What is worked out once for a definition.
#[derive(Default)]
pub(super) struct Engine {
    powers: OnceLock<Turns>,
    steps: OnceLock<Turns>,
    workshop: Workshop,
}

impl Definition {
    /// Every move that counts as one.
    pub(crate) fn all_turns(&self, metric: Metric) -> Vec<Turn> {
        self.turns(metric).names.clone()
    }

    fn turns(&self, metric: Metric) -> &Turns {
        let Engine { powers, steps, .. } = &self.0.engine;
        if metric == Metric::Steps { steps } else { powers }
            .get_or_init(|| Turns::new(self, metric))
    }
}

impl Position {
    /// The shortest solution that is first in the alphabet, or all of them in that order.
    pub(crate) fn solve(
        &self,
        metric: Metric,
        wanted: Wanted,
        budget: &Budget,
    ) -> Outcome<Vec<Turn>> {
        if self.is_solved() {
            return Outcome::Solved(vec![Vec::new()]);
        }
        let (turns, mut length) = (self.definition.turns(metric), 1);
        let spell = |path: Vec<u16>| {
            path.into_iter().map(|turn| turns.names[usize::from(turn)].clone()).collect()
        };
        match self.deepen(&Meter::new(budget), turns, wanted, &mut length) {
            Ok(paths) if paths.is_empty() => Outcome::Unsolvable,
            Ok(paths) => Outcome::Solved(paths.into_iter().map(spell).collect()),
            Err(_) => Outcome::Limit { lower_bound: length, best: None },
        }
    }

    /// Tries each length on each goal, until one is reached or all are ruled out.
    fn deepen(
        &self,
        meter: &Meter,
        turns: &Turns,
        wanted: Wanted,
        length: &mut u32,
    ) -> Result<Vec<Vec<u16>>, Halt> {
        let workshop = &self.definition.0.engine.workshop;
        let (mut quests, goals) = (Vec::new(), self.definition.goals());
        let count = goals.len();
        for goal in goals {
            meter.poll()?;
            quests.extend(Quest::new(meter, workshop, turns, &self.pieces, goal, count));
        }
        let mut paths = Vec::new();
        while paths.is_empty() && !quests.is_empty() {
            meter.report_bounds(*length, None);
            for quest in &mut quests {
                paths.extend(quest.search(*length, wanted)?);
            }
            quests.retain(Quest::is_possible);
            *length += 1;
        }
        paths.sort_unstable();
        paths.dedup();
        paths.truncate(if wanted == Wanted::First { 1 } else { usize::MAX });
        Ok(paths)
    }
}
