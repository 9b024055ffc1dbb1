//! A level as `generate --json` and `enumerate --json` print it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Result;
use super::source::Source;
use crate::Metric;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Level {
    pub name: Option<String>,
    length: Option<u32>,
    metric: Option<String>,
    pub board: String,
    pub rules: Option<String>,
    pub exit: Option<String>,
    pub goal: Option<String>,
    #[serde(rename = "states")]
    _states: Option<IgnoredAny>,
    #[serde(rename = "difficulty")]
    _difficulty: Option<IgnoredAny>,
    #[serde(rename = "scramble")]
    _scramble: Option<IgnoredAny>,
}

impl Level {
    /// `None` unless the object has a `board` that is a string.
    pub fn find(source: &Source, most_bytes: usize) -> Option<Result<Self>> {
        #[derive(Deserialize)]
        struct Sign {
            #[serde(rename = "board")]
            _board: String,
        }
        source.key("board").1.starts_with("board").then_some(())?;
        source.json::<Sign>(most_bytes).ok().map(|_| source.json(most_bytes))
    }

    /// The length that it states, if that is in moves.
    pub fn moves(&self) -> Option<u32> {
        self.length.filter(|_| self.metric.as_deref().is_none_or(|metric| metric == "moves"))
    }

    pub fn note(&self) -> Option<String> {
        let metric = Metric::ALL.iter().find(|own| Some(own.name()) == self.metric.as_deref())?;
        Some(format!("the length of this level is in {metric} (see setting `metric`)"))
    }

    pub fn is_sliding(&self) -> bool {
        self.exit.is_some() || self.goal.is_some() || self.rules.is_some()
    }
}
