//! The project's own format in JSON: an object on each line, or spread over several, or a list of them.

use std::io::Read;

use super::Reading;
use super::document::{Document, MAX_BYTES};
use crate::text::Options;
use crate::text::lines::{Line, Lines};
use crate::text::source::Source;
use crate::text::writer::Sheet;

pub(in crate::text) const MAX_OBJECT_BYTES: usize = MAX_BYTES;

/// What may stand between the objects of a list.
const BETWEEN: [char; 5] = [' ', '\t', ',', '[', ']'];

pub(in crate::text) fn begins(line: &Line) -> bool {
    line.rest().trim_start_matches(BETWEEN).starts_with('{')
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

/// Takes one object's lines. What is not part of it is blanked, so that columns stay true.
pub(in crate::text) fn take_object<R: Read>(lines: &mut Lines<R>) -> Vec<Line> {
    let (mut block, mut nesting, mut bytes) = (Vec::new(), Nesting::default(), 0);
    while let Some(line) = lines.peek(0).filter(|line| block.is_empty() || !begins(line)) {
        let text =
            if block.is_empty() { line.rest().trim_start_matches(BETWEEN) } else { line.rest() };
        let end = nesting.close(text);
        let (own, after) = text.split_at(end.unwrap_or(text.len()));
        let margin = line.offset(own).min(if bytes == 0 { 1 << 12 } else { 0 });
        if bytes <= MAX_BYTES {
            block.push(Line::new(line.number, " ".repeat(margin) + own));
        }
        bytes += own.len() + 1;
        let next = after.trim_start_matches(BETWEEN);
        match Some(line.offset(next)).filter(|_| next.starts_with('{')) {
            Some(offset) => lines.consume(offset),
            None => drop(lines.pop()),
        }
        // An object that opens and has content on one line was meant to close there.
        if end.is_some() || block.len() == 1 && seems_complete(&block[0]) {
            break;
        }
    }
    block
}

fn seems_complete(first: &Line) -> bool {
    !first.text.trim_end().ends_with(['{', '[', ',', ':'])
}

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    let block = take_object(lines);
    let source = Source(block.get(..).filter(|block| !block.is_empty())?);
    Some(source.json::<Document>(MAX_BYTES).and_then(|document| document.read(&source, options)))
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    serde_json::to_string(&Document::new(sheet, true)).unwrap_or_default() + "\n"
}
