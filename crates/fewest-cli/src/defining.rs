//! The flags that set up a permutation puzzle.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest::Puzzle;
use fewest::permute::Definition;
use fewest::text::{Entry, Options, ReadError};

use crate::answer::{Fault, printable};
use crate::file;
use crate::flags::Texts;
use crate::output::Output;

/// Something that was read, and the name of the input that it came from.
pub struct Item<T> {
    pub origin: Arc<str>,
    pub value: Result<T, Fault>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Permutation puzzles")]
pub struct Defining {
    /// A definition, or one of rotation, loopover:RxC, topspin:N,K, pancake:N, rings:L,I,R,J, cube:2, cube:3, pyraminx and skewb
    #[arg(long, value_name = "FILE|NAME")]
    puzzle: Option<PathBuf>,
    /// The moves to use, such as U,R,F2 [default: all but rotations, aliases and duplicates]
    #[arg(long, value_name = "MOVES")]
    generators: Option<String>,
    /// Subgroups to find a quick solution through, such as U,D,R2,L2,F2,B2, with ; between two [default: the definition's]
    #[arg(long, value_name = "MOVES")]
    phases: Option<String>,
    /// A position, as the moves that make it from the solved one
    #[arg(long, value_name = "TEXT", requires = "puzzle")]
    pub scramble: Option<String>,
}

/// A fault in the definition, and the file or flag that has it.
pub struct Refusal(pub Arc<str>, pub Fault);

impl Refusal {
    pub fn into_item<T>(self) -> Item<T> {
        Item { origin: self.0, value: Err(self.1) }
    }
}

fn blame<T>(origin: &str, result: Result<T, ReadError>) -> Result<T, Refusal> {
    result.map_err(|error| Refusal(origin.into(), Fault::Text(error)))
}

fn unreadable(message: String) -> Refusal {
    Refusal("".into(), Fault::Other(message))
}

impl Defining {
    pub fn file(&self) -> Option<OsString> {
        self.puzzle.clone().map(OsString::from)
    }

    /// Adds the definition to the options for reading, if there is one.
    pub fn options(
        &self,
        options: Options,
        texts: &Texts,
        output: &Output,
    ) -> Result<Options, Refusal> {
        let mut options = texts.added_to(options).map_err(unreadable)?;
        let Some(path) = &self.puzzle else {
            // Records name their own definitions.
            (options.generators, options.phases) = (self.generators.clone(), self.phases.clone());
            return Ok(options);
        };
        let is_file = path.exists() && !path.is_dir();
        let mut definition = if is_file {
            let input = file::open(path, texts.encoding).map_err(unreadable)?;
            blame(&path.to_string_lossy(), Definition::read(input))?
        } else {
            blame("--puzzle", Definition::built_in(&path.to_string_lossy()))?
        };
        if let Some(list) = &self.generators {
            definition = blame("--generators", definition.with_generators(list))?;
        } else if is_file {
            let used = printable(&definition.generators().collect::<Vec<_>>().join(","));
            output.say(&format!("note: using the moves {used} (see --generators)\n"));
        }
        if let Some(list) = &self.phases {
            definition = blame("--phases", definition.with_phases(list))?;
        }
        if let Some(goal) = options.goal.take() {
            let name = texts.goal.as_deref().filter(|name| Path::new(name).exists());
            let origin = name.map_or("--goal".into(), |name| name.to_string_lossy());
            definition = blame(&origin, definition.with_goal_text(&goal))?;
        }
        options.definition = Some(definition);
        Ok(options)
    }
}

pub fn scrambled(definition: &Definition, moves: &str) -> Item<Entry> {
    let position = definition.scrambled(moves).map_err(Fault::Text);
    Item {
        origin: "--scramble".into(),
        value: position.map(|position| Entry::new(Puzzle::Permute(position))),
    }
}
