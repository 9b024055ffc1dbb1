//! What the searches may spend.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

#[cfg(feature = "flags")]
use super::values::{memory, seconds};

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(next_help_heading = "Budget"))]
#[serde(default)]
pub struct BudgetOptions {
    /// Threads to use [default: all cores]
    #[cfg_attr(feature = "flags", arg(long, value_name = "N"))]
    pub threads: Option<NonZeroUsize>,
    /// Time for each puzzle or level, or for a whole census [default: no limit; 3 for each row of compare; 10 for shorten, verify and render; 120 for generate]
    #[cfg_attr(feature = "flags", arg(long, value_name = "SECONDS", value_parser = seconds))]
    #[serde(deserialize_with = "in_seconds")]
    pub time_limit: Option<Duration>,
    /// Memory for all searches together, such as 512M or 2G [default: half of what is available]
    #[cfg_attr(feature = "flags", arg(long, value_name = "SIZE", value_parser = memory))]
    #[serde(deserialize_with = "in_bytes")]
    pub memory: Option<usize>,
    /// Neither read nor write pattern tables on disk
    #[cfg_attr(
        feature = "flags",
        arg(long = "no-cache", num_args = 0, default_missing_value = "false")
    )]
    pub cache: Option<bool>,
}

fn amount<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    match Option::deserialize(from)? {
        Some(..0.0) => Err(de::Error::custom("a limit cannot be negative")),
        amount => Ok(amount),
    }
}

fn in_seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    Ok(amount(from)?.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
}

fn in_bytes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    Ok(amount(from)?.map(|bytes| bytes as usize))
}
