//! The flags that several commands share and that only a command has: those of files and terminals.

use std::path::PathBuf;

use clap::Args;
use fewest::Metric;
use fewest::text::Entry;
use fewest_front::request::Counting;

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    pub counting: Counting,
    /// Print one JSON object a line for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Report {
    pub fn metric(&self, entry: &Entry) -> Metric {
        self.counting.of(entry)
    }
}
