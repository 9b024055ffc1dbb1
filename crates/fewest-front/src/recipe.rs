//! A definition as the texts that it was read from.

use std::sync::{Mutex, PoisonError};

use fewest::permute::Definition;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The texts that make a permutation puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// A built-in name, or the text of a definition.
    pub definition: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generators: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phases: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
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
        if let Some(list) = &self.phases {
            definition = definition.with_phases(list).map_err(within("the phases"))?;
        }
        match &self.goal {
            Some(goal) => definition.with_goal_text(goal).map_err(within("the goal")),
            None => Ok(definition),
        }
    }
}
