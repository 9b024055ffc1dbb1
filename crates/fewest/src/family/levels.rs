//! How a family is analysed, generated and learned. All but the episode follow from its model.

use super::Output;
use crate::levels::level::{Result, refuse};
use crate::levels::{
    Analysis, DistanceMap, Environment, Listed, Maker, Numbered, Profile, Sampling, Scrambling,
    StateSpace,
};
use crate::search::Meter;
use crate::{Budget, Metric, Move};

pub(crate) trait Levels: Output {
    /// The position as a learning agent sees it.
    fn environment(&self, metric: Metric) -> Result<Box<dyn Environment>>;

    /// Numbers every position that can be reached. A family with a kernel does it faster on that.
    fn number_positions(&self, meter: &Meter, metric: Metric) -> Result<Box<dyn Numbered>> {
        Ok(Box::new(Listed::of_puzzle(meter, self.clone().into(), metric, self.least_positions())?))
    }

    /// A lower bound on the count of those positions, which takes no search.
    fn least_positions(&self) -> f64 {
        1.0
    }

    /// Whether a [`DistanceMap`] serves an episode better than a search after each action.
    fn suits_a_distance_map(&self) -> bool {
        self.least_positions() <= 2e7
    }

    fn explore(&self, meter: &Meter, metric: Metric) -> Result<StateSpace> {
        Ok(StateSpace::new(meter, self.number_positions(meter, metric)?, metric)?)
    }

    fn analyze(&self, metric: Metric, budget: &Budget) -> Result<Analysis> {
        let meter = &Meter::new(budget);
        Ok(Analysis::of_space(meter, &self.explore(meter, metric)?)?)
    }

    fn distance_map(&self, metric: Metric, budget: &Budget) -> Result<DistanceMap> {
        Ok(DistanceMap::of_space(self.explore(&Meter::new(budget), metric)?))
    }

    /// The position as a text that ignores what does not tell two levels apart, such as labels.
    fn outline(&self) -> String {
        self.line()
    }

    /// The same, but also the same for the position's mirror images.
    fn free_outline(&self) -> String {
        self.outline()
    }

    /// Whether [`rate`](Self::rate) gives a difficulty.
    fn has_difficulty(&self) -> bool {
        false
    }

    /// Whether that difficulty has been compared with people's times.
    fn is_difficulty_checked(&self) -> bool {
        false
    }

    /// Fills in a profile's length, and whatever else the family knows of a level.
    fn rate(&self, profile: &mut Profile, metric: Metric, budget: &Budget) {
        profile.length = self.clone().into().optimum(metric, budget);
    }

    /// The address of a page elsewhere that plays some moves from this position.
    fn link(&self, _moves: &[Move], _: &Budget) -> Result<String> {
        refuse("only a built-in cube has a link")
    }

    /// What makes other levels with this one's pieces and goal.
    fn maker(&self, metric: Metric) -> Result<Box<dyn Maker>> {
        let model = self.clone().into();
        Ok(match self.is_reversible() {
            true => Box::new(Scrambling { model, metric, has_many_goals: false }),
            false => Box::new(Sampling { model, metric }),
        })
    }
}
