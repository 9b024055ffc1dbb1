//! The options for reading, by the names that the packages give them.

use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use fewest::permute::Definition;
use fewest::slide::{Direction, Finish, Motion};
use fewest::text::{Entry, Format, Options, Reader};
use fewest::{Metric, Puzzle};
use serde::{Deserialize, Serialize};

use crate::{Error, Notes, Portable, Saved};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    format: Option<String>,
    rules: Option<String>,
    target: Option<String>,
    exit: Option<String>,
    finish: Option<String>,
    size: Option<(usize, usize)>,
    empty: Option<String>,
    file_name: Option<String>,
    definition: Option<String>,
    generators: Option<String>,
    goal: Option<String>,
}

/// The texts that make a permutation puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// A built-in name, or the text of a definition.
    definition: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    generators: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
}

/// The value of an option that has one of some names.
pub fn choose<T: Copy>(
    option: &str,
    given: Option<&str>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<Option<T>, Error> {
    let find = |given: &str| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(given)).ok_or_else(
            || {
                let names: Vec<&str> = all.iter().map(|&value| name(value)).collect();
                Error::argument(format!(
                    "{option} is one of {}, but not {given:?}",
                    names.join(", ")
                ))
            },
        )
    };
    given.map(find).transpose()
}

pub(crate) fn metric(given: Option<&str>) -> Result<Option<Metric>, Error> {
    choose("metric", given, Metric::ALL, Metric::name)
}

impl Recipe {
    /// The last is kept, so that positions that arrive one by one share its tables.
    pub fn definition(&self) -> Result<Definition, Error> {
        static LAST: Mutex<Option<(Recipe, Definition)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((recipe, definition)) if recipe == self => Ok(definition.clone()),
            _ => Ok(last.insert((self.clone(), self.follow()?)).1.clone()),
        }
    }

    fn follow(&self) -> Result<Definition, Error> {
        let within = |input| move |error| Error::from(error).within(input);
        let is_text = self.definition.trim().contains(['\n', '\r', '=', '{']);
        let read =
            if is_text { self.definition.parse() } else { Definition::built_in(&self.definition) };
        let mut definition = read.map_err(within("the definition"))?;
        if let Some(list) = &self.generators {
            definition = definition.with_generators(list).map_err(within("the generators"))?;
        }
        match &self.goal {
            Some(goal) => definition.with_goal_text(goal).map_err(within("the goal")),
            None => Ok(definition),
        }
    }
}

/// Options that have been checked.
pub struct Parser {
    options: Options,
    recipe: Option<Arc<Recipe>>,
}

impl Reading {
    pub fn parser(self) -> Result<Parser, Error> {
        let Self { definition, generators, goal, .. } = self;
        if definition.is_none() && generators.is_some() {
            return Err(Error::argument("generators need a definition"));
        }
        let mut options = Options::default();
        (options.goal, options.empty) = (goal.clone(), self.empty);
        let recipe = definition.map(|definition| Arc::new(Recipe { definition, generators, goal }));
        options.format = choose("format", self.format.as_deref(), Format::ALL, Format::name)?;
        options.rules = choose("rules", self.rules.as_deref(), Motion::ALL, Motion::name)?;
        options.exit = choose("exit", self.exit.as_deref(), Direction::ALL, Direction::side)?;
        options.finish = choose("finish", self.finish.as_deref(), Finish::ALL, Finish::name)?;
        (options.target, options.size, options.file_name) =
            (self.target, self.size, self.file_name);
        options.definition = recipe.as_deref().map(Recipe::definition).transpose()?;
        Ok(Parser { options, recipe })
    }
}

impl Parser {
    /// With a definition, no text at all is the solved position.
    pub fn one(&self, text: &str) -> Result<Portable, Error> {
        let entry = match self.options.definition.as_ref().filter(|_| text.trim().is_empty()) {
            Some(definition) => Entry::new(Puzzle::Permute(definition.solved())),
            None => Entry::parse(text, self.options.clone())?,
        };
        Ok(self.hold(&entry))
    }

    pub fn all(self, text: &str) -> impl Iterator<Item = Result<Portable, Error>> {
        Entry::parse_all(text, self.options.clone()).map(move |entry| Ok(self.hold(&entry?)))
    }

    pub fn stream(&self, input: impl Read) -> impl Iterator<Item = Result<Portable, Error>> {
        Reader::new(input, self.options.clone()).map(|entry| Ok(self.hold(&entry?)))
    }

    pub fn restore(&self, bare: Saved) -> Result<Portable, Error> {
        bare.load_with(self.recipe.clone())
    }

    fn hold(&self, entry: &Entry) -> Portable {
        Portable::new(entry.puzzle().clone(), entry.name(), Notes::of(entry), self.recipe.clone())
    }
}
