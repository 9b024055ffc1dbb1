//! `fewest solve`

use std::fmt::Write;

use fewest::text::Entry;
use fewest::{Metric, Move, Outcome, Puzzle};
use fewest_front::request::{BudgetOptions, Cost, Found, Searching};
use fewest_front::{Notes, record};
use indicatif::{HumanBytes, HumanCount};

use crate::answer::{Answer, Fault, Status, counted, printable};
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;
use crate::limits::{self, Limit, Limits};
use crate::{batch, picture};

type All = Vec<Vec<Move>>;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    report: Report,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// List every shortest solution of a permutation puzzle
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "stats"])]
    all: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    budget: BudgetOptions,
}

impl Solve {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.report.output.as_deref())?;
        let limits = limits::of(&self.budget, None, &output);
        let items = self.puzzles.entries(&output, None);
        Ok(batch::run(items, &limits, &output, |Item { origin, value }| match value {
            Ok(entry) => self.answer(&entry, &origin, &limits, output.colour),
            Err(fault) => Answer::invalid(&fault, &origin, self.report.json),
        }))
    }

    fn answer(&self, entry: &Entry, origin: &str, limits: &Limits, colour: bool) -> Answer {
        let puzzle = entry.puzzle();
        let metric = self.report.metric(entry);
        let (found, all, limit) = match self.search(puzzle, metric, limits) {
            Ok(found) => found,
            Err(message) => {
                return Answer::invalid(&Fault::Other(message), origin, self.report.json);
            }
        };
        let mut answer = Answer::noting(entry, origin, &Notes::of(entry).on_outcome(&found));
        answer.status = Status::of(&found.outcome);
        if self.report.json {
            answer.record(&record::solution(puzzle, entry.name(), &found, all.as_deref()));
        } else {
            answer.text = self.describe(entry, &found, colour);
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

    /// With every shortest solution, if they were asked for.
    fn search(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        limits: &Limits,
    ) -> Result<(Found, Option<All>, Limit), String> {
        if !self.all {
            let (found, limit) = limits.solve(&self.searching, puzzle, metric);
            return Ok((found.map_err(|error| error.message)?, None, limit));
        }
        let (all, limit) = limits.search(|budget| puzzle.solve_all(metric, budget));
        let (outcome, all) = match all.ok_or("--all is for permutation puzzles")? {
            Outcome::Solved(all) => {
                (Outcome::Solved(all.first().cloned().unwrap_or_default()), Some(all))
            }
            other => (other.map(|_| Vec::new()), None),
        };
        Ok((Found { metric, outcome, cost: None }, all, limit))
    }

    fn describe(&self, entry: &Entry, found: &Found, colour: bool) -> String {
        let Found { metric, ref outcome, cost } = *found;
        let mut text = entry.name().map_or(String::new(), |name| printable(name) + "\n");
        text += &picture::draw(entry.puzzle(), colour);
        let list = |moves: &[Move]| {
            let blank = record::blank_way(entry.puzzle(), moves)
                .map(|way| format!("\nThe blank goes {way}"));
            let (count, blank) = (counted(moves.len() as u32, metric), blank.unwrap_or_default());
            format!("{count}: {}{blank}", spell(entry.puzzle(), moves))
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
        let cost = cost.map(|Cost { method, expanded, generated, seconds, peak_bytes }| {
            let (expanded, generated, peak) = (HumanCount(expanded), HumanCount(generated), HumanBytes(peak_bytes as u64));
            format!("Method {method}: {expanded} states expanded, {generated} generated, {seconds:.3} s, {peak}.\n")
        });
        let _ = writeln!(text, "{summary}\n{}", cost.unwrap_or_default());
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
