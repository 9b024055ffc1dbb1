//! Finds the next level among the notes of a collection, and its title before or after it.

use std::ops::Range;

use super::drawing;
use super::rows::{self, Alphabet, Expectation, is_level, is_whole_level, rows_of};
use crate::text::Entry;
use crate::text::form::Reading;
use crate::text::kind::{Kind, before_comment, is_word};
use crate::text::lines::{Ahead, End, Line};
use crate::text::tokens::glance;

/// The most lines of notes to look past. A line that any reader would pass over is not worth a long look.
const MOST_NOTES: usize = 8192;
const FEW_NOTES: usize = 64;

/// More lines than a level may have.
const MOST_ROWS: usize = 256;

/// The beginnings of the keys that collections have, as in `Author: Me`.
const KEYS: [&str; 17] = [
    "title",
    "author",
    "comment",
    "collection",
    "copyright",
    "date",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "homepage",
    "note",
    "save",
    "set",
    "solution",
    "url",
    "web",
];

/// A known key in small letters, and its value.
fn key(line: &Line) -> Option<(String, &str)> {
    let (key, value) = glance(line.rest()).split_once(':')?;
    let key = key.trim().to_lowercase();
    (key.len() < 32 && KEYS.iter().any(|known| key.starts_with(known)))
        .then_some((key, value.trim()))
}

fn title(line: &Line) -> Option<String> {
    key(line)
        .filter(|(key, value)| key == "title" && !value.is_empty())
        .map(|(_, value)| value.into())
}

/// A note as the name of a level, if it has any words and no other key.
fn name(line: &Line) -> Option<String> {
    let text = line.only(line.rest().trim_start_matches([' ', '\t', ';', ':', '#', '/']));
    let plain = || Some(text.title()).filter(|name| name.contains(char::is_alphanumeric));
    title(&text).or_else(|| key(&text).is_none().then(plain)?)
}

fn is_solution(text: &str) -> bool {
    text.chars().all(|sign| "lurdLURD()[]*".contains(sign) || sign.is_ascii_digit())
        && text.contains(char::is_alphabetic)
}

/// Whether a line can be no part of a puzzle of any family.
fn is_note(line: &Line) -> bool {
    let text = glance(line.rest().trim());
    let is_prose = || {
        let words = before_comment(text).split_whitespace();
        let is_plain = |word: &&str| is_word(word) && word.len() < 16 && !word.contains('/');
        let (plain, all) = (words.clone().filter(is_plain).count(), words.count());
        plain > 1 && 3 * plain > all
    };
    match text.starts_with(';') || text.starts_with("::") || key(line).is_some() {
        true => true,
        // These begin records, and the tables of other formats.
        false
            if text.starts_with(['{', '['])
                || line.code().contains('=') && line.kind() != Kind::Rule =>
        {
            false
        }
        false => line.kind() != Kind::Cells || is_prose() || is_solution(text),
    }
}

pub(super) struct Collection<'a, 'b> {
    pub lines: &'a mut Ahead<'b>,
    pub expectation: Expectation,
}

impl Collection<'_, '_> {
    /// The lines that might be rows from this one on.
    fn block(&mut self, top: usize) -> Option<(Alphabet, Range<usize>)> {
        let first = self.lines.peek(top)?;
        let (alphabet, mut end) = (Alphabet::of(first)?, top + 1);
        if !is_whole_level(first) {
            // An empty row between two parts of a level is written as one sign for the floor.
            let is_row =
                |line: &Line| alphabet.is_row(line) || matches!(line.rest().trim(), "-" | "_");
            while end < top + MOST_ROWS && self.lines.peek(end).is_some_and(is_row) {
                end += 1;
            }
        }
        Some((alphabet, top..end))
    }

    fn level_at(&mut self, top: usize) -> Option<(Alphabet, Range<usize>)> {
        let (alphabet, block) = self.block(top)?;
        let rows = rows_of(&self.lines.front(block.end)[top..]);
        is_level(&rows, alphabet, self.expectation).then_some((alphabet, block))
    }

    /// Where the note ends that begins on this line, if one does.
    fn after_note(&mut self, at: usize) -> Option<usize> {
        let line = self.lines.peek(at)?;
        if key(line).is_some_and(|(key, value)| key == "comment" && value.is_empty()) {
            let is_end = |line: &Line| {
                key(line).map(|(key, _)| key.starts_with("comment").then(|| key.ends_with("end")))
            };
            let next_key =
                (at + 1..at + MOST_ROWS).find_map(|at| Some(at).zip(is_end(self.lines.peek(at)?)?));
            return Some(next_key.filter(|&(_, is_end)| is_end).map_or(at, |(end, _)| end) + 1);
        }
        let is_certain =
            self.expectation == Expectation::Certain && !line.rest().trim_start().starts_with('{');
        ((is_note(line) || is_certain) && self.level_at(at).is_none()).then_some(at + 1)
    }

    /// The first line from this one on that is no note.
    fn after_notes(&mut self, mut at: usize, most: usize) -> usize {
        let last = at + most;
        while let Some(next) = self.after_note(at).filter(|_| at < last) {
            at = next;
        }
        at
    }

    /// The level that only notes come before.
    pub fn next_level(&mut self) -> Option<(Alphabet, Range<usize>)> {
        let is_harmless =
            self.lines.kind(0)? != Kind::Cells && self.expectation == Expectation::None;
        let top = self.after_notes(0, if is_harmless { FEW_NOTES } else { MOST_NOTES });
        self.level_at(top)
    }

    /// The end of the notes that touch each other from this line on.
    fn paragraph_end(&mut self, mut at: usize) -> usize {
        let last = at + MOST_NOTES;
        while at < last
            && self.lines.kind(at) != Some(Kind::Blank)
            && let Some(next) = self.after_note(at)
        {
            at = next;
        }
        at
    }

    /// Where the notes end that belong to the level before this line.
    fn end_of_own_notes(&mut self, first: usize, is_named: bool) -> usize {
        let end = self.paragraph_end(first);
        if end > first && self.level_at(end).is_some() {
            // With no blank line anywhere, titles are where the first one was.
            return if is_named { end - 1 } else { end };
        }
        // A pipe's writer may be waiting for this level's answer.
        let is_filled = |line: &Line| line.kind() != Kind::Blank;
        let mut arrived = (end..end + FEW_NOTES)
            .map_while(|at| Some((at, is_filled(self.lines.peek_arrived(at)?))));
        let Some((next, _)) = arrived.find(|&(_, is_filled)| is_filled) else { return end };
        if !self.lines.peek(next).is_some_and(is_note) && self.expectation != Expectation::Certain {
            return end;
        }
        let last = self.after_notes(next, MOST_NOTES);
        let has_own_title =
            end == first && !is_named && self.lines.peek(next).and_then(title).is_some();
        match self.lines.peek(last) {
            None => last,
            Some(_) if has_own_title => {
                Some(self.paragraph_end(next)).filter(|&it| it < last).unwrap_or(end)
            }
            Some(_) => end,
        }
    }

    pub fn read(&mut self) -> Option<Reading> {
        let (alphabet, block) = self.next_level()?;
        let before = &self.lines.front(block.start)[..block.start];
        let paragraph =
            before.rsplit(|line| line.kind() == Kind::Blank).find(|lines| !lines.is_empty());
        let paragraph = paragraph.unwrap_or_default();
        let name_before = paragraph
            .iter()
            .rev()
            .find_map(title)
            .or_else(|| paragraph.iter().rev().find_map(name));
        let end = match self.lines.peek(block.start).is_some_and(is_whole_level)
            && self.lines.peek_arrived(block.end).is_none()
        {
            true => block.end,
            false => self.end_of_own_notes(block.end, name_before.is_some()),
        };
        let lines = self.lines.front(end);
        let (drawn, after) = lines[block.start..].split_at(block.len());
        let name_after =
            || after.first().filter(|line| !is_solution(line.rest().trim())).and_then(name);
        let name = after.iter().find_map(title).or(name_before).or_else(name_after);
        let entry = drawing::level(rows_of(drawn), alphabet).map(|level| Entry {
            name,
            stated_length: rows::drawing(&drawn[0]).1,
            ..Entry::new(level.into())
        });
        Some(Reading {
            entry,
            end: if block.len() < MOST_ROWS { End::After(end) } else { End::Beyond(end) },
        })
    }
}
