//! `fewest verify`

use std::ffi::OsString;
use std::time::Duration;

use fewest::text::Entry;
use fewest::{Metric, Outcome, Verdict};
use fewest_front::request::BudgetOptions;
use fewest_front::settings::as_flags;
use fewest_front::{Notes, record};

use crate::answer::{Answer, Status, counted, printable};
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;
use crate::limits::{self, Limits};
use crate::output::Output;
use crate::solution::printed_moves;
use crate::{batch, file};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Verify {
    /// The solution to judge, such as "B-1 A+4" or what `solve` printed, or a file of it. Without it, the input is JSON Lines with `puzzle` and `answer`
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    moves: Option<OsString>,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    budget: BudgetOptions,
}

impl Verify {
    pub fn run(&self) -> Result<Status, String> {
        let moves = self.moves.as_deref().map(|moves| file::text(moves, self.puzzles.encoding()));
        let moves = moves.transpose()?;
        let files = [self.puzzles.files(), Vec::from_iter(self.moves.clone())].concat();
        let output = Output::open(self.report.output.as_deref(), &files)?;
        let limits = limits::of(&self.budget, Some(DEFAULT_TIME), &output);
        let answer = |Item { origin, value }: Item<(Entry, String)>| match value {
            Ok((entry, moves)) => self.answer(&entry, &moves, &origin, &limits),
            Err(fault) => Answer::invalid(&fault, &origin, self.report.json),
        };
        let Some(moves) = moves else {
            let items = self.puzzles.submissions(&output)?;
            return Ok(batch::run(items, &limits, &output, answer));
        };
        let items = self.puzzles.entries(&output, None).map(|Item { origin, value }| Item {
            origin,
            value: value.map(|entry| {
                let moves = printed_moves(&entry, &moves).unwrap_or(moves.clone());
                (entry, moves)
            }),
        });
        Ok(batch::run(items, &limits, &output, answer))
    }

    fn answer(&self, entry: &Entry, moves: &str, origin: &str, limits: &Limits) -> Answer {
        let metric = self.report.metric(entry);
        let (verdict, limit) = limits.search(|budget| entry.puzzle().verify(moves, metric, budget));
        let mut answer = Answer::noting(entry, origin, &Notes::of(entry).on_verdict(&verdict));
        if matches!(verdict, Verdict::Unfinished { .. } | Verdict::Illegal { .. }) {
            answer.status = Status::Negative;
        }
        if self.report.json {
            answer.record(&record::verdict(entry.name(), metric, &verdict, as_flags));
        } else {
            let name = entry.name().map_or(String::new(), |name| format!("{name}: "));
            answer.text = printable(&(name + &describe(&verdict, metric))) + "\n";
        }
        if let Verdict::Unproved { .. }
        | Verdict::Longer { optimum: None, .. }
        | Verdict::Unfinished { remaining: Outcome::Limit { .. }, .. } = verdict
        {
            answer.reached(entry, origin, limit);
        }
        answer
    }
}

fn describe(verdict: &Verdict, metric: Metric) -> String {
    let counted = |count: &u32| counted(*count, metric);
    match verdict {
        Verdict::Optimal { length, .. } => format!("Optimal: solved in {}.", counted(length)),
        Verdict::Longer { length, optimum: Some(optimum), .. } => {
            format!("Longer: solved in {}, but {optimum} would do.", counted(length))
        }
        Verdict::Longer { length, .. } => {
            format!("Longer: solved in {}, but fewer would do.", counted(length))
        }
        Verdict::Unproved { length, lower_bound, .. } => {
            format!("Unproved: solved in {}; it takes at least {lower_bound}.", counted(length))
        }
        Verdict::Unfinished { length, remaining, .. } => {
            let rest = match remaining {
                Outcome::Solved(moves) => format!("{} more would solve it", moves.len()),
                Outcome::Limit { lower_bound, .. } => {
                    format!("it takes at least {lower_bound} more")
                }
                _ => "it cannot be solved".into(),
            };
            format!("Unfinished: after {}, {rest}.", counted(length))
        }
        Verdict::Illegal { first_illegal, reason, .. } => {
            format!("Illegal at move {first_illegal}: {}.", as_flags(&reason.to_string()))
        }
        _ => String::new(),
    }
}
