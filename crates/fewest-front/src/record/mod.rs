//! Results as JSON. Every field is promised to users.

mod analysis;
mod level;
mod solution;
mod verdict;

pub use analysis::{analysis, is_difficulty_checked, optima};
pub use level::{level, scramble};
pub use solution::{Standing, solution};
pub use verdict::{verdict, verdict_name};

use serde::Serialize;

use crate::error::{Error, ErrorKind, Place};

pub fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default()
}

/// Any record, with what is to be said beside it.
pub fn noted<R: Serialize>(record: R, notes: &[String]) -> impl Serialize {
    #[derive(Serialize)]
    struct Noted<'a, R> {
        #[serde(flatten)]
        record: R,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        notes: &'a [String],
    }
    Noted { record, notes }
}

/// A fault that is not in a text is said to be at its start.
pub fn invalid(Error { kind, message }: &Error) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a> {
        status: &'a str,
        error: Details<'a>,
    }
    #[derive(Serialize)]
    struct Details<'a> {
        message: &'a str,
        line: usize,
        column: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        related: Option<Place>,
    }
    let (line, column, related) = match *kind {
        ErrorKind::Text { line, column, related } => (line, column, related),
        _ => (1, 1, None),
    };
    Record { status: "invalid", error: Details { message, line, column, related } }
}
