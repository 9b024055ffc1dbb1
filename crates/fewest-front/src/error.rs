//! A failure as a program that calls a package sees it.

use fewest::IllegalMove;
use fewest::levels::LevelError;
use fewest::text::ReadError;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ErrorKind {
    Text { line: usize, column: usize },
    Move,
    Argument,
    Limit,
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

    /// The library's advice names flags, which in a package are options of the same names.
    pub fn with_options_for_flags(self) -> Self {
        let with_values =
            [("rules", "blocks"), ("finish", "out"), ("finish", "edge")].map(|(name, value)| {
                (format!(" --{name} {value}"), format!(" the option {name}=\"{value}\""))
            });
        let bare = ["exit", "target", "size"]
            .map(|name| (format!(" --{name}"), format!(" the option {name}")));
        let rename =
            |message: String, (flag, option): (String, String)| message.replace(&flag, &option);
        Self { message: with_values.into_iter().chain(bare).fold(self.message, rename), ..self }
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
        Self::new(ErrorKind::Text { line: error.line(), column: error.column() }, error.message())
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Self {
        Self::new(ErrorKind::Move, &error.to_string())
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
