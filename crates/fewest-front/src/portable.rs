//! A puzzle that can be sent to another process, or stored.

use std::any::Any;
use std::sync::{Arc, Mutex};

use fewest::permute::Recipe;
use fewest::text::{Entry, Format, Options};
use fewest::{Metric, Puzzle, front};
use serde::{Deserialize, Serialize};

use crate::request::choose;
use crate::spelling::plain_position;
use crate::{Error, Notes};

const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct Portable {
    puzzle: Puzzle,
    name: Option<Arc<str>>,
    notes: Notes,
    /// The metric to count in unless a call asks for another.
    metric: Metric,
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
    pub(crate) permutation: Option<Recipe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Notes>,
}

/// A text that reads back with the same labels and the same metric, given any recipe.
fn exact_text(puzzle: &Puzzle, metric: Metric) -> Result<String, Error> {
    let is_line_enough = front::recipe(puzzle).is_some() || front::is_line_whole(puzzle);
    if is_line_enough && metric == puzzle.usual_metric() {
        return Ok(puzzle.to_string());
    }
    let record = Entry::new(puzzle.clone()).with_metric(metric).write(Format::Json, None);
    Ok(record.map_err(Error::argument)?.text().trim_end().into())
}

impl Portable {
    fn new(puzzle: Puzzle, name: Option<&str>, notes: Notes, metric: Metric) -> Self {
        // Tables live as long as some puzzle that uses them, and a caller's may come one by one.
        static LAST: Mutex<Option<Arc<dyn Any + Send + Sync>>> = Mutex::new(None);
        if let Ok(mut last) = LAST.try_lock() {
            *last = front::tables(&puzzle);
        }
        let metric = puzzle.counted_in(metric);
        Self { puzzle, name: name.map(Arc::from), notes, metric, detour: None }
    }

    pub fn of(entry: &Entry) -> Self {
        Self::new(entry.puzzle().clone(), entry.name(), Notes::of(entry), entry.metric())
    }

    /// A position with no name, of the same puzzle as `model` if that is given.
    pub fn like(model: Option<&Self>, puzzle: &Puzzle, metric: Metric) -> Self {
        let notes = model.map(|model| model.notes.after_a_move()).unwrap_or_default();
        Self::new(puzzle.clone(), None, notes, metric)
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

    /// The metric to count in unless a call asks for another.
    pub fn own_metric(&self) -> Metric {
        self.metric
    }

    /// The metric that is asked for, or else the puzzle's own.
    pub fn metric(&self, asked: Option<Metric>) -> Result<Metric, Error> {
        match asked.and_then(|metric| front::refuse_metric(&self.puzzle, metric)) {
            Some(reason) => Err(Error::argument(reason)),
            None => Ok(self.puzzle.counted_in(asked.unwrap_or(self.metric))),
        }
    }

    /// Likewise, for a metric that is asked for by name.
    pub fn metric_named(&self, name: Option<&str>) -> Result<Metric, Error> {
        self.metric(name.map(choose).transpose()?)
    }

    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        let mut next = Self { notes: self.notes.after_a_move(), ..self.clone() };
        let played = next.puzzle.play_text(moves)?;
        let (from, earlier) = self.sayable();
        next.detour = (!front::can_be_written(&next.puzzle)).then(|| {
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
        let entry = Entry::new(self.puzzle.clone()).with_metric(self.metric);
        // A record leaves out the pieces that have gone, and says what is left of the puzzle.
        if self.detour.is_some() && entry.write(Format::Json, None).is_err() {
            return Err(Error::argument(
                "no format can say a target that is off the board, or on a gate in its goal",
            ));
        }
        if let Some(format) = format {
            let written = entry.with_name(self.name()).write(format, None);
            return Ok(written.map_err(Error::argument)?.text().into());
        }
        let line = entry.write(Format::Line, None).ok().filter(|line| line.renamed().is_empty());
        let text = match line.map(|line| line.text().into()).or_else(|| plain_position(&entry)) {
            Some(line) => line,
            None => entry.write(Format::Json, None).map_err(Error::argument)?.text().into(),
        };
        Ok(text.trim_end().into())
    }

    pub fn save(&self) -> Result<Saved, Error> {
        let (puzzle, moves) = self.sayable();
        Ok(Saved {
            format: VERSION,
            text: exact_text(puzzle, self.metric)?,
            name: self.name().map(str::to_owned),
            permutation: front::recipe(puzzle).cloned(),
            moves: moves.map(str::to_owned),
            notes: Some(self.notes.clone()).filter(|notes| *notes != Notes::default()),
        })
    }
}

impl Saved {
    pub fn load(self) -> Result<Portable, Error> {
        if self.format != VERSION {
            return Err(Error::argument("this puzzle was saved by a later release"));
        }
        let mut options = Options::default();
        options.definition = self.permutation.as_ref().map(Recipe::follow).transpose()?;
        let entry = Entry::parse(&self.text, options)?;
        let (puzzle, metric) = (entry.puzzle().clone(), entry.metric());
        let start =
            Portable::new(puzzle, self.name.as_deref(), self.notes.unwrap_or_default(), metric);
        match self.moves {
            Some(moves) => start.after(&moves),
            None => Ok(start),
        }
    }
}
