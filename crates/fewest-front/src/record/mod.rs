//! Results as JSON. Every field is promised to users.

mod analysis;
mod level;
mod solution;
mod verdict;

pub use analysis::analysis;
pub use level::level;
pub use solution::{final_symbol, solution, standing};
pub use verdict::verdict;

use serde::Serialize;

pub fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default()
}

pub fn invalid(message: &str, line: usize, column: usize) -> impl Serialize {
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
    }
    Record { status: "invalid", error: Details { message, line, column } }
}
