//! The flags that several commands share and that only a command has: those of files and terminals.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use fewest::Metric;
use fewest::text::{Encoding, Entry, Options};
use fewest_front::request::Counting;

use crate::file;

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    counting: Counting,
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

/// How to read a puzzle of any family.
#[derive(Args)]
pub struct Texts {
    /// What to reach: a picture with only the pieces that matter, a permutation puzzle's position, or for tiles ordered, blank-first or snail
    #[arg(long, value_name = "FILE|PICTURE|NAME", allow_hyphen_values = true)]
    pub goal: Option<OsString>,
    /// The encoding of files with no byte-order mark, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

impl Texts {
    pub fn added_to(&self, mut options: Options) -> Result<Options, String> {
        let goal = self.goal.as_deref().map(|goal| file::text(goal, self.encoding));
        options.goal = goal.transpose()?;
        Ok(options)
    }
}

pub fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or("expected a label such as latin1, gbk or utf-16le")
}
