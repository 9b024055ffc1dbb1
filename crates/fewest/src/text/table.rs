//! Reads a block of lines as rows of cells, however they are separated.

use std::io::Read;

use super::ReadError;
use super::kind::Kind;
use super::lines::{Line, Lines};
use super::picture::Row;
use super::tokens::{DELIMITERS, characters, fields, words};
use crate::slide::MAX_SIDE;

/// Enough for the tallest board with a comment on every row.
pub(super) const MOST_LINES: usize = 2 * MAX_SIDE + 2;

/// How many of the next lines belong to one grid.
pub(super) fn extent<R: Read>(lines: &mut Lines<R>) -> usize {
    let (mut count, mut marks_empties) = (0, false);
    while let Some(line) = lines.peek(count).filter(|_| count < MOST_LINES) {
        match Kind::of(line) {
            Kind::Blank | Kind::Prose => break,
            Kind::EmptyFields if marks_empties => break,
            Kind::Numbers if words(line.code()).eq(["0"]) => break,
            Kind::Comment => {}
            _ => marks_empties |= has_empty_mark(line),
        }
        count += 1;
    }
    count
}

fn has_empty_mark(line: &Line) -> bool {
    words(line.code())
        .any(|word| word.contains('.') || word.contains("oo") || ["o", "0"].contains(&word))
}

/// The cells of a row: its words, or the characters of its only word.
pub(super) fn cells(text: &str) -> Vec<&str> {
    match words(text).take(2).collect::<Vec<_>>()[..] {
        [word] => characters(word).take(MOST_CELLS).collect(),
        _ if !text.contains([',', ';']) => words(text).take(MOST_CELLS).collect(),
        _ => {
            let padding = |character: char| DELIMITERS.contains(&character) || character == ' ';
            fields(text.trim_matches(padding)).take(MOST_CELLS).collect()
        }
    }
}

/// More than any board has, so that a long line is refused without being split in full.
pub(super) const MOST_CELLS: usize = MAX_SIDE * MAX_SIDE + MAX_SIDE + 2;

fn spreadsheet_cells(text: &str) -> Vec<&str> {
    fields(text).take(MOST_CELLS).collect()
}

/// The most common of some widths; among equals the widest, since cells are more often dropped.
pub(super) fn usual<T: Copy + Ord>(widths: impl Iterator<Item = T>) -> Option<T> {
    let widths: Vec<T> = widths.collect();
    let frequency = |width: T| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().max_by_key(|&width| (frequency(width), width))
}

pub(super) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    pub notes: Vec<String>,
}

impl<'a> Table<'a> {
    /// The rows may still be uneven.
    pub fn new(block: &'a [Line]) -> Self {
        let lines = || block.iter().filter(|line| Kind::of(line) != Kind::Comment);
        let filled = || lines().filter(|line| Kind::of(line) != Kind::EmptyFields);
        let is_even = |split: fn(&str) -> Vec<&str>| {
            let mut widths = filled().map(|line| split(&line.text).len());
            widths.next().is_some_and(|first| widths.all(|width| width == first))
        };
        // Where empty cells are marked, empty fields at the ends of rows are only padding.
        let is_spreadsheet = filled().all(|line| line.text.contains(DELIMITERS))
            && filled().any(|line| words(&line.text).nth(1).is_some())
            && (!filled().any(has_empty_mark) || (!is_even(cells) && is_even(spreadsheet_cells)));
        let split = if is_spreadsheet { spreadsheet_cells } else { cells };

        // A row's form is its width, and whether its cells are separated.
        let form = |text: &str| (split(text).len(), is_spreadsheet || words(text).nth(1).is_some());
        let usual_form =
            usual(filled().filter(|line| !line.text.contains('#')).map(|line| form(&line.text)))
                .or_else(|| usual(filled().map(|line| form(&line.text))));
        let mut table = Self { rows: Vec::new(), notes: Vec::new() };
        for line in lines().filter(|line| is_spreadsheet || Kind::of(line) != Kind::EmptyFields) {
            let hashes = line.text.match_indices('#').map(|(at, _)| at).take(MAX_SIDE + 1);
            let mut readings =
                [line.text.len()].into_iter().chain(hashes).map(|end| &line.text[..end]);
            match readings.find(|text| Some(form(text)) == usual_form) {
                Some(text) => table.rows.push(Row { line, cells: split(text) }),
                None if Kind::of(line) != Kind::WallOrComment => {
                    table.rows.push(Row { line, cells: split(line.code()) })
                }
                None if line.text.contains('.') => table.notes.push(format!(
                    "line {} is not as wide as the board, so it is a comment",
                    line.number
                )),
                None => {}
            }
        }
        table
    }

    /// Decides which empty rows above and below a spreadsheet's grid are part of the board.
    pub fn trim(&mut self, size: Option<(usize, usize)>) -> Result<(), ReadError> {
        let is_empty = |row: &&Row| row.cells.iter().all(|cell| cell.is_empty());
        let above = self.rows.iter().take_while(is_empty).count();
        let below = self.rows.iter().rev().take_while(is_empty).count();
        let Some(first) = self.rows.first().filter(|_| above + below > 0) else { return Ok(()) };
        let height = size.map_or(first.cells.len(), |(rows, _)| rows);
        match self.rows.len().saturating_sub(height) {
            0 => return Ok(()),
            extra if extra == above + below => {
                self.rows.truncate(self.rows.len() - below);
                self.rows.drain(..above.min(self.rows.len()));
            }
            extra if above == 0 && extra < below => self.rows.truncate(height),
            extra if below == 0 && extra < above => drop(self.rows.drain(..extra)),
            _ => {
                return Err(first.line.fault(
                    "it is unclear which empty rows belong to the board: \
                     mark its empty cells with dots, or give --size",
                ));
            }
        }
        self.notes.push(format!("took {height} rows as the board, and the empty rest as margin"));
        Ok(())
    }
}
