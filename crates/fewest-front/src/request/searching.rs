//! What to search for, and how.

use fewest::{Algorithm, Budget, Heuristic, Metric, Move, Outcome, Puzzle, Stats, Strategy};
use serde::{Deserialize, Serialize};

use super::named::by_name;
#[cfg(feature = "flags")]
use super::values::one_of;
use crate::Error;

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args))]
#[serde(default)]
pub struct Counting {
    /// What counts as one [default: moves, or the puzzle's own]
    #[cfg_attr(feature = "flags", arg(long, value_parser = one_of::<Metric>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    pub metric: Option<Metric>,
}

impl Counting {
    pub fn metric(&self, puzzle: &Puzzle) -> Metric {
        puzzle.counted_in(self.metric.unwrap_or(puzzle.usual_metric()))
    }
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(next_help_heading = "Search"))]
#[serde(default)]
pub struct Searching {
    /// Run this algorithm alone [default: auto]
    #[cfg_attr(feature = "flags", arg(long, value_parser = one_of::<Algorithm>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    pub algorithm: Option<Algorithm>,
    /// Use this lower bound [default: auto, the strongest]
    #[cfg_attr(feature = "flags", arg(long, value_parser = one_of::<Heuristic>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    pub heuristic: Option<Heuristic>,
    /// Say what the search cost. It then shares no table with others, so that its counts repeat
    #[cfg_attr(feature = "flags", arg(long))]
    #[serde(deserialize_with = "or_not")]
    pub stats: bool,
}

fn or_not<'de, D: serde::Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or(false))
}

#[derive(Clone, Copy, Serialize)]
pub struct Cost {
    pub method: &'static str,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    pub peak_bytes: usize,
}

pub struct Found {
    pub metric: Metric,
    pub outcome: Outcome<Move>,
    /// If it was asked for.
    pub cost: Option<Cost>,
}

impl Searching {
    /// `now` is in seconds.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        budget: Budget,
        now: fn() -> f64,
    ) -> Result<Found, Error> {
        let strategy =
            Strategy::new(self.algorithm.unwrap_or_default(), self.heuristic.unwrap_or_default());
        let (began, budget) =
            if self.stats { (Some(now()), budget.isolated()) } else { (None, budget) };
        let report = puzzle.search(metric, strategy, &budget)?;
        let Stats { method, expanded, generated, peak_bytes, .. } = report.stats;
        let seconds = began.map(|began| ((now() - began) * 1e6).round() / 1e6);
        let cost = seconds.map(|seconds| Cost { method, expanded, generated, seconds, peak_bytes });
        Ok(Found { metric, outcome: report.outcome, cost })
    }
}
