//! Finds the final answer in free text.
//!
//! The reply is first made plain (`plain`), and then read from its start as a series of statements
//! (`statements`). Three rules, which are all in `precedence`, choose among those:
//!
//! 1. The more firmly a statement is marked as the answer, the higher is its rank. The highest
//!    wins, and among equals the last.
//! 2. What the reply takes back is dropped.
//! 3. After a second thought such as "wait", a statement needs less of a mark to replace the answer.
//!
//! Only spelling decides what the answer is. Nothing here plays a move, so whether the moves are
//! legal, or any good, cannot matter.

mod claims;
mod labels;
mod layout;
mod moves;
mod pictures;
mod plain;
mod precedence;
mod runs;
mod statements;
mod words;

use super::notation::Grammar;
use crate::Puzzle;
use crate::search::{Meter, Result};
pub(crate) use precedence::Answer;

/// It fails if the budget ends while a long reply is being read.
pub(crate) fn final_answer(puzzle: &Puzzle, reply: &str, meter: &Meter) -> Result<Option<Answer>> {
    Ok(statements::read(&Grammar::new(puzzle), &plain::plain(reply, puzzle), meter)?.into_answer())
}
