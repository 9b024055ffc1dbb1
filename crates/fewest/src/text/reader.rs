//! A stream of puzzles from a stream of bytes.

use std::io::Read;
use std::str::FromStr;

use super::detect::{self, Next};
use super::formats::{
    csv, exit_grid, gnome, grid, huarong, jams, json, line, numbers, rotation, toml,
};
use super::kind::Kind;
use super::lines::{Line, Lines};
use super::tokens::DELIMITERS;
use super::{Entry, Format, Options, ReadError};
use crate::Puzzle;

/// Reads puzzles one after another, in constant memory, detecting the format of each.
///
/// A bad puzzle gives an error, and reading goes on after it. Input with no puzzle gives one error.
pub struct Reader<R> {
    lines: Lines<R>,
    options: Options,
    /// The format of the last puzzle, until a blank line.
    run: Option<Format>,
    rotation: rotation::Stream,
    has_answered: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R, options: Options) -> Self {
        let (lines, rotation) = (Lines::new(input), rotation::Stream::default());
        Self { lines, options, run: None, rotation, has_answered: false }
    }

    fn read(&mut self, format: Format) -> Option<Result<Entry, ReadError>> {
        let Self { lines, options, rotation, .. } = self;
        let number = lines.peek(0)?.number;
        let entry = match format {
            Format::Line => line::read(&lines.pop()?, options),
            Format::Grid => grid::read(lines, options)?,
            Format::ExitGrid => exit_grid::read(lines, options)?,
            Format::Numbers => numbers::read(lines, options)?,
            Format::Csv => csv::read(lines, options)?,
            Format::Jams => jams::read(lines, options)?,
            Format::Gnome => gnome::read(lines)?,
            Format::Huarong => huarong::read(&lines.pop()?),
            Format::Toml => toml::read(lines, options)?,
            Format::Json => json::read(lines, options)?,
            Format::Rotation => rotation.read(lines)?,
        };
        Some(entry.map(|entry| Entry { line: number, ..entry }))
    }

    /// The next puzzle, or else the last line that was taken for a title.
    fn find(&mut self) -> Result<Result<Entry, ReadError>, Option<Line>> {
        if let Some(definition) = &self.options.definition {
            return super::permute::read_position(&mut self.lines, definition).ok_or(None);
        }
        let mut title: Option<Line> = None;
        while !self.rotation.has_ended() {
            let next =
                if self.run == Some(Format::Rotation) && self.rotation.goes_on(&mut self.lines) {
                    Some(Next::Puzzle(Format::Rotation))
                } else {
                    detect::next(&mut self.lines, &self.options, self.run)
                };
            match next {
                None => break,
                Some(Next::Title) => (title, self.run) = (self.lines.pop(), None),
                Some(Next::Nothing) => {
                    if self.lines.pop().is_some_and(|line| Kind::of(&line) == Kind::Blank) {
                        self.run = self.run.filter(|&run| run == Format::Rotation);
                    }
                }
                Some(Next::Puzzle(format)) => {
                    self.run = Some(format);
                    let name = title.as_ref().map(name);
                    if let Some(entry) = self.read(format) {
                        return Ok(entry.map(|entry| Entry { name: entry.name.or(name), ..entry }));
                    }
                }
            }
        }
        Err(title)
    }
}

fn name(title: &Line) -> String {
    let text = title.text.trim_matches(|character: char| {
        character.is_whitespace() || DELIMITERS.contains(&character)
    });
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    unquoted.unwrap_or(text).trim_end_matches(':').to_owned()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.find();
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        // A puzzle that ran into a failure may have been cut short, so it cannot be trusted.
        if let Some(failure) = self.lines.take_failure() {
            return Some(Err(failure));
        }
        const EMPTY: &str = "there is no puzzle in this input";
        match found {
            Ok(entry) => Some(entry),
            Err(Some(title)) if is_first => Some(Err(title.fault(EMPTY))),
            Err(_) => is_first.then(|| Err(ReadError::on_line(1, EMPTY))),
        }
    }
}

impl Entry {
    /// Reads the one puzzle in `text`.
    ///
    /// # Errors
    ///
    /// If the text is not a valid puzzle, or holds more than one.
    pub fn parse(text: &str, options: Options) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), options);
        let entry =
            reader.next().unwrap_or_else(|| Err(ReadError::on_line(1, "there is no puzzle")))?;
        match reader.next().transpose()? {
            None => Ok(entry),
            Some(second) => Err(ReadError::on_line(
                second.line,
                "a second puzzle begins here, but one is expected",
            )),
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Entry::parse(text, Options::default()).map(|entry| entry.puzzle)
    }
}
