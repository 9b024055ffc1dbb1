//! What is said with each result, beside the result itself.

use fewest::levels::Analysis;
use fewest::text::Entry;
use fewest::{Metric, Move, Outcome, Verdict};
use serde::{Deserialize, Serialize};

use crate::request::Found;

/// What a puzzle's text had to say. A saved puzzle holds this, so every later release must read it.
/// Each key is one word, since JavaScript respells any other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    said: Vec<String>,
    #[serde(rename = "doubt", skip_serializing_if = "Option::is_none")]
    if_unsolvable: Option<String>,
    #[serde(rename = "length", skip_serializing_if = "Option::is_none")]
    stated_length: Option<u32>,
}

impl Notes {
    pub fn of(entry: &Entry) -> Self {
        Self {
            said: entry.notes().to_vec(),
            if_unsolvable: entry.note_if_unsolvable(),
            stated_length: entry.stated_length(),
        }
    }

    /// Those that still hold once a piece has moved.
    pub(crate) fn after_a_move(&self) -> Self {
        Self { stated_length: None, ..self.clone() }
    }

    pub fn said(&self) -> &[String] {
        &self.said
    }

    fn given(&self, is_unsolvable: bool) -> Vec<String> {
        self.said
            .iter()
            .chain(self.if_unsolvable.iter().filter(|_| is_unsolvable))
            .cloned()
            .collect()
    }

    pub fn on_outcome(&self, Found { metric, outcome, spill_error, .. }: &Found) -> Vec<String> {
        let mut notes = self.given(matches!(outcome, Outcome::Unsolvable));
        let stated = self.stated_length.filter(|_| *metric == Metric::Moves);
        notes.extend(stated.and_then(|stated| dispute(stated, outcome)));
        notes.extend(spill_error.map(|error| format!("the folder to spill to failed: {error}")));
        notes
    }

    pub fn on_verdict(&self, verdict: &Verdict) -> Vec<String> {
        self.given(matches!(
            verdict,
            Verdict::Unfinished { remaining: Outcome::Unsolvable, .. } | Verdict::Unsolvable
        ))
    }

    pub fn on_analysis(&self, metric: Metric, analysis: Option<&Analysis>) -> Vec<String> {
        self.given(analysis.is_some_and(|analysis| analysis.length(metric).is_none()))
    }
}

/// Says how the truth differs from the length that the input states, if it does.
fn dispute(stated: u32, outcome: &Outcome<Move>) -> Option<String> {
    let truth = match outcome {
        Outcome::Solved(moves) if moves.len() as u32 != stated => {
            format!("the shortest solution has {}", moves.len())
        }
        Outcome::Unsolvable => "there is no solution".into(),
        Outcome::Limit { lower_bound, .. } if *lower_bound > stated => {
            format!("it takes at least {lower_bound}")
        }
        Outcome::Limit { best: Some(best), .. } if (best.len() as u32) < stated => {
            format!("{} are enough", best.len())
        }
        _ => return None,
    };
    let unit = if stated == 1 { "move" } else { "moves" };
    Some(format!("the input states {stated} {unit}, but {truth}"))
}
