//! `fewest verify`

use std::time::Duration;

use fewest::text::Entry;
use fewest::{Metric, Outcome, Verdict};
use fewest_front::record;

use crate::answer::{Answer, Status, counted, printable};
use crate::batch;
use crate::flags::{Report, Spending};
use crate::input::{Item, Puzzles};
use crate::limits::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Verify {
    /// The solution to judge, such as "B-1 A+4" or "B up 1; A right 4". Without it, the input is JSON Lines with `puzzle` and `answer`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    spending: Spending,
}

impl Verify {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.report.output.as_deref())?;
        let limits = self.spending.limits(Some(DEFAULT_TIME), &output);
        let answer = |Item { origin, value }: Item<(Entry, String)>| match value {
            Ok((entry, moves)) => self.answer(&entry, &moves, &origin, &limits),
            Err(fault) => Answer::invalid(&fault, &origin, self.report.json),
        };
        let Some(moves) = &self.moves else {
            let items = self.puzzles.submissions(&output)?;
            return Ok(batch::run(items, &limits, &output, answer));
        };
        let items = self.puzzles.entries(&output, None).map(|Item { origin, value }| Item {
            origin,
            value: value.map(|entry| (entry, moves.clone())),
        });
        Ok(batch::run(items, &limits, &output, answer))
    }

    fn answer(&self, entry: &Entry, moves: &str, origin: &str, limits: &Limits) -> Answer {
        let metric = self.report.metric(entry);
        let verdict = limits.search(|budget| entry.puzzle().verify(moves, metric, budget));
        let mut answer = Answer::about(entry, origin);
        if matches!(verdict, Verdict::Unfinished { .. } | Verdict::Illegal { .. }) {
            answer.status = Status::Negative;
        }
        if self.report.json {
            answer.record(&record::verdict(entry.name(), metric, &verdict));
        } else {
            let name = entry.name().map_or(String::new(), |name| format!("{name}: "));
            answer.text = printable(&(name + &describe(&verdict, metric))) + "\n";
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
            format!("Illegal at move {first_illegal}: {reason}.")
        }
        _ => String::new(),
    }
}
