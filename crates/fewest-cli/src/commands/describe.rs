//! `fewest describe`

use fewest::text::{Entry, Format};
use fewest::{Metric, front};
use fewest_front::Portable;
use serde::Serialize;

use crate::answer::{Answer, Fault, Status, printable};
use crate::defining::Item;
use crate::flags::Report;
use crate::input::Puzzles;

#[derive(clap::Args)]
pub struct Describe {
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    puzzles: Puzzles,
}

/// With an `answer` added, it is a line for `verify`.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// It says all of the puzzle by itself, so that it can be copied without the other fields.
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    /// The optimum, if the input states it.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    prompt: String,
}

impl Describe {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.report.output.as_deref())?;
        for Item { origin, value } in self.puzzles.entries(&output, &self.report.counting, None) {
            let answer = value.and_then(|entry| self.answer(&entry, &origin));
            let invalid = |fault| Answer::invalid(&fault, &origin, self.report.json);
            output.emit(&answer.unwrap_or_else(invalid));
        }
        Ok(output.finish())
    }

    fn answer(&self, entry: &Entry, origin: &str) -> Result<Answer, Fault> {
        let mut answer = Answer::about(entry, origin);
        let metric = self.report.metric(entry);
        let prompt = entry.puzzle().describe(metric);
        if self.report.json {
            let held = Portable::like(None, entry.puzzle(), metric);
            // A line cannot name a definition or a set of rules, as a record does.
            let has_rules =
                front::record_keys(entry.puzzle()).iter().any(|(key, _)| *key == "rules");
            let needs_record = has_rules || front::recipe(entry.puzzle()).is_some();
            let puzzle = held.text(needs_record.then_some(Format::Json));
            answer.record(&Record {
                name: entry.name(),
                puzzle: puzzle.map_err(|error| Fault::Other(error.message))?.trim_end().into(),
                metric: front::unusual_metric(entry.puzzle(), metric).map(Metric::name),
                length: entry.stated_length().filter(|_| metric == entry.metric()),
                prompt,
            });
        } else {
            let lines = entry.name().into_iter().chain(prompt.lines()).chain([""]);
            answer.text = lines.map(|line| printable(line) + "\n").collect();
        }
        Ok(answer)
    }
}
