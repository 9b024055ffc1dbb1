//! What a search found.

use fewest::front::{self, Remark};
use fewest::{ListEnd, Move, Outcome, Puzzle};
use serde::{Serialize, Serializer};

use crate::request::{Cost, Found};

#[derive(Serialize)]
struct Record<'a> {
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    metric: &'a str,
    #[serde(flatten)]
    answer: Option<Solution<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Solution<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Moves<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Cost>,
}

#[derive(Serialize)]
struct Solution<'a> {
    length: usize,
    moves: Moves<'a>,
    #[serde(flatten, serialize_with = "as_entry")]
    remark: Option<Remark>,
}

fn as_entry<S: Serializer>(remark: &Option<Remark>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(remark.iter().map(|remark| (remark.key, &remark.value)))
}

/// A list of strings in JSON.
struct Moves<'a>(&'a [Move]);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Written<'a>(&'a Move);
        impl Serialize for Written<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self.0)
            }
        }
        serializer.collect_seq(self.0.iter().map(Written))
    }
}

pub fn solution<'a>(
    puzzle: &Puzzle,
    name: Option<&'a str>,
    found: &'a Found,
) -> impl Serialize + use<'a> {
    let solution = |moves: &'a [Move]| Solution {
        length: moves.len(),
        moves: Moves(moves),
        remark: front::remark(puzzle, moves),
    };
    let Standing { status, answer, lower_bound, best } = Standing::of(found);
    let (answer, best) = (answer.map(solution), best.map(solution));
    let list = found.list.as_ref();
    let solutions = list.map(|list| list.solutions.iter().map(|moves| Moves(moves)).collect());
    Record {
        status,
        name,
        metric: found.metric.name(),
        answer,
        lower_bound,
        best,
        solutions,
        complete: list.map(|list| list.end == ListEnd::Complete),
        link: found.link.as_deref(),
        stats: found.cost,
    }
}

/// An outcome in the fields of a record.
pub struct Standing<'a> {
    pub status: &'static str,
    /// The solution that was asked for: a shortest one, or one that is good enough.
    pub answer: Option<&'a [Move]>,
    pub lower_bound: Option<u32>,
    pub best: Option<&'a [Move]>,
}

impl<'a> Standing<'a> {
    pub fn of(Found { outcome, is_good_enough, .. }: &'a Found) -> Self {
        let (status, answer, lower_bound, best) = match *outcome {
            Outcome::Solved(_) => ("solved", outcome.best(), None, None),
            Outcome::Limit { lower_bound, .. } if *is_good_enough => {
                ("found", outcome.best(), Some(lower_bound), None)
            }
            Outcome::Limit { lower_bound, .. } => {
                ("limit", None, Some(lower_bound), outcome.best())
            }
            _ => ("unsolvable", None, None, None),
        };
        Self { status, answer, lower_bound, best }
    }
}
