//! What a command has to say about one puzzle.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use fewest::Outcome;
use fewest::text::{Entry, ReadError};
use fewest_front::host::Limit;
use fewest_front::settings::as_flags;
use fewest_front::{Error, ErrorKind, record};
use serde::Serialize;

pub enum Fault {
    Text(ReadError),
    Other(String),
}

/// Why a search was refused. An internal error is no fault of the input's, and ends the run.
pub fn refusal(error: Error) -> String {
    assert!(error.kind != ErrorKind::Internal, "{}", error.message);
    error.message
}

/// How things went, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// Unsolvable, or rejected by `verify`.
    Negative,
    Limit,
    Invalid,
    /// A fault in this program.
    Internal,
}

impl Status {
    pub fn of<M>(outcome: &Outcome<M>) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Success,
            Outcome::Unsolvable => Self::Negative,
            _ => Self::Limit,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Invalid => 2,
            Self::Limit => 3,
            // `EX_SOFTWARE` in sysexits.h.
            Self::Internal => 70,
        }
    }
}

/// Something to say of a puzzle, which a terminal shows only for the first that it is said of.
pub struct Note {
    pub place: String,
    pub text: String,
}

#[derive(Default)]
pub struct Answer {
    /// For standard output.
    pub text: String,
    /// For standard error.
    pub notes: Vec<Note>,
    /// For standard error, after the notes.
    pub messages: String,
    pub status: Status,
}

impl Answer {
    pub fn noting(entry: &Entry, origin: &str, notes: &[String]) -> Self {
        let mut answer = Self::default();
        notes.iter().for_each(|note| answer.note(entry, origin, note));
        answer
    }

    /// An answer that begins with the reader's notes.
    pub fn about(entry: &Entry, origin: &str) -> Self {
        Self::noting(entry, origin, entry.notes())
    }

    pub fn invalid(fault: &Fault, origin: &str, json: bool) -> Self {
        let mut answer = Self {
            messages: diagnostic(fault, origin),
            status: Status::Invalid,
            ..Self::default()
        };
        if json {
            let error = match fault {
                Fault::Text(error) => error.clone().into(),
                Fault::Other(message) => Error::argument(message),
            };
            answer.record(&record::invalid(&error.respelled(as_flags)));
        }
        answer
    }

    pub fn note(&mut self, entry: &Entry, origin: &str, note: &str) {
        self.notes.push(Note { place: format!("{origin}:{}", entry.line()), text: note.into() });
    }

    /// Names the limit that was reached. It follows the record, which is the same on any machine.
    pub fn reached(&mut self, entry: &Entry, origin: &str, limit: Limit) {
        self.note(entry, origin, &limit.to_string());
    }

    /// Says something of this puzzle alone, however many others it is said of.
    pub fn tell(&mut self, entry: &Entry, origin: &str, message: &str) {
        self.messages +=
            &(printable(&format!("note: {origin}:{}: {message}", entry.line())) + "\n");
    }

    /// Makes a record the text, with the notes so far.
    pub fn record(&mut self, record: &impl Serialize) {
        let notes: Vec<String> = self.notes.iter().map(|note| as_flags(&note.text)).collect();
        self.text = record::json(&record::noted(record, &notes)) + "\n";
    }
}

/// Users' text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "\u{FFFD}")
}

fn diagnostic(fault: &Fault, origin: &str) -> String {
    let (title, error) = match fault {
        Fault::Other(message) => (printable(message), None),
        Fault::Text(error) => (printable(&format!("{origin}: {error}")), Some(error)),
    };
    let places = error.into_iter().flat_map(|error| error.related().into_iter().chain([error]));
    let snippets = places.filter(|place| place.excerpt() != ("", "")).map(|place| {
        let (before, after) = (printable(place.excerpt().0), printable(place.excerpt().1));
        let cell = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
        let mark = AnnotationKind::Primary.span(cell);
        Snippet::source(before + &after).line_start(place.line()).annotation(mark)
    });
    let group = Group::with_title(Level::ERROR.primary_title(title)).elements(snippets);
    Renderer::styled().render(&[group]) + "\n"
}
