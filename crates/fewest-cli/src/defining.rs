//! The flags that set up a permutation puzzle.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest::Puzzle;
use fewest::permute::Definition;
use fewest::text::{Entry, ReadError};

use crate::answer::{Answer, printable};
use crate::input::{Fault, Item, open_file};
use crate::output::Output;

#[derive(clap::Args)]
#[command(next_help_heading = "Permutation puzzles")]
pub struct Defining {
    /// A definition, or one of rotation, loopover:RxC, topspin:N,K, pancake:N, rings:L,I,R,J, cube:2 and cube:3
    #[arg(long, value_name = "FILE|NAME")]
    puzzle: Option<PathBuf>,
    /// The moves to use, such as U,R,F2 [default: all but rotations and duplicates]
    #[arg(long, value_name = "MOVES", requires = "puzzle")]
    generators: Option<String>,
    /// A position, as the moves that make it from the solved one
    #[arg(long, value_name = "TEXT", requires = "puzzle")]
    pub scramble: Option<String>,
    /// A position to reach in place of the solved one
    #[arg(long, value_name = "FILE", requires = "puzzle")]
    goal: Option<PathBuf>,
}

/// A fault in the definition, and the file or flag that has it.
pub struct Refusal(Arc<str>, Fault);

impl Refusal {
    pub fn into_item<T>(self) -> Item<T> {
        Item { origin: self.0, value: Err(self.1) }
    }
}

fn blame<T>(origin: &str, result: Result<T, ReadError>) -> Result<T, Refusal> {
    result.map_err(|error| Refusal(origin.into(), Fault::Text(error)))
}

fn read<T>(path: &Path, read: impl FnOnce(File) -> Result<T, ReadError>) -> Result<T, Refusal> {
    let origin = path.to_string_lossy();
    let file =
        open_file(path).map_err(|message| Refusal(origin.clone().into(), Fault::Other(message)))?;
    blame(&origin, read(file))
}

impl Defining {
    pub fn files(&self) -> impl Iterator<Item = OsString> {
        self.puzzle.iter().chain(&self.goal).map(OsString::from)
    }

    pub fn definition(&self, output: &Output) -> Result<Option<Definition>, Refusal> {
        let Some(path) = &self.puzzle else { return Ok(None) };
        let is_file = path.exists() && !path.is_dir();
        let mut definition = if is_file {
            read(path, Definition::read)?
        } else {
            blame("--puzzle", Definition::built_in(&path.to_string_lossy()))?
        };
        if let Some(list) = &self.generators {
            definition = blame("--generators", definition.with_generators(list))?;
        } else if is_file {
            let used = printable(&definition.generators().collect::<Vec<_>>().join(","));
            output.emit(&Answer {
                notes: format!("note: using the moves {used} (see --generators)\n"),
                ..Answer::default()
            });
        }
        match &self.goal {
            Some(path) => read(path, |file| definition.with_goal(file)).map(Some),
            None => Ok(Some(definition)),
        }
    }
}

pub fn scrambled(definition: &Definition, moves: &str) -> Item<Entry> {
    let position = definition.scrambled(moves).map_err(Fault::Text);
    Item {
        origin: "--scramble".into(),
        value: position.map(|position| Entry::new(Puzzle::Permute(position))),
    }
}
