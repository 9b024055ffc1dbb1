//! Puzzles paired with somebody's answers, for grading.

use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use super::lines::{Bytes, Line, Lines};
use super::source::cause;
use super::{Entry, Options, ReadError, Result};

/// Reads JSON Lines, each with a `puzzle` in any format and an `answer` for
/// [`Puzzle::verify`](crate::Puzzle::verify). A `name` or `id` becomes the entry's name.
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
}

impl<R: Read> Submissions<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R, options: Options) -> Self {
        Self { lines: Lines::decoding(input), options, has_answered: false }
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
        let name = record.name.or(record.id).map(text).or(entry.name);
        Ok((Entry { name, line: line.number, ..entry }, text(record.answer)))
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
