//! `fewest verify`

use std::time::Duration;

use fewest::text::Entry;
use fewest::{Metric, Outcome, Verdict};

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
        let limits = Limits::new(&self.spending, Some(DEFAULT_TIME), &output);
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
            answer.record(&Record::new(entry, metric, &verdict));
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

#[derive(Default, serde::Serialize)]
struct Record<'a> {
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    metric: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_illegal: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl<'a> Record<'a> {
    fn new(entry: &'a Entry, metric: Metric, verdict: &Verdict) -> Self {
        let base = |verdict, length| Self {
            verdict,
            name: entry.name(),
            metric: metric.name(),
            length,
            ..Self::default()
        };
        match *verdict {
            Verdict::Optimal { length, .. } => {
                Self { optimum: Some(length), ..base("optimal", Some(length)) }
            }
            Verdict::Longer { length, optimum, lower_bound, .. } => Self {
                optimum,
                lower_bound: optimum.is_none().then_some(lower_bound),
                ..base("longer", Some(length))
            },
            Verdict::Unproved { length, lower_bound, .. } => {
                Self { lower_bound: Some(lower_bound), ..base("unproved", Some(length)) }
            }
            Verdict::Unfinished { length, optimum, ref remaining, .. } => Self {
                optimum,
                remaining: remaining.shortest().map(<[_]>::len),
                ..base("unfinished", Some(length))
            },
            Verdict::Illegal { first_illegal, ref reason, .. } => Self {
                first_illegal: Some(first_illegal),
                reason: Some(reason.to_string()),
                ..base("illegal", None)
            },
            _ => base("unproved", None),
        }
    }
}
