//! What there is to draw.

use crate::Puzzle;

/// A position, with words above and below it.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: Option<String>,
    pub(crate) caption: Option<String>,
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
}
