//! What a command has to say about one puzzle.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use fewest::text::Entry;
use fewest_front::record;
use serde::Serialize;

use crate::input::Fault;

/// How things went, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// Unsolvable, or rejected by `verify`.
    Negative,
    Limit,
    Invalid,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Invalid => 2,
            Self::Limit => 3,
        }
    }
}

#[derive(Default)]
pub struct Answer {
    /// For standard output.
    pub text: String,
    /// For standard error.
    pub notes: String,
    pub status: Status,
}

impl Answer {
    /// An answer that begins with the reader's notes.
    pub fn about(entry: &Entry, origin: &str) -> Self {
        let mut answer = Self::default();
        entry.notes().iter().for_each(|note| answer.note(entry, origin, note));
        answer
    }

    pub fn invalid(fault: &Fault, origin: &str, json: bool) -> Self {
        let mut answer =
            Self { notes: diagnostic(fault, origin), status: Status::Invalid, ..Self::default() };
        let (message, line, column) = match fault {
            Fault::Text(error) => (error.message(), error.line(), error.column()),
            Fault::Other(message) => (&message[..], 1, 1),
        };
        if json {
            answer.record(&record::invalid(message, line, column));
        }
        answer
    }

    pub fn note(&mut self, entry: &Entry, origin: &str, note: &str) {
        let _ = writeln!(
            self.notes,
            "note: {}:{}: {}",
            printable(origin),
            entry.line(),
            printable(note)
        );
    }

    pub fn record(&mut self, record: &impl Serialize) {
        self.text = record::json(record) + "\n";
    }
}

/// Users' text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "\u{FFFD}")
}

/// "1 move" or "2 moves".
pub fn counted(count: u32, metric: fewest::Metric) -> String {
    let unit = metric.name();
    format!("{count} {}", if count == 1 { unit.trim_end_matches('s') } else { unit })
}

fn diagnostic(fault: &Fault, origin: &str) -> String {
    let origin = printable(origin);
    let (title, excerpt) = match fault {
        Fault::Other(message) => (printable(message), None),
        Fault::Text(error) => (
            format!("{origin}: {}", printable(&error.to_string())),
            Some((error.line(), error.excerpt())),
        ),
    };
    let title = Level::ERROR.primary_title(title);
    let group = match excerpt.filter(|(_, (before, after))| before.len() + after.len() > 0) {
        Some((line, (before, after))) => {
            let (before, after) = (printable(before), printable(after));
            let cell = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
            title.element(
                Snippet::source(before + &after)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(cell)),
            )
        }
        None => annotate_snippets::Group::with_title(title),
    };
    Renderer::styled().render(&[group]) + "\n"
}
