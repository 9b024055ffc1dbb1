//! `fewest analyze`

use std::path::PathBuf;

use fewest::Metric;
use fewest::text::Entry;

use crate::answer::{Answer, Status};
use crate::batch;
use crate::flags::{self, Spending};
use crate::input::{Item, Puzzles};
use crate::limits::Limits;

#[derive(clap::Args)]
pub struct Analyze {
    /// What counts as one [default: moves, or the puzzle's own]
    #[arg(long, value_parser = flags::metric(), ignore_case = true)]
    metric: Option<Metric>,
    /// Print one JSON object a line for each puzzle
    #[arg(long)]
    json: bool,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    spending: Spending,
}

impl Analyze {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.output.as_deref())?;
        let limits = Limits::new(&self.spending, None, &output);
        let items = self.puzzles.entries(&output, Some(""));
        Ok(batch::run(items, &limits, &output, |Item { origin, value }| match value {
            Ok(entry) => self.answer(&entry, &origin, &limits),
            Err(fault) => Answer::invalid(&fault, &origin, self.json),
        }))
    }

    fn answer(&self, entry: &Entry, origin: &str, limits: &Limits) -> Answer {
        let metric = self.metric.unwrap_or(entry.puzzle().usual_metric());
        let mut answer = Answer::about(entry, origin);
        if let Ok(a) = limits.search(|budget| entry.puzzle().analyze(metric, budget)) {
            answer.record(&serde_json::json!({"states": a.states(), "distances": a.distances()}));
        }
        answer
    }
}
