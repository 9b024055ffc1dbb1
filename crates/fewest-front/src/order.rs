//! What levels to make, by the names that the packages use.

use std::ops::RangeInclusive;

use fewest::Metric;
use fewest::levels::{Generator, Request};
use fewest::slide::Direction;
use serde::Deserialize;

use crate::reading::{choose, metric};
use crate::{Error, Portable};

/// Both ends are included.
type Range = (u32, u32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    length: Range,
    #[serde(default)]
    seed: u64,
    size: Option<(usize, usize)>,
    pieces: Option<Range>,
    walls: Option<Range>,
    exit: Option<String>,
    metric: Option<String>,
}

fn inclusive((least, most): Range) -> RangeInclusive<u32> {
    least..=most
}

impl Order {
    /// Makes lanes boards, or else other positions of a model.
    pub fn generator(&self, model: Option<&Portable>) -> Result<Generator, Error> {
        let (lengths, metric) = (inclusive(self.length), metric(self.metric.as_deref())?);
        if let Some(model) = model.map(Portable::puzzle) {
            if self.size.is_some() || self.pieces.or(self.walls).is_some() || self.exit.is_some() {
                return Err(Error::argument("size, pieces, walls and exit cannot go with like"));
            }
            return Ok(Generator::like(
                model,
                lengths,
                metric.unwrap_or(model.usual_metric()),
                self.seed,
            )?);
        } else if metric == Some(Metric::Steps) {
            return Err(Error::argument("lanes levels are made by their length in moves"));
        }
        let mut request = Request::new(self.size.unwrap_or((6, 6)), lengths);
        request.pieces = self.pieces.map_or(request.pieces, inclusive);
        request.walls = self.walls.map_or(request.walls, inclusive);
        request.exit = choose("exit", self.exit.as_deref(), Direction::ALL, Direction::side)?
            .unwrap_or(request.exit);
        Ok(Generator::lanes(request, self.seed)?)
    }
}
