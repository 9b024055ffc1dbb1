//! A failure as a program that calls a package sees it.

use fewest::levels::LevelError;
use fewest::text::ReadError;
use fewest::{IllegalMove, SearchError};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn of(error: &ReadError) -> Self {
        Self { line: error.line(), column: error.column() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ErrorKind {
    Text {
        line: usize,
        column: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        related: Option<Place>,
    },
    Move,
    Argument,
    Limit,
    Internal,
}

#[derive(Clone, Debug, Serialize)]
pub struct Error {
    #[serde(flatten)]
    pub kind: ErrorKind,
    pub message: String,
}

impl Error {
    pub fn new(kind: ErrorKind, message: &str) -> Self {
        Self { kind, message: message.into() }
    }

    /// See [`settings`](crate::settings).
    pub fn respelled(self, spell: fn(&str) -> String) -> Self {
        Self { message: spell(&self.message), ..self }
    }

    pub fn argument(message: impl ToString) -> Self {
        Self { kind: ErrorKind::Argument, message: message.to_string() }
    }

    /// Says which of several inputs has the fault.
    pub fn within(self, input: &str) -> Self {
        Self { message: format!("in {input}: {}", self.message), ..self }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let (Place { line, column }, related) = (Place::of(&error), error.related().map(Place::of));
        Self::new(ErrorKind::Text { line, column, related }, error.message())
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Self {
        Self::new(ErrorKind::Move, &error.to_string())
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        let kind = match error {
            SearchError::Refused(_) => ErrorKind::Argument,
            SearchError::Illegal(_) => ErrorKind::Move,
            _ => ErrorKind::Internal,
        };
        Self::new(kind, &error.to_string())
    }
}

impl From<LevelError> for Error {
    fn from(error: LevelError) -> Self {
        let is_refused = matches!(error, LevelError::Refused(_));
        Self::new(
            if is_refused { ErrorKind::Argument } else { ErrorKind::Limit },
            &error.to_string(),
        )
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        // The place is in JSON that the caller never saw.
        let text = error.to_string();
        Self::argument(text.rsplit_once(" at line ").map_or(&text[..], |(cause, _)| cause))
    }
}
