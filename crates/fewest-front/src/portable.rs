//! A puzzle that can be sent to another process, or stored.

use std::sync::{Arc, Mutex};

use fewest::slide::{Motion, Tile};
use fewest::text::{self, Entry, Format, Options};
use fewest::{Metric, Puzzle};
use serde::{Deserialize, Serialize};

use crate::recipe::Recipe;
use crate::request::choose;
use crate::{Error, Notes};

const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct Portable {
    puzzle: Puzzle,
    name: Option<Arc<str>>,
    notes: Notes,
    pub(crate) recipe: Option<Arc<Recipe>>,
    /// A position that no format can say is kept as the last that one could, and the moves since.
    detour: Option<Arc<(Puzzle, String)>>,
}

/// Pickles and JavaScript's puzzles hold this, so every later release must read it.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permutation: Option<Recipe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Notes>,
}

/// Whether a position that came from a sayable one is partly off the board, or covers a gate that
/// the goal's picture covers too.
fn is_unsayable(puzzle: &Puzzle, from: &Puzzle) -> bool {
    let (Puzzle::Slide(board), Puzzle::Slide(from)) = (puzzle, from) else { return false };
    let targets = board.pieces().iter().enumerate().filter(|&(at, _)| board.is_target(at));
    targets.flat_map(|(_, piece)| piece.covers()).any(|(row, column)| {
        let (row, column) = (row as usize, column as usize);
        match from.tile(row, column) {
            // Beyond the board all is wall.
            Tile::Wall => true,
            Tile::Gate => board.goal_tile(row, column) != Some(Tile::Gate),
            _ => false,
        }
    })
}

fn exact_text(puzzle: &Puzzle) -> Result<String, Error> {
    let format = match puzzle {
        Puzzle::Permute(position) => return Ok(position.to_string()),
        Puzzle::Rotation(_) => Format::Rotation,
        _ => Format::Json,
    };
    Ok(text::write(puzzle, None, format, None).map_err(Error::argument)?.text().trim_end().into())
}

impl Portable {
    pub(crate) fn new(
        puzzle: Puzzle,
        name: Option<&str>,
        notes: Notes,
        recipe: Option<Arc<Recipe>>,
    ) -> Self {
        // Tiles share their tables while any is alive, and a caller's may come one by one.
        static LAST_TILES: Mutex<Option<Puzzle>> = Mutex::new(None);
        if let Ok(mut last) = LAST_TILES.try_lock() {
            *last = matches!(&puzzle, Puzzle::Slide(board) if board.motion() == Motion::Tiles)
                .then(|| puzzle.clone());
        }
        Self { puzzle, name: name.map(Arc::from), notes, recipe, detour: None }
    }

    /// A position with no name, of the same puzzle as `model` if that is given.
    pub fn like(model: Option<&Self>, puzzle: &Puzzle) -> Self {
        let notes = model.map(|model| model.notes.after_a_move()).unwrap_or_default();
        Self::new(puzzle.clone(), None, notes, model.and_then(|model| model.recipe.clone()))
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The metric of this name, or else the puzzle's usual one.
    pub fn metric(&self, name: Option<&str>) -> Result<Metric, Error> {
        Ok(self.puzzle.counted_in(name.map_or(Ok(self.puzzle.usual_metric()), choose)?))
    }

    pub fn family(&self) -> &'static str {
        match &self.puzzle {
            Puzzle::Slide(board) => board.motion().name(),
            Puzzle::Rotation(_) => "rotation",
            _ => "permutation",
        }
    }

    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        let mut next = Self { notes: self.notes.after_a_move(), ..self.clone() };
        let played = next.puzzle.play_text(moves)?;
        let (from, earlier) = self.sayable();
        next.detour = is_unsayable(&next.puzzle, from).then(|| {
            let since = played.iter().map(|played| format!("{played} "));
            Arc::new((from.clone(), earlier.map(str::to_owned).into_iter().chain(since).collect()))
        });
        Ok(next)
    }

    fn sayable(&self) -> (&Puzzle, Option<&str>) {
        self.detour.as_deref().map_or((&self.puzzle, None), |(from, moves)| (from, Some(moves)))
    }

    /// In a format, or else as a line that reads back with the same labels.
    pub fn text(&self, format: Option<Format>) -> Result<String, Error> {
        if self.detour.is_some() {
            return Err(Error::argument(
                "no format can say a target that is partly off the board, or on a gate in its goal",
            ));
        }
        let written = text::write(
            &self.puzzle,
            format.and(self.name()),
            format.unwrap_or(Format::Line),
            None,
        );
        match written {
            Ok(written) if format.is_some() => Ok(written.text().into()),
            Err(error) if format.is_some() => Err(Error::argument(error)),
            Ok(line) if line.renamed().is_empty() => Ok(line.text().trim_end().into()),
            _ => exact_text(&self.puzzle),
        }
    }

    pub fn save(&self) -> Result<Saved, Error> {
        Ok(Saved { permutation: self.recipe.as_deref().cloned(), ..self.save_bare()? })
    }

    /// Without its definition, for a [`Parser`](crate::Parser) that has that.
    pub fn save_bare(&self) -> Result<Saved, Error> {
        let (puzzle, moves) = self.sayable();
        Ok(Saved {
            format: VERSION,
            text: exact_text(puzzle)?,
            name: self.name().map(str::to_owned),
            permutation: None,
            moves: moves.map(str::to_owned),
            notes: Some(self.notes.clone()).filter(|notes| *notes != Notes::default()),
        })
    }
}

impl Saved {
    pub fn load(mut self) -> Result<Portable, Error> {
        let recipe = self.permutation.take().map(Arc::new);
        self.load_with(recipe)
    }

    pub(crate) fn load_with(self, recipe: Option<Arc<Recipe>>) -> Result<Portable, Error> {
        if self.format != VERSION {
            return Err(Error::argument("this puzzle was saved by a later release"));
        }
        let mut options = Options::default();
        options.definition = recipe.as_deref().map(Recipe::definition).transpose()?;
        let puzzle = Entry::parse(&self.text, options)?.puzzle().clone();
        let start =
            Portable::new(puzzle, self.name.as_deref(), self.notes.unwrap_or_default(), recipe);
        match self.moves {
            Some(moves) => start.after(&moves),
            None => Ok(start),
        }
    }
}
