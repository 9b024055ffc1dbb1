//! What levels to make.

use std::ops::RangeInclusive;

use fewest::levels::{Generator, Request, Scrambler};
use fewest::slide::Direction;
use fewest::{Metric, Puzzle};
use serde::Deserialize;

use super::Counting;
use super::named::by_name;
#[cfg(feature = "flags")]
use super::values::{one_of, range, size};
use crate::Error;

/// Both ends are included.
type Range = (u32, u32);

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args))]
#[serde(default)]
pub struct Order {
    /// The lengths of the shortest solutions, as A..B or one number
    #[cfg_attr(feature = "flags", arg(long, value_name = "A..B", value_parser = range, required_unless_present = "random"))]
    length: Option<Range>,
    /// The same seed gives the same levels
    #[cfg_attr(feature = "flags", arg(long, value_name = "S", default_value_t = 0))]
    seed: u64,
    /// The board's size, as N or ROWSxCOLS, up to 8 [default: 6]
    #[cfg_attr(feature = "flags", arg(long, value_parser = size))]
    size: Option<(usize, usize)>,
    /// How many pieces, with the target [default: any]
    #[cfg_attr(feature = "flags", arg(long, value_name = "A..B", value_parser = range))]
    pieces: Option<Range>,
    /// How many walls [default: 0]
    #[cfg_attr(feature = "flags", arg(long, value_name = "A..B", value_parser = range))]
    walls: Option<Range>,
    /// The side that has the exit [default: right]
    #[cfg_attr(feature = "flags", arg(long, value_name = "SIDE", value_parser = one_of::<Direction>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    exit: Option<Direction>,
    #[cfg_attr(feature = "flags", command(flatten))]
    #[serde(flatten)]
    counting: Counting,
}

fn inclusive((least, most): Range) -> RangeInclusive<u32> {
    least..=most
}

impl Order {
    /// Makes random positions of a model, of any length.
    pub fn scrambler(&self, model: &Puzzle) -> Result<Scrambler, Error> {
        Ok(Scrambler::new(model, self.counting.metric(model), self.seed)?)
    }

    /// Makes lanes boards, or else other positions of a model.
    pub fn generator(&self, model: Option<&Puzzle>) -> Result<Generator, Error> {
        let lengths =
            inclusive(self.length.ok_or_else(|| Error::argument("levels need a length"))?);
        if let Some(model) = model {
            if self.size.is_some() || self.pieces.or(self.walls).is_some() || self.exit.is_some() {
                return Err(Error::argument(
                    "size, pieces, walls and exit cannot go with like, or with a definition",
                ));
            }
            return Ok(Generator::like(model, lengths, self.counting.metric(model), self.seed)?);
        } else if matches!(self.counting.metric, Some(Metric::Steps | Metric::Pushes)) {
            return Err(Error::argument("lanes levels are made by their length in moves"));
        }
        let mut request = Request::new(self.size.unwrap_or((6, 6)), lengths);
        request.pieces = self.pieces.map_or(request.pieces, inclusive);
        request.walls = self.walls.map_or(request.walls, inclusive);
        request.exit = self.exit.unwrap_or(request.exit);
        Ok(Generator::lanes(request, self.seed)?)
    }
}
