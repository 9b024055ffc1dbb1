//! `fewest solve`

use fewest::text::Entry;
use fewest::{Metric, Move, Outcome, Puzzle};
use fewest_front::request::{BudgetOptions, Found, Searching};

use crate::answer::{Answer, Fault, Status, refusal};
use crate::batch;
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;
use crate::limits::{self, Limit, Limits};
use crate::solution::Style;

type All = Vec<Vec<Move>>;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    report: Report,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// List every shortest solution of a permutation puzzle
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "stats", "good_enough", "spill"])]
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
        let items = self.puzzles.entries(&output, &self.report.counting, None);
        Ok(batch::run(items, &limits, &output, |Item { origin, value }| match value {
            Ok(entry) => self.answer(&entry, &origin, &limits, output.colour),
            Err(fault) => Answer::invalid(&fault, &origin, self.report.json),
        }))
    }

    fn answer(&self, entry: &Entry, origin: &str, limits: &Limits, colour: bool) -> Answer {
        let style = Style { json: self.report.json, show: self.show, colour };
        match self.search(entry.puzzle(), self.report.metric(entry), limits) {
            Ok((found, all, limit)) => style.answer(entry, origin, &found, all.as_deref(), limit),
            Err(message) => Answer::invalid(&Fault::Other(message), origin, style.json),
        }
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
            return Ok((found.map_err(refusal)?, None, limit));
        }
        let (all, limit) = limits.search(|budget| puzzle.solve_all(metric, budget));
        let (outcome, all) = match all.ok_or("--all is for permutation puzzles")? {
            Outcome::Solved(all) => {
                (Outcome::Solved(all.first().cloned().unwrap_or_default()), Some(all))
            }
            other => (other.map(|_| Vec::new()), None),
        };
        Ok((
            Found { metric, outcome, cost: None, is_good_enough: false, spill_error: None },
            all,
            limit,
        ))
    }
}
