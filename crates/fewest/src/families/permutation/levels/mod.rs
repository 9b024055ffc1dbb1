//! Analysis, generation and episodes for permutation puzzles. Most of their spaces are too large to list,
//! so distances come from a table with two bits for each position.

mod episode;
mod homeward;
mod link;
mod scrambler;

use super::model::Position;
use super::rotation::{self, Symbols};
use crate::family::Levels;
use crate::levels::level::Result;
use crate::levels::{Analysis, DistanceMap, Environment, Maker, Scrambling};
use crate::search::Meter;
use crate::{Budget, Metric, Move, Puzzle};
use episode::Turning;
pub use scrambler::Scrambler;

impl Levels for Position {
    fn environment(&self, metric: Metric) -> Result<Box<dyn Environment>> {
        Ok(Box::new(Turning::new(self, metric)))
    }

    fn least_positions(&self) -> f64 {
        Position::least_positions(self)
    }

    fn analyze(&self, metric: Metric, budget: &Budget) -> Result<Analysis> {
        let all = self.all_distances(&Meter::new(budget), metric)?;
        let mut analysis = Analysis::of(all.states);
        analysis.lengths.extend(all.length.map(|length| (metric, length)));
        analysis.distances = all.distances;
        Ok(analysis)
    }

    fn distance_map(&self, metric: Metric, budget: &Budget) -> Result<DistanceMap> {
        let in_table = |position: &Self| rotation::solve::distance(Symbols::of(position)?);
        if metric == Metric::Steps && in_table(self).is_some() {
            let look_up = Box::new(move |position: &Puzzle| in_table(position.get()?).map(Some));
            return Ok(DistanceMap { states: rotation::solve::BALANCED_POSITIONS, look_up });
        }
        let all = self.all_distances(&Meter::new(budget), metric)?;
        Ok(DistanceMap {
            states: all.states,
            look_up: Box::new(move |position| all.find(position.get()?)),
        })
    }

    fn link(&self, moves: &[Move], budget: &Budget) -> Result<String> {
        self.link_to(moves, budget)
    }

    fn maker(&self, metric: Metric) -> Result<Box<dyn Maker>> {
        let has_many_goals = self.definition().goals().concat().contains(&None)
            || !self.definition().draft().looks.is_empty();
        Ok(Box::new(Scrambling { model: self.clone().into(), metric, has_many_goals }))
    }
}
