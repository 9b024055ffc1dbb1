//! The flags that set up a permutation puzzle.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use fewest::permute::Definition;
use fewest::text::{Entry, Options, ReadError};
use fewest_front::request::flags::{DefinitionFlags, TextFlags};

use crate::answer::{Fault, printable};
use crate::file;
use crate::output::Output;

/// Something that was read, and the name of the input that it came from.
pub struct Item<T> {
    pub origin: Arc<str>,
    pub value: Result<T, Fault>,
}

#[derive(clap::Args)]
pub struct Defining {
    #[command(flatten)]
    flags: DefinitionFlags,
    /// A position, as the moves that make it from the solved one
    #[arg(long, value_name = "TEXT", requires = "definition")]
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
        self.flags.definition.clone().map(OsString::from)
    }

    /// Adds the goal and any definition to the options for reading.
    pub fn options(
        &self,
        mut options: Options,
        texts: &TextFlags,
        output: &Output,
    ) -> Result<Options, Refusal> {
        let DefinitionFlags { definition, generators, phases } = &self.flags;
        let goal = texts.goal.as_deref().map(|goal| file::text(goal, texts.encoding));
        options.goal = goal.transpose().map_err(unreadable)?;
        let Some(path) = definition else {
            // Records name their own definitions.
            (options.generators, options.phases) = (generators.clone(), phases.clone());
            return Ok(options);
        };
        let is_file = path.exists() && !path.is_dir();
        let mut definition = if is_file {
            let input = file::open(path, texts.encoding).map_err(unreadable)?;
            blame(&path.to_string_lossy(), Definition::read(input))?
        } else {
            blame("--puzzle", Definition::built_in(&path.to_string_lossy()))?
        };
        if let Some(list) = generators {
            definition = blame("--generators", definition.with_generators(list))?;
        } else if is_file {
            let used = printable(&definition.generators().collect::<Vec<_>>().join(","));
            output.say(&format!("note: using the moves {used} (see --generators)\n"));
        }
        if let Some(list) = phases {
            definition = blame("--phases", definition.with_phases(list))?;
        }
        if let Some(goal) = options.goal.take() {
            let name = texts.goal.as_deref().filter(|name| Path::new(name).exists());
            let origin = name.map_or("--goal".into(), |name| name.to_string_lossy());
            definition = blame(&origin, definition.with_goal(&goal))?;
        }
        options.definition = Some(definition);
        Ok(options)
    }
}

/// The position that some moves make, if the options have a definition.
pub fn scrambled(options: &Options, moves: &str) -> Option<Item<Entry>> {
    let value = Entry::scrambled(moves, options)?.map_err(Fault::Text);
    Some(Item { origin: "--scramble".into(), value })
}
