//! Pictures as SVG: a position, moves in motion, and sheets for print.
//!
//! ```
//! use fewest::Puzzle;
//! use fewest::draw::{Lettering, Picture};
//!
//! let puzzle: Puzzle = "..B./AAB./..../....".parse()?;
//! let svg = Picture::new(&puzzle).with_title("Warm-up").svg(&Lettering::built_in());
//! assert!(svg.starts_with("<svg") && svg.contains(">Warm-up</text>"));
//! # Ok::<(), fewest::text::ReadError>(())
//! ```
//!
//! For scripts and style sheets, the group of each sliding piece has its label in `data-piece`,
//! that of each permuted piece its `row,column` in `data-cell`, and that of each arrow beside a
//! line its move in `data-move`. A cell is 64 units wide.

mod board;
mod card;
mod cells;
mod figure;
mod film;
mod lettering;
mod markup;
mod palette;
mod sheet;

pub use film::Film;
pub use lettering::Lettering;
pub use sheet::sheet;

use crate::{IllegalMove, Move, Puzzle};
use card::Card;

/// A position, with words above and below it.
#[derive(Clone, Debug)]
pub struct Picture {
    puzzle: Puzzle,
    title: Option<String>,
    caption: Option<String>,
}

impl Picture {
    /// With no words.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), title: None, caption: None }
    }

    /// Puts a line above it.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Puts a line below it.
    #[must_use]
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// A whole SVG document, which may also stand in HTML.
    pub fn svg(&self, lettering: &Lettering) -> String {
        let card = Card::new(self, lettering);
        card.document(&card.still(), lettering)
    }

    /// Sets it in motion. The caption then gives way to each move in turn.
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    pub fn film<'a>(
        &self,
        moves: &[Move],
        lettering: &'a Lettering<'a>,
    ) -> Result<Film<'a>, IllegalMove> {
        Film::new(self, moves, lettering)
    }
}
