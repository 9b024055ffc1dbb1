//! The project's own format in JSON: an object on each line, or spread over several, or a list of them.

use super::document::{Document, MAX_BYTES};
use super::{Reading, rotation};
use crate::Puzzle;
use crate::text::level::Level;
use crate::text::lines::{Ahead, End, Line};
use crate::text::sheet::Sheet;
use crate::text::source::Source;
use crate::text::{Entry, Options, Result};

pub(in crate::text) const MAX_OBJECT_BYTES: usize = MAX_BYTES;

/// What may stand between the objects of a list.
const BETWEEN: [char; 5] = [' ', '\t', ',', '[', ']'];

pub(in crate::text) fn begins(line: &Line) -> bool {
    line.rest().trim_start_matches(BETWEEN).starts_with('{')
}

pub(in crate::text) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    lines.peek(0).is_some_and(begins)
}

/// Follows the nesting of braces outside strings.
#[derive(Default)]
struct Nesting {
    depth: usize,
}

impl Nesting {
    /// The length of `text` up to the brace that closes the first, if that is in it.
    fn close(&mut self, text: &str) -> Option<usize> {
        let (mut in_string, mut escaped) = (false, false);
        text.bytes()
            .position(|byte| {
                match byte {
                    _ if std::mem::take(&mut escaped) => {}
                    b'\\' => escaped = in_string,
                    b'"' => in_string ^= true,
                    b'{' if !in_string => self.depth += 1,
                    b'}' if !in_string => {
                        self.depth = self.depth.saturating_sub(1);
                        return self.depth == 0;
                    }
                    _ => {}
                }
                false
            })
            .map(|at| at + 1)
    }
}

/// One object's lines. What is not part of it is blanked, so that columns stay true.
pub(in crate::text) fn object(lines: &mut Ahead) -> (Vec<Line>, End) {
    let (mut block, mut nesting, mut bytes) = (Vec::new(), Nesting::default(), 0);
    while let Some(line) = lines.peek(block.len()).filter(|line| block.is_empty() || !begins(line))
    {
        if bytes > MAX_BYTES {
            return (block, End::Unknown);
        }
        let text =
            if block.is_empty() { line.rest().trim_start_matches(BETWEEN) } else { line.rest() };
        let end = nesting.close(text);
        let (own, after) = text.split_at(end.unwrap_or(text.len()));
        let margin = line.offset(own).min(if bytes == 0 { 1 << 12 } else { 0 });
        block.push(Line::new(line.number, " ".repeat(margin) + own));
        bytes += own.len() + 1;
        let next = after.trim_start_matches(BETWEEN);
        if !next.is_empty() {
            let end = End::Within(block.len() - 1, line.offset(next));
            return (block, end);
        }
        // An object that opens and has content on one line was meant to close there.
        if end.is_some() || block.len() == 1 && seems_complete(&block[0]) {
            break;
        }
    }
    let end = End::After(block.len());
    (block, end)
}

fn seems_complete(first: &Line) -> bool {
    !first.text.trim_end().ends_with(['{', '[', ',', ':'])
}

pub(in crate::text) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let (block, end) = object(lines);
    let source = Source(&block);
    let entry = match Level::find(&source, MAX_BYTES) {
        Some(level) => level.and_then(|level| {
            let (note, mut entry) = (level.note(), read_level(level, &source, options)?);
            note.into_iter().for_each(|note| entry.notes.say(note));
            Ok(entry)
        }),
        None => source.json::<Document>(MAX_BYTES).and_then(|own| own.read(&source, options)),
    };
    Reading { entry, end }
}

fn read_level(level: Level, source: &Source, options: &Options) -> Result<Entry> {
    match rotation::plain_case(&level.board) {
        Some(position) => Ok(Entry { name: level.name, ..Entry::new(Puzzle::Rotation(position)) }),
        None if level.is_sliding() => Document::read_level(level, source, options),
        None => {
            let message = "a sliding level has an `exit` or a `goal`, and any other needs the \
                           setting `definition` that it was made with";
            Err(source.fault("board", message.into()))
        }
    }
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    serde_json::to_string(&Document::new(sheet, true)).unwrap_or_default() + "\n"
}
