//! How to judge an answer.

use fewest::{Budget, Grade, Metric, Puzzle, Verdict};
use serde::Deserialize;

use crate::Error;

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
    /// An answer that is past the limit of moves gets no grade.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        stated: Option<u32>,
        answer: &str,
        metric: Metric,
        budget: &Budget,
    ) -> Result<Grade, Error> {
        let grade = if self.extract { Puzzle::grade_reply } else { Puzzle::grade };
        match grade(puzzle, answer, metric, budget) {
            Grade { verdict: Verdict::TooLong { reason, .. }, .. } => Err(Error::argument(reason)),
            grade => Ok(stated.into_iter().fold(grade, Grade::with_stated_optimum)),
        }
    }
}
