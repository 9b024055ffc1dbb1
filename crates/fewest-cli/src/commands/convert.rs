//! `fewest convert`

use std::path::{Path, PathBuf};

use fewest::text::{Entry, Format};
use fewest_front::request::{Counting, values};

use crate::answer::{Answer, Fault, Status};
use crate::defining::Item;
use crate::input::Puzzles;

#[derive(clap::Args)]
pub struct Convert {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of::<Format>(), ignore_case = true)]
    to: Format,
    /// Write the puzzles to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    puzzles: Puzzles,
}

impl Convert {
    pub fn run(&self) -> Result<Status, String> {
        let output = self.puzzles.output(self.output.as_deref())?;
        for Item { origin, value } in self.puzzles.entries(&output, &self.counting, None) {
            let answer = value.and_then(|entry| self.answer(entry, &origin));
            output.emit(&answer.unwrap_or_else(|fault| Answer::invalid(&fault, &origin, false)));
        }
        Ok(output.finish())
    }

    fn answer(&self, entry: Entry, origin: &str) -> Result<Answer, Fault> {
        let entry = &self.counting.metric.into_iter().fold(entry, Entry::with_metric);
        let file_name =
            self.output.as_deref().and_then(Path::file_name).and_then(|name| name.to_str());
        let written = entry
            .write(self.to, file_name)
            .map_err(|error| Fault::Other(format!("{origin}: line {}: {error}", entry.line())))?;
        let mut answer = Answer { text: written.text().to_owned(), ..Answer::about(entry, origin) };
        if !written.renamed().is_empty() {
            let pairs: Vec<String> =
                written.renamed().iter().map(|(old, new)| format!("{old} to {new}")).collect();
            answer.tell(entry, origin, &format!("renamed {}", pairs.join(", ")));
        }
        Ok(answer)
    }
}
