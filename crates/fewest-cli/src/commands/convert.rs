//! `fewest convert`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use fewest::text::{self, Entry, Format, Reader};
use fewest_front::request::{Reading, values};

use crate::answer::{Answer, Fault, Status};
use crate::defining::Item;
use crate::flags::Texts;
use crate::output::Output;
use crate::{file, input};

#[derive(clap::Args)]
pub struct Convert {
    /// Files, boards typed in place, or - for standard input [default: -]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of::<Format>(), ignore_case = true)]
    to: Format,
    /// Write the puzzles to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    texts: Texts,
}

impl Convert {
    pub fn run(&self) -> Result<Status, String> {
        let (options, texts) = (self.texts.added_to(self.reading.options())?, &self.texts);
        let files =
            [file::or_standard_input(&self.inputs), Vec::from_iter(texts.goal.clone())].concat();
        let output = Output::open(self.output.as_deref(), &files)?;
        for Item { origin, value } in
            input::items(&self.inputs, options, texts.encoding, &output, Reader::new)
        {
            let answer = value.and_then(|entry| self.answer(&entry, &origin));
            output.emit(&answer.unwrap_or_else(|fault| Answer::invalid(&fault, &origin, false)));
        }
        Ok(output.finish())
    }

    fn answer(&self, entry: &Entry, origin: &str) -> Result<Answer, Fault> {
        let file_name =
            self.output.as_deref().and_then(Path::file_name).and_then(|name| name.to_str());
        let written = text::write(entry.puzzle(), entry.name(), self.to, file_name)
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
