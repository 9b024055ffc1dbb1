//! Puzzles paired with somebody's answers, for grading.

use std::io::Read;

use serde_json::{Map, Value};

use super::lines::{Ahead, Bytes, Line, Lines};
use super::record::{Record, plain_text};
use super::source::{Source, cause};
use super::{Entry, Options, ReadError, Result, json};
use crate::Puzzle;

/// Room for a reply of 1 MiB, however it is escaped.
const MAX_BYTES: usize = 8 << 20;

const EXPECTED: &str = "expected JSON with `puzzle` and `answer`";

/// Reads JSON objects, one on each line or in a list. Each has a `puzzle` in any format and an
/// `answer` for [`Puzzle::grade`]. The keys of a record, such as `metric`
/// and `goal`, apply to the puzzle. A `name` or `id` becomes the entry's name, and any other fields
/// are its [`extra`](Entry::extra).
pub struct Submissions<R> {
    lines: Lines<Bytes<R>>,
    options: Options,
    has_answered: bool,
    /// The last puzzle is kept, so that the next can share its definition and its tables.
    last: Option<Puzzle>,
}

impl<R: Read> Submissions<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R, options: Options) -> Self {
        let lines = Lines::decoding(input).with_longest_line(MAX_BYTES);
        Self { lines, options, has_answered: false, last: None }
    }
}

fn submission(block: &[Line], options: &Options) -> Result<(Entry, String)> {
    let (source, first) = (Source(block), &block[0]);
    let unexpected = |cause: &str| format!("{EXPECTED}: {cause}");
    let mut fields: Map<String, Value> = source.json(MAX_BYTES).map_err(|error| {
        let message = unexpected(error.message());
        error.with_message(&message)
    })?;
    let record = Record::take_from(&mut fields).map_err(|error| first.fault(cause(&error)))?;
    let missing = |key: &str| first.fault(unexpected(&format!("the field `{key}` is missing")));
    record.position().ok_or_else(|| missing("puzzle"))?;
    let answer = fields.remove("answer").ok_or_else(|| missing("answer"))?;
    let entry = record.read(&source, options)?;
    let id = record.name.is_none().then(|| fields.remove("id")).flatten();
    let name = id.filter(|id| !id.is_null()).as_ref().map(plain_text).or(entry.name.clone());
    let extra = (!fields.is_empty()).then(|| Value::Object(fields).to_string().into());
    let answer = if let Value::String(text) = answer { text } else { plain_text(&answer) };
    Ok((Entry { name, extra, line: first.number, ..entry }, answer))
}

/// The lines of the next object, if there is one.
fn next_object(lines: &mut Ahead) -> Option<Vec<Line>> {
    lines.skip_while(|line| {
        let text = line.rest().trim_start_matches(json::BETWEEN).trim_start();
        text.is_empty() || text.starts_with('#')
    });
    lines.peek(0)?;
    let (block, end) = json::object(lines, MAX_BYTES);
    lines.advance(end);
    Some(block)
}

impl<R: Read> Iterator for Submissions<R> {
    type Item = Result<(Entry, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let Some(block) = next_object(&mut self.lines) else {
            let empty = is_first.then(|| ReadError::on_line(1, "there is no answer in this input"));
            return self.lines.take_failure().or(empty).map(Err);
        };
        let read = submission(&block, &self.options);
        Some(read.inspect(|(entry, _)| self.last = Some(entry.puzzle.clone())))
    }
}
