//! `fewest shorten`

use std::ffi::OsString;
use std::time::Duration;

use fewest::text::Entry;
use fewest_front::ErrorKind;
use fewest_front::request::{BudgetOptions, Improving, Searching};

use crate::answer::{Answer, Fault, Status, refusal};
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;
use crate::limits::{self, Limits};
use crate::link::Linking;
use crate::output::Output;
use crate::solution::{Style, printed_moves};
use crate::{batch, file};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Shorten {
    /// The solution to shorten, such as "B-1 A+4" or what `solve` printed, or a file of it
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    moves: OsString,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    linking: Linking,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    budget: BudgetOptions,
}

impl Shorten {
    pub fn run(&self) -> Result<Status, String> {
        let moves = file::text(&self.moves, self.puzzles.encoding())?;
        let files = [self.puzzles.files(), vec![self.moves.clone()]].concat();
        let output = Output::open(self.report.output.as_deref(), &files)?;
        let limits = limits::of(&self.budget, Some(DEFAULT_TIME), &output);
        let style = Style { json: self.report.json, show: false, colour: output.colour };
        let items = self.puzzles.entries(&output, &self.report.counting, None);
        Ok(batch::run(items, &limits, &output, |Item { origin, value }| {
            let answer =
                value.and_then(|entry| self.answer(&entry, &moves, &origin, &limits, &style));
            answer.unwrap_or_else(|fault| Answer::invalid(&fault, &origin, style.json))
        }))
    }

    fn answer(
        &self,
        entry: &Entry,
        moves: &str,
        origin: &str,
        limits: &Limits,
        style: &Style,
    ) -> Result<Answer, Fault> {
        let printed = printed_moves(entry, moves);
        let improving =
            Improving { known: Some(printed.as_deref().unwrap_or(moves)), on_better: None };
        let (found, limit) =
            limits.improve(&self.searching, entry.puzzle(), self.report.metric(entry), improving);
        let found = found.map_err(|error| match error.kind {
            ErrorKind::Move => Fault::Other(format!("in --moves: {}", error.message)),
            _ => Fault::Other(refusal(error)),
        })?;
        let found = self.linking.add_to(found, entry.puzzle(), limits).map_err(Fault::Other)?;
        Ok(style.answer(entry, origin, &found, limit))
    }
}
