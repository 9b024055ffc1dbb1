//! `fewest judge`

use std::ffi::OsString;
use std::path::PathBuf;

use fewest::text::{Encoding, Entry, Format, Options, Reader};
use fewest::{Metric, Outcome, SearchError, front};
use fewest_front::request::{BudgetOptions, values};

use crate::answer::{Answer, Status};
use crate::defining::Item;
use crate::limits::{self, Limits};
use crate::output::Output;
use crate::{batch, file, input};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// Rush Hour on an N by N grid of integers: prints the least number of moves, or -1
    Candy,
    /// The Rotation Game (UVa 1343): prints the moves, then the centre's symbol
    Rotation,
}

#[derive(clap::Args)]
pub struct Judge {
    /// The contest problem
    problem: Problem,
    /// The cases [default: standard input]
    #[arg(value_name = "FILE")]
    input: Option<OsString>,
    /// Write the answers to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The encoding of input with no byte-order mark, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<Encoding>,
    #[command(flatten)]
    budget: BudgetOptions,
}

impl Judge {
    pub fn run(&self) -> Result<Status, String> {
        let output =
            Output::open(self.output.as_deref(), &file::or_standard_input(self.input.as_slice()))?;
        let mut options = Options::default();
        options.format = Some(match self.problem {
            Problem::Candy => Format::Numbers,
            Problem::Rotation => Format::Rotation,
        });
        let items =
            input::items(self.input.as_slice(), options, self.encoding, &output, Reader::new);
        Ok(match self.problem {
            Problem::Candy => {
                let limits = limits::of(&self.budget, None, &output);
                batch::run(items, &limits, &output, |Item { origin, value }| match value {
                    Ok(entry) => candy(&entry, &origin, &limits),
                    Err(fault) => Answer::invalid(&fault, &origin, false),
                })
            }
            Problem::Rotation => rotation(items, &output),
        })
    }
}

fn candy(entry: &Entry, origin: &str, limits: &Limits) -> Answer {
    let mut answer = Answer::about(entry, origin);
    let (outcome, limit) = limits.search(|budget| entry.puzzle().solve(Metric::Moves, budget));
    match outcome {
        Outcome::Solved(moves) => answer.text = format!("{}\n", moves.len()),
        Outcome::Unsolvable => answer.text = "-1\n".into(),
        _ => {
            answer.tell(entry, origin, &format!("this case has no answer: {limit}"));
            answer.status = Status::Limit;
        }
    }
    answer
}

/// A case takes less time than handing it to another thread would, and needs no budget.
fn rotation(items: impl Iterator<Item = Item<Entry>>, output: &Output) -> Status {
    let mut answer = Answer::default();
    for Item { origin, value } in items {
        let entry = match value {
            Ok(entry) => entry,
            Err(fault) => {
                output.emit(&Answer::invalid(&fault, &origin, false));
                continue;
            }
        };
        answer.text.clear();
        let answered = front::contest_answer(entry.puzzle(), &mut answer.text);
        assert!(answered.is_some(), "{}", SearchError::Internal);
        output.emit(&answer);
    }
    output.finish()
}
