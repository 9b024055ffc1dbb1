//! `fewest describe`

use fewest::text::{Entry, Format};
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
    puzzle: String,
    prompt: String,
}

impl Describe {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.report.output.as_deref())?;
        for Item { origin, value } in self.puzzles.entries(&output, None) {
            let answer = value.and_then(|entry| self.answer(&entry, &origin));
            let invalid = |fault| Answer::invalid(&fault, &origin, self.report.json);
            output.emit(&answer.unwrap_or_else(invalid));
        }
        Ok(output.finish())
    }

    fn answer(&self, entry: &Entry, origin: &str) -> Result<Answer, Fault> {
        let mut answer = Answer::about(entry, origin);
        let prompt = entry.puzzle().describe(self.report.metric(entry));
        if self.report.json {
            let held = Portable::like(None, entry.puzzle());
            // A line of tiles would leave their goal to be guessed.
            let puzzle = held.text((held.family() == "tiles").then_some(Format::Json));
            let puzzle = puzzle.map_err(|error| Fault::Other(error.message))?.trim_end().into();
            answer.record(&Record { name: entry.name(), puzzle, prompt });
        } else {
            let lines = entry.name().into_iter().chain(prompt.lines()).chain([""]);
            answer.text = lines.map(|line| printable(line) + "\n").collect();
        }
        Ok(answer)
    }
}
