//! The Rotation Game's cases: 24 symbols each, until a lone `0`.

use std::io::Read;

use super::Reading;
use crate::Puzzle;
use crate::rotation::Position;
use crate::text::error::quote;
use crate::text::kind::Kind;
use crate::text::lines::{Line, Lines};
use crate::text::tokens::{characters, digits, words};
use crate::text::{Entry, ReadError};

const CELLS: usize = 24;

/// The symbols on a line. They need no spaces between them, and may have the picture's letters around.
fn symbols(line: &Line) -> impl Iterator<Item = &str> {
    let is_letter = |word: &&str| matches!(word.as_bytes(), [b'A'..=b'H']);
    words(line.code()).filter(move |word| !is_letter(word)).flat_map(|word| {
        let whole = digits(word).filter(|_| word.contains('.')).unwrap_or(word);
        let is_run = whole.bytes().all(|byte| matches!(byte, b'1'..=b'3'))
            && matches!(whole.len(), 7 | 13..);
        characters(if is_run { whole } else { "" }).chain((!is_run).then_some(whole))
    })
}

fn is_symbol(word: &str) -> bool {
    matches!(word, "1" | "2" | "3")
}

/// A grid of more than a few numbers cannot do without a 0 or a 4.
pub(in crate::text) fn begins<R: Read>(lines: &mut Lines<R>) -> bool {
    let (mut found, mut at) = (0, 0);
    while let Some(line) = lines.peek(at) {
        let mut words = symbols(line).take(CELLS - found);
        let all_symbols = words.all(|word| {
            found += usize::from(is_symbol(word));
            is_symbol(word)
        });
        if !all_symbols || found == CELLS {
            break;
        }
        at += 1;
    }
    let small_numbers =
        |line: &Line| symbols(line).filter(|word| is_symbol(word)).take(CELLS + 1).count();
    let is_mistyped = lines
        .peek(0)
        .is_some_and(|line| small_numbers(line) == CELLS - 1 && symbols(line).nth(CELLS).is_none());
    found > CELLS / 2 || is_mistyped
}

/// A line of exactly one case with single separators, as nearly all are.
#[inline]
fn plain_case(line: &Line) -> Option<Position> {
    let (pairs, last) = line.code().trim_ascii().as_bytes().as_chunks::<2>();
    let (pairs, &[last]) = (<&[[u8; 2]; CELLS - 1]>::try_from(pairs).ok()?, last) else {
        return None;
    };
    let spaced = pairs.iter().fold(true, |spaced, pair| spaced & (pair[1] == b' '));
    let symbol = |at: usize| pairs.get(at).map_or(last, |pair| pair[0]).wrapping_sub(b'0');
    Position::new(std::array::from_fn(symbol)).filter(|_| spaced)
}

#[derive(Default)]
pub(in crate::text) struct Stream {
    ended: bool,
}

impl Stream {
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether the next line plainly belongs to the stream, as a case or as its end.
    pub fn goes_on<R: Read>(&self, lines: &mut Lines<R>) -> bool {
        lines.peek(0).is_some_and(|line| {
            line.code().trim_ascii_start().starts_with(['0', '1', '2', '3'])
                && (line.code().len() > 2 * CELLS - 2 || Kind::of(line) == Kind::Numbers)
        })
    }

    pub fn read<R: Read>(&mut self, lines: &mut Lines<R>) -> Reading {
        let position = match plain_case(lines.peek(0)?) {
            Some(position) => lines.pop().map(|_| Ok(position))?,
            None => self.gather(lines)?,
        };
        Some(position.map(|position| Entry::new(Puzzle::Rotation(position))))
    }

    /// Reads a case that is spread over lines in any way.
    fn gather<R: Read>(&mut self, lines: &mut Lines<R>) -> Option<Result<Position, ReadError>> {
        let (mut found, mut last) = (Vec::with_capacity(CELLS), None::<Line>);
        let short = |last: Option<Line>, count: usize| {
            let message = format!("this case has {count} symbols, but needs {CELLS}");
            last.map(|line| Err(line.error(&line.code()[line.code().trim_end().len()..], message)))
        };
        while let Some(line) = lines.peek(0) {
            let on_line = symbols(line).take(2 * CELLS).count();
            // A short case must not borrow from a whole one.
            if !found.is_empty() && (on_line == CELLS || Kind::of(line) == Kind::Prose) {
                break;
            }
            let mut words = symbols(line);
            for word in words.by_ref().take(CELLS - found.len()) {
                if word == "0"
                    && symbols(line).last().is_some_and(|end| end.as_ptr() == word.as_ptr())
                    && on_line != CELLS
                {
                    let last = if on_line > 1 { Some(line.clone()) } else { last };
                    self.ended = true;
                    return short(last.filter(|_| !found.is_empty()), found.len());
                } else if !is_symbol(word) {
                    let error =
                        line.error(word, format!("{} is not a symbol from 1 to 3", quote(word)));
                    drop(words);
                    lines.pop();
                    if on_line != CELLS {
                        lines.skip_while(|line| {
                            Kind::of(line) == Kind::Numbers
                                && symbols(line).take(CELLS + 1).count() != CELLS
                                && !symbols(line).eq(["0"])
                        });
                    }
                    return Some(Err(error));
                }
                found.push(word.as_bytes()[0] - b'0');
            }
            let rest = words.next().map(|word| (line.offset(word), word == "0"));
            drop(words);
            match rest {
                Some((offset, is_end))
                    if !is_end && last.is_none() && on_line < 2 * CELLS && is_line_apart(lines) =>
                {
                    let message = format!("this case has {on_line} symbols, but needs {CELLS}");
                    return lines.pop().map(|line| Err(ReadError::at(&line, offset, message)));
                }
                Some((offset, _)) => lines.consume(offset),
                None if on_line > 0 => last = lines.pop(),
                None => drop(lines.pop()),
            }
            if let Ok(symbols) = found[..].try_into() {
                return Position::new(symbols).map(Ok);
            }
        }
        short(last, found.len())
    }
}

/// Whether what follows the next line cannot be the rest of a case that begins on it.
fn is_line_apart<R: Read>(lines: &mut Lines<R>) -> bool {
    let after = lines.next_content(1).and_then(|at| lines.peek(at));
    after.is_none_or(|line| {
        symbols(line).take(CELLS + 1).count() == CELLS || symbols(line).eq(["0"])
    })
}

pub(in crate::text) fn write(position: &Position) -> String {
    position.symbols().map(|symbol| symbol.to_string()).join(" ") + "\n"
}
