//! From a package's text to puzzles.

use std::io::Read;
use std::sync::Arc;

use fewest::Puzzle;
use fewest::text::{Entry, Options, Reader};

use crate::recipe::Recipe;
use crate::request::{Request, Texts};
use crate::{Error, Notes, Portable, Saved};

pub struct Parser {
    options: Options,
    recipe: Option<Arc<Recipe>>,
}

impl Parser {
    pub fn new(request: &Request) -> Result<Self, Error> {
        let Texts { file_name, definition, generators, phases, goal } = request.texts.clone();
        if definition.is_none() && generators.is_some() {
            return Err(Error::argument("generators need a definition"));
        } else if definition.is_none() && phases.is_some() {
            return Err(Error::argument("phases need a definition"));
        }
        let mut options = request.reading.options();
        (options.goal, options.file_name) = (goal.clone(), file_name);
        let recipe =
            definition.map(|definition| Arc::new(Recipe { definition, generators, phases, goal }));
        options.definition = recipe.as_deref().map(Recipe::definition).transpose()?;
        Ok(Self { options, recipe })
    }

    /// For other positions of the same puzzle as a model.
    pub fn like(model: Option<&Portable>) -> Result<Self, Error> {
        let (mut options, recipe) = (Options::default(), model.and_then(|own| own.recipe.clone()));
        options.definition = recipe.as_deref().map(Recipe::definition).transpose()?;
        Ok(Self { options, recipe })
    }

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
