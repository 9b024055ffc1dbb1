//! From a package's text to puzzles.

use std::io::Read;

use fewest::front;
use fewest::permute::{Definition, Recipe};
use fewest::text::{Entry, Options, Reader};

use crate::request::{Request, Texts};
use crate::{Error, Portable, Saved};

pub struct Parser {
    options: Options,
}

impl Parser {
    pub fn new(request: &Request) -> Result<Self, Error> {
        let Texts { file_name, definition, generators, phases, goal } = request.texts.clone();
        let mut options = request.reading.options();
        options.file_name = file_name;
        match definition.as_deref().map(Recipe::new) {
            Some(mut recipe) => {
                (recipe.generators, recipe.phases, recipe.goal) = (generators, phases, goal);
                options.definition = Some(recipe.follow()?);
            }
            None => (options.generators, options.phases, options.goal) = (generators, phases, goal),
        }
        Ok(Self { options })
    }

    /// For other positions of the same puzzle as a model.
    pub fn like(model: Option<&Portable>) -> Result<Self, Error> {
        let recipe = model.and_then(|model| front::recipe(model.puzzle()));
        let mut options = Options::default();
        options.definition = recipe.map(Recipe::follow).transpose()?;
        Ok(Self { options })
    }

    /// With a definition, no text at all is the solved position.
    pub fn one(&self, text: &str) -> Result<Portable, Error> {
        let solved = text.trim().is_empty().then(|| Entry::scrambled("", &self.options)).flatten();
        let entry = solved.unwrap_or_else(|| Entry::parse(text, self.options.clone()))?;
        Ok(Portable::of(&entry))
    }

    pub fn all(self, text: &str) -> impl Iterator<Item = Result<Portable, Error>> {
        Entry::parse_all(text, self.options).map(|entry| Ok(Portable::of(&entry?)))
    }

    pub fn stream(&self, input: impl Read) -> impl Iterator<Item = Result<Portable, Error>> {
        Reader::new(input, self.options.clone()).map(|entry| Ok(Portable::of(&entry?)))
    }

    fn recipe(&self) -> Option<&Recipe> {
        self.options.definition.as_ref().and_then(Definition::recipe)
    }

    /// Saves a puzzle without its recipe, if that is this parser's.
    pub fn save(&self, puzzle: &Portable) -> Result<Saved, Error> {
        let mut saved = puzzle.save()?;
        saved.permutation.take_if(|recipe| self.recipe() == Some(recipe));
        Ok(saved)
    }

    /// Loads what [`save`](Self::save) gave.
    pub fn load(&self, mut saved: Saved) -> Result<Portable, Error> {
        saved.permutation = saved.permutation.or_else(|| self.recipe().cloned());
        saved.load()
    }
}
