//! `fewest solve`

use std::fmt::Write;

use fewest::text::Entry;
use fewest::{Metric, Move, Outcome, Puzzle};
use fewest_front::{Notes, record};

use crate::answer::{Answer, Fault, Status, counted, printable};
use crate::defining::Item;
use crate::flags::{Report, Spending};
use crate::input::Puzzles;
use crate::limits::Limits;
use crate::{batch, picture};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    report: Report,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// List every shortest solution of a permutation puzzle
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    spending: Spending,
}

impl Solve {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.report.output.as_deref())?;
        let limits = self.spending.limits(None, &output);
        let items = self.puzzles.entries(&output, None);
        Ok(batch::run(items, &limits, &output, |Item { origin, value }| match value {
            Ok(entry) => self.answer(&entry, &origin, &limits, output.colour),
            Err(fault) => Answer::invalid(&fault, &origin, self.report.json),
        }))
    }

    fn answer(&self, entry: &Entry, origin: &str, limits: &Limits, colour: bool) -> Answer {
        let puzzle = entry.puzzle();
        let metric = self.report.metric(entry);
        let (found, limit) = limits.search(|budget| match self.all {
            false => Some((puzzle.solve(metric, budget), None)),
            true => puzzle.solve_all(metric, budget).map(|all| match all {
                Outcome::Solved(all) => {
                    (Outcome::Solved(all.first().cloned().unwrap_or_default()), Some(all))
                }
                other => (other.map(|_| Vec::new()), None),
            }),
        });
        let Some((outcome, all)) = found else {
            let fault = Fault::Other("--all is for permutation puzzles".into());
            return Answer::invalid(&fault, origin, self.report.json);
        };
        let mut answer =
            Answer::noting(entry, origin, &Notes::of(entry).on_outcome(metric, &outcome));
        answer.status = match outcome {
            Outcome::Solved(_) => Status::Success,
            Outcome::Unsolvable => Status::Negative,
            _ => Status::Limit,
        };
        if self.report.json {
            answer.record(&record::solution(
                puzzle,
                entry.name(),
                metric,
                &outcome,
                all.as_deref(),
            ));
        } else {
            answer.text = self.describe(entry, metric, &outcome, colour);
            if let Some(all) = all {
                let lines: String = all.iter().map(|moves| spell(puzzle, moves) + "\n").collect();
                let _ = writeln!(answer.text, "Shortest solutions: {}\n{lines}", all.len());
            }
        }
        if answer.status == Status::Limit {
            answer.reached(entry, origin, limit);
        }
        answer
    }

    fn describe(
        &self,
        entry: &Entry,
        metric: Metric,
        outcome: &Outcome<Move>,
        colour: bool,
    ) -> String {
        let mut text = entry.name().map_or(String::new(), |name| printable(name) + "\n");
        text += &picture::draw(entry.puzzle(), colour);
        let list = |moves: &[Move]| {
            format!("{}: {}", counted(moves.len() as u32, metric), spell(entry.puzzle(), moves))
        };
        let (summary, moves) = match outcome {
            Outcome::Solved(moves) if moves.is_empty() => ("Already solved.".into(), None),
            Outcome::Solved(moves) => (list(moves), Some(moves)),
            Outcome::Limit { lower_bound, best, .. } => {
                let found = best.as_deref().map_or("No solution found yet.".into(), |best| {
                    format!("Best found, {}", list(best))
                });
                (
                    format!(
                        "Stopped early: it takes at least {}.\n{found}",
                        counted(*lower_bound, metric)
                    ),
                    best.as_ref(),
                )
            }
            _ => ("Unsolvable.".into(), None),
        };
        let _ = writeln!(text, "{summary}\n");
        let mut position = entry.puzzle().clone();
        for (number, played) in (1..).zip(moves.filter(|_| self.show).into_iter().flatten()) {
            if position.play(played).is_ok() {
                let _ = writeln!(text, "{number}. {played}\n{}", picture::draw(&position, colour));
            }
        }
        text
    }
}

fn spell(puzzle: &Puzzle, moves: &[Move]) -> String {
    let between = if matches!(puzzle, Puzzle::Rotation(_)) { "" } else { " " };
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(between)
}
