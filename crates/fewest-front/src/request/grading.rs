//! How to judge an answer.

use fewest::{Budget, Grade, Metric, Puzzle};
use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args))]
#[serde(default)]
pub struct Grading {
    /// Find the final answer in free text, which may also say that there is no solution
    #[cfg_attr(feature = "flags", arg(long))]
    pub extract: bool,
}

impl Grading {
    /// `stated` is the optimum that the puzzle's text states in this metric, if it states one.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        stated: Option<u32>,
        answer: &str,
        metric: Metric,
        budget: &Budget,
    ) -> Grade {
        let grade = if self.extract { Puzzle::grade_reply } else { Puzzle::grade };
        stated.into_iter().fold(grade(puzzle, answer, metric, budget), Grade::with_stated_optimum)
    }
}
