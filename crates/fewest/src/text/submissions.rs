//! Puzzles paired with somebody's answers, for grading.

use std::io::Read;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::lines::{Bytes, Line, Lines};
use super::source::cause;
use super::{Entry, Options, ReadError, Result};

/// Room for a reply of 1 MiB, however it is escaped.
const MAX_LINE: usize = 8 << 20;

/// Reads JSON Lines, each with a `puzzle` in any format and an `answer` for
/// [`Puzzle::verify`](crate::Puzzle::verify). A `name` or `id` becomes the entry's name, and any
/// other fields are its [`extra`](Entry::extra).
pub struct Submissions<R> {
    lines: Lines<Bytes<R>>,
    options: Options,
    has_answered: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `puzzle` and `answer`")]
struct Record {
    puzzle: Value,
    answer: Value,
    name: Option<Value>,
    id: Option<Value>,
    #[serde(flatten)]
    extra: Map<String, Value>,
}

impl<R: Read> Submissions<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R, options: Options) -> Self {
        Self {
            lines: Lines::decoding(input).with_longest_line(MAX_LINE),
            options,
            has_answered: false,
        }
    }

    fn parse(&self, line: &Line) -> Result<(Entry, String)> {
        let record: Record = serde_json::from_str(&line.text).map_err(|error| {
            let message = format!("expected JSON with `puzzle` and `answer`: {}", cause(&error));
            ReadError::at(line.number, &line.text, error.column().saturating_sub(1), message)
        })?;
        let drawn = match record.puzzle {
            Value::Array(rows) => rows.into_iter().map(|row| text(row) + "\n").collect(),
            other => text(other),
        };
        let entry = Entry::parse(&drawn, self.options.clone()).map_err(|error| {
            let key = line.text.find("\"puzzle\"").unwrap_or(0);
            ReadError::at(line.number, &line.text, key, format!("in the puzzle, at {error}"))
        })?;
        let mut extra = record.extra;
        extra.extend(record.name.as_ref().and(record.id.clone()).map(|id| ("id".into(), id)));
        let extra = (!extra.is_empty()).then(|| Value::Object(extra).to_string().into());
        let name = record.name.or(record.id).map(text).or(entry.name);
        Ok((Entry { name, extra, line: line.number, ..entry }, text(record.answer)))
    }
}

fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl<R: Read> Iterator for Submissions<R> {
    type Item = Result<(Entry, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        self.lines.skip_while(|line| line.code().trim().is_empty());
        let Some(line) = self.lines.pop() else {
            let empty = is_first.then(|| ReadError::on_line(1, "there is no answer in this input"));
            return self.lines.take_failure().or(empty).map(Err);
        };
        Some(self.parse(&line))
    }
}
