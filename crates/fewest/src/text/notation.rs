//! Reads moves as people and programs write them: lenient about spelling, and silent on legality.

use std::ops::Range;

use super::permute::{Notation, Turns, notation};
use super::slide_moves::{UNITS, read_slide, split_digits, strip_word, unknown_piece};
use super::tile_moves::{read_tile, read_way, way_word};
use super::tokens::{glance, is_separator_hint};
use super::written::{Read, Written};
use crate::puzzle::rotation::Pull;
use crate::{IllegalMove, Metric, Move, Puzzle};

pub(super) const NO_MOVES: [&str; 2] = ["already solved", "no moves needed"];

/// Words that may stand around moves and add nothing, as the [`UNITS`] may too.
const FILLERS: [&str; 27] = [
    NO_MOVES[0],
    NO_MOVES[1],
    "moves",
    "move",
    "slide",
    "drive",
    "shift",
    "the",
    "red",
    "piece",
    "block",
    "car",
    "truck",
    "vehicle",
    "tile",
    "blank",
    "first",
    "then",
    "next",
    "finally",
    "and",
    "solution",
    "answer",
    "json",
    "csv",
    "text",
    "->",
];

/// How the moves of one puzzle are spelled. Where its pieces stand makes no difference.
pub(super) struct Grammar<'p> {
    pub puzzle: &'p Puzzle,
    /// It has no names unless the puzzle is a permutation puzzle.
    notation: Notation<'p>,
}

/// Gives the moves that a text begins with, legal or not, each with its bytes in the text.
pub(super) struct Scanner<'g, 't> {
    grammar: &'g Grammar<'g>,
    metric: Metric,
    length: usize,
    rest: &'t str,
    /// Within a word of the blank's way, the letters that are still to be read.
    way: &'t str,
}

impl<'p> Grammar<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let notation = match puzzle {
            Puzzle::Permute(position) => notation(position.definition().draft()),
            _ => Notation::new(std::iter::empty()),
        };
        Self { puzzle, notation }
    }

    pub fn scan<'t>(&self, text: &'t str, metric: Metric) -> Scanner<'_, 't> {
        Scanner { grammar: self, metric, length: text.len(), rest: text, way: "" }
    }

    /// Multiplies out the text of a [`Written::Turns`]. It fails only at a limit.
    pub fn turns(&self, item: &str) -> Result<Turns<'p>, IllegalMove> {
        self.notation
            .turns(item)
            .map_err(|(_, message)| IllegalMove(format!("in a bracket, {message}")))
    }

    /// The move that a text begins with, unless that is a word of the blank's way.
    fn read<'t>(&self, text: &'t str) -> Read<'t, Written<'t>> {
        let (written, rest) = match self.puzzle {
            Puzzle::Slide(board) if self.puzzle.is_tiles() => read_tile(board, text),
            Puzzle::Slide(board) => read_slide(board, text),
            Puzzle::Rotation(_) if ["1", "2", "3"].contains(&text) => {
                Some((Written::Centre(text), ""))
            }
            Puzzle::Rotation(_) => read_pull(text).filter(|_| after_filler(text).is_none()),
            Puzzle::Permute(_) => return self.read_turns(text),
        }?;
        Some((written, after_whole_number(text, rest)?))
    }

    fn read_turns<'t>(&self, text: &'t str) -> Read<'t, Written<'t>> {
        // A filler such as `first` is no `f`, but the definition may have a move of that very name.
        let is_name = |after: &str| self.notation.has(&text[..text.len() - after.len()]);
        (text.starts_with(['(', '[']) || after_filler(text).is_none_or(is_name)).then_some(())?;
        let (_, rest) = self.notation.after_item(text).filter(|&(has_moves, _)| has_moves)?;
        let item = &text[..text.len() - rest.len()];
        let begins_a_word = item.ends_with(char::is_alphabetic)
            && rest.starts_with(char::is_lowercase)
            && self.notation.after_item(rest).is_none();
        (!begins_a_word).then_some((Written::Turns(item), rest))
    }

    /// The text after something that is no move and does no harm.
    fn skip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let is_bracket = matches!(self.puzzle, Puzzle::Permute(_)) && text.starts_with('(');
        let item = is_bracket.then(|| self.notation.after_item(text)).flatten();
        item.map(|(_, rest)| rest)
            .or_else(|| after_filler(text).filter(|_| !self.hides_a_move(text)))
    }

    /// Whether a `#` has a move right after it, and so may be a slip rather than a comment.
    fn hides_a_move(&self, text: &str) -> bool {
        let Some(rest) = text.strip_prefix('#') else { return false };
        let word = glance(rest).split(char::is_whitespace).next().unwrap_or_default();
        match self.puzzle {
            Puzzle::Slide(board) => read_slide(board, word).is_some(),
            Puzzle::Rotation(_) => {
                !word.is_empty() && word.chars().all(|mark| ('A'..='H').contains(&mark))
            }
            Puzzle::Permute(_) => self.notation.after_item(word) == Some((true, "")),
        }
    }

    fn read_unknown_piece<'t>(&self, text: &'t str) -> Read<'t, Written<'t>> {
        let Puzzle::Slide(board) = self.puzzle else { return None };
        let (label, rest) = unknown_piece(board, text)?;
        Some((Written::Faulty(IllegalMove(format!("no piece is {label}"))), rest))
    }
}

impl<'t> Scanner<'_, 't> {
    /// The text that is still unread. After the last move, it begins with what is no move.
    pub fn rest(&self) -> &'t str {
        self.rest
    }

    /// The next move in a word of the blank's way. The word is checked once, however long it is.
    fn read_way(&mut self) -> Read<'t, Written<'t>> {
        if self.way.is_empty() {
            let word = self.grammar.puzzle.is_tiles().then(|| way_word(self.rest))??;
            after_whole_number(self.rest, &self.rest[word.len()..])?;
            self.way = word;
        }
        let (written, letters) = read_way(self.way, self.metric)?;
        let rest = &self.rest[self.way.len() - letters.len()..];
        self.way = letters;
        Some((written, after_whole_number(self.rest, rest)?))
    }
}

impl<'t> Iterator for Scanner<'_, 't> {
    type Item = (Written<'t>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let (written, rest) = loop {
            self.rest = self.rest.trim_start();
            let plain = self.way.is_empty().then(|| self.grammar.read(self.rest)).flatten();
            if let Some(read) = plain.or_else(|| self.read_way()) {
                break read;
            }
            match self.grammar.skip(self.rest) {
                Some(rest) => self.rest = rest,
                None => break self.grammar.read_unknown_piece(self.rest)?,
            }
        };
        let bytes = self.length - self.rest.len()..self.length - rest.len();
        self.rest = rest;
        Some((written, bytes))
    }
}

/// The text after a heading such as `2 moves:`.
pub(super) fn after_count(text: &str) -> &str {
    let (digits, rest) = split_digits(text);
    let units = ["move", "slide", "step"];
    let unit = units.iter().find_map(|unit| rest.strip_prefix(' ')?.strip_prefix(unit));
    let list = unit.and_then(|rest| rest.strip_prefix('s').unwrap_or(rest).strip_prefix(':'));
    list.filter(|_| !digits.is_empty()).unwrap_or(text)
}

/// The text after one piece of punctuation, filler word, list number or comment.
fn after_filler(text: &str) -> Option<&str> {
    let (digits, after_digits) = split_digits(text);
    let is_punctuation = |mark: char| mark.is_whitespace() || ",;.:[]()\"'`*•→“”".contains(mark);
    text.strip_prefix(is_punctuation)
        .or_else(|| text.strip_prefix("- "))
        .or_else(|| text.strip_prefix("//").map(after_comment))
        .or_else(|| text.strip_prefix('#').map(after_hash))
        .or_else(|| after_separator_hint(text))
        .or_else(|| after_digits.strip_prefix(['.', ')', ':']).filter(|_| !digits.is_empty()))
        .or_else(|| FILLERS.iter().chain(&UNITS).find_map(|word| strip_word(text, word)))
}

fn after_comment(text: &str) -> &str {
    text.trim_start_matches(|mark| mark != '\n' && mark != '\r')
}

fn after_separator_hint(text: &str) -> Option<&str> {
    let rest = strip_word(text, "sep").map(|_| after_comment(text))?;
    is_separator_hint(&text[..text.len() - rest.len()]).then_some(rest)
}

/// `#` begins a comment, unless it is a heading's or a number's, which a move may follow.
fn after_hash(text: &str) -> &str {
    match split_digits(text) {
        ("", heading) if heading.starts_with('#') => heading.trim_start_matches('#'),
        ("", comment) => after_comment(comment),
        (_, rest) => rest,
    }
}

/// The text after a move, unless its count has a fraction, which would pass for a list number.
fn after_whole_number<'a>(text: &str, after: &'a str) -> Option<&'a str> {
    let is_counted = text[..text.len() - after.len()].ends_with(|mark: char| mark.is_ascii_digit());
    match after.strip_prefix('.').filter(|_| is_counted).map(split_digits) {
        Some((fraction, rest)) => fraction.bytes().all(|digit| digit == b'0').then_some(rest),
        None => Some(after),
    }
}

fn read_pull(text: &str) -> Read<'_, Written<'_>> {
    let letter = text.chars().next()?;
    let (digits, rest) = split_digits(&text[letter.len_utf8()..]);
    let times = if digits.is_empty() { 1 } else { digits.parse().ok()? };
    Some((Written::Move(Move::Pull(Pull::new(letter.to_ascii_uppercase(), times)?)), rest))
}
