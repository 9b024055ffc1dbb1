//! `fewest verify`

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use fewest::text::Entry;
use fewest::{Grade, Metric, Outcome, Verdict};
use fewest_front::request::{BudgetOptions, Grading};
use fewest_front::settings::as_flags;
use fewest_front::spelling::counted;
use fewest_front::summary::{Answers, Marks};
use fewest_front::{Notes, record};
use serde_json::{Map, Value};

use crate::answer::{Answer, Fault, Status, printable};
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;
use crate::limits::{self, Limit};
use crate::output::Output;
use crate::solution::printed_moves;
use crate::{batch, file};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Verify {
    /// The solution to judge, such as "B-1 A+4" or what `solve` printed, or a file of it. Without it, the input is JSON objects with `puzzle` and `answer`
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    moves: Option<OsString>,
    #[command(flatten)]
    grading: Grading,
    /// Print only the summary that ends a batch
    #[arg(long)]
    summary: bool,
    /// Group the summary by this field of the input; it may be repeated [default: all that have few values]
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,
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
        // An answer may have 16 MiB, so all the puzzles share one copy of it.
        let items: Box<dyn Iterator<Item = _> + Send> = match moves.map(Arc::new) {
            None => Box::new(self.puzzles.submissions(&output, &self.report.counting)?.map(
                |Item { origin, value }| Item {
                    origin,
                    value: value.map(|(entry, moves)| (entry, Arc::new(moves))),
                },
            )),
            Some(moves) => {
                let answered = move |entry: Entry| {
                    let moves = printed_moves(&entry, &moves).map_or(moves.clone(), Arc::new);
                    (entry, moves)
                };
                let entries = self.puzzles.entries(&output, &self.report.counting, None);
                Box::new(entries.map(move |Item { origin, value }| Item {
                    origin,
                    value: value.map(&answered),
                }))
            }
        };
        let answers = Mutex::new(Answers::by(self.by.clone()));
        let answers = || answers.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = |Item { origin, value }: Item<(Entry, Arc<String>)>| {
            let graded = value.and_then(|(entry, moves)| {
                let metric = self.report.metric(&entry);
                let stated = Notes::of(&entry).stated_length(metric);
                let (grade, limit) = limits.search(|budget| {
                    self.grading.grade(entry.puzzle(), stated, &moves, metric, budget)
                });
                Ok((entry, grade.map_err(|refusal| Fault::Other(refusal.message))?, limit))
            });
            let answer = match graded {
                Ok((entry, grade, limit)) => {
                    let extra = entry.extra().and_then(|json| serde_json::from_str(json).ok());
                    answers().add(&self.marks(&entry, &grade, extra.clone().unwrap_or_default()));
                    self.answer(&entry, &origin, &grade, extra.as_ref(), limit)
                }
                Err(fault) => {
                    answers().add(&Marks { verdict: "invalid".into(), ..Marks::default() });
                    Answer::invalid(&fault, &origin, self.report.json)
                }
            };
            if self.summary { Answer { text: String::new(), ..answer } } else { answer }
        };
        Ok(batch::run_and_sum_up(items, &limits, &output, answer, || self.sum_up(&answers())))
    }

    /// A line's `metric` and `length` are applied, and so are not among its other fields. They
    /// group the answers only if `--by` names them.
    fn marks(&self, entry: &Entry, grade: &Grade, mut fields: Map<String, Value>) -> Marks {
        let applied = [
            ("metric", Some(self.report.metric(entry).name().into())),
            ("length", entry.stated_length().map(Value::from)),
        ];
        let wanted = applied.into_iter().filter(|(key, _)| self.by.iter().any(|by| by == key));
        fields.extend(wanted.filter_map(|(key, value)| Some((key.into(), value?))));
        let Grade { optimum, score, best_known, .. } = *grade;
        let verdict = record::verdict_name(&grade.verdict).into();
        Marks { verdict, optimum, score, is_provisional: best_known.is_some(), fields }
    }

    fn sum_up(&self, answers: &Answers) -> Option<Answer> {
        let mut summary = (self.summary || !self.by.is_empty() || answers.count() > 1)
            .then(|| batch::summary(answers, &answers.record(), self.summary, self.report.json))?;
        if let Some(field) = answers.unknown_field() {
            summary.messages +=
                &(printable(&format!("note: no answer has the field {field}")) + "\n");
        }
        Some(summary)
    }

    fn answer(
        &self,
        entry: &Entry,
        origin: &str,
        grade: &Grade,
        extra: Option<&Map<String, Value>>,
        limit: Limit,
    ) -> Answer {
        let (metric, verdict) = (self.report.metric(entry), &grade.verdict);
        let mut answer = Answer::noting(entry, origin, &Notes::of(entry).on_grade(metric, grade));
        answer.status = match verdict {
            Verdict::Unfinished { .. }
            | Verdict::Illegal { .. }
            | Verdict::Unreadable
            | Verdict::Solvable => Status::Negative,
            Verdict::Undecided | Verdict::Unread => Status::Limit,
            _ => Status::Success,
        };
        if self.report.json {
            answer.record(&record::verdict(entry.name(), metric, grade, extra, as_flags));
        } else {
            let name = entry.name().map_or(String::new(), |name| format!("{name}: "));
            answer.text = printable(&(name + &describe(verdict, metric))) + "\n";
        }
        if grade.score.is_none()
            || grade.best_known.is_some()
            || matches!(verdict, Verdict::Unfinished { remaining: Outcome::Limit { .. }, .. })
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
        Verdict::Unfinished { length, losing_move: Some(number), .. } => {
            format!(
                "Unfinished: after {}, it cannot be solved. It was lost at move {number} of the answer.",
                counted(length)
            )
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
        Verdict::Unread => "Unproved: the answer was not read to its end.".into(),
        Verdict::Unreadable => "Unreadable: no answer was found in the text.".into(),
        Verdict::Unsolvable => "Unsolvable: there is no solution, as the answer says.".into(),
        Verdict::Solvable => {
            "Solvable: the answer says that there is no solution, but there is one.".into()
        }
        _ => "Unproved: the answer says that there is no solution, and that is not settled.".into(),
    }
}
