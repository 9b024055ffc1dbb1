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
mod grammar;
mod labels;
mod layout;
mod moves;
mod plain;
mod precedence;
mod runs;
mod statements;
mod words;

use super::notation::Notation;
use crate::Puzzle;
use crate::families::in_family;
use crate::family::{Input, Model};
use crate::search::{Meter, Result};
use grammar::Grammar;
pub(crate) use precedence::Answer;

/// It fails if the budget ends while a long reply is being read.
pub(crate) fn final_answer(puzzle: &Puzzle, reply: &str, meter: &Meter) -> Result<Option<Answer>> {
    in_family!(puzzle, position => read(&position.notation(), reply, meter))
}

fn read<F: Model>(
    notation: &impl Notation<F>,
    reply: &str,
    meter: &Meter,
) -> Result<Option<Answer>> {
    let grammar = Grammar::new(notation);
    let text = plain::unwrapped(reply);
    let plain =
        plain::without_markup(&mut notation.without_lookalikes(text.lines()), &grammar, text.len());
    drop(text);
    Ok(statements::read(&grammar, &plain, meter)?.into_answer())
}
