//! A name, the size, then `col row h|v length` for each car, counted from 0, and a closing `.`.

use std::io::Read;

use super::Reading;
use super::cars::{self, Car, axis, measure};
use crate::slide::MAX_PIECES;
use crate::text::kind::{Kind, LONG};
use crate::text::lines::{Line, Lines};
use crate::text::tokens::{numbers, words};
use crate::text::writer::{Sheet, letter_labels};
use crate::text::{Entry, Options, ReadError};

pub(in crate::text) fn begins<R: Read>(lines: &mut Lines<R>) -> bool {
    has_size_and_car(lines, 0) == Some(true)
}

/// Whether the next line is a jam's name, which may be anything at all.
pub(in crate::text) fn is_named<R: Read>(lines: &mut Lines<R>) -> bool {
    let is_short = lines
        .peek(0)
        .is_some_and(|line| line.code().trim().len() < LONG && !line.code().contains(['.', '/']));
    is_short && has_size_and_car(lines, 1) == Some(true)
}

fn has_size_and_car<R: Read>(lines: &mut Lines<R>, at: usize) -> Option<bool> {
    numbers::<1>(lines.peek(at)?.code())?;
    let first = lines.next_content(at + 1)?;
    let words: Vec<&str> = words(lines.peek(first)?.code()).take(5).collect();
    Some(matches!(words[..], [_, _, way, _] if axis(way).is_some()))
}

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    let (head, mut block) = (lines.pop()?, Vec::new());
    while let Some(line) = lines.peek(0) {
        let is_end = words(line.code()).eq(["."]);
        let is_numbered = words(line.code())
            .next()
            .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        if !is_end
            && !is_numbered
            && matches!(Kind::of(line), Kind::Prose | Kind::Word)
            && !words(line.code()).any(|word| axis(word).is_some())
        {
            break;
        }
        let line = lines.pop().filter(|line| words(line.code()).next().is_some());
        if is_end {
            break;
        }
        block.extend(line.filter(|_| block.len() <= MAX_PIECES));
    }
    Some(parse(&head, &block, options))
}

fn parse(head: &Line, block: &[Line], options: &Options) -> Result<Entry, ReadError> {
    let [side] = numbers(head.code()).ok_or_else(|| head.fault("expected the board's size"))?;
    let cars: Vec<Car> = block.iter().zip(letter_labels()).map(car).collect::<Result<_, _>>()?;
    cars::board(head, &cars, options.size.unwrap_or((side, side)), "A", options)
}

fn car((line, label): (&Line, String)) -> Result<Car<'_>, ReadError> {
    let [column, row, way, length] = words(line.code()).take(5).collect::<Vec<_>>()[..] else {
        return Err(line.fault("expected a column, a row, h or v, and a length"));
    };
    let measure =
        |word, what, first| measure(word, what, first).map_err(|message| line.error(word, message));
    Ok(Car {
        line,
        label,
        column: measure(column, "column", 0)?,
        row: measure(row, "row", 0)?,
        axis: axis(way).ok_or_else(|| line.error(way, "expected h or v"))?,
        length: measure(length, "length", 2)? + 2,
    })
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    let cars = cars::list(sheet.board).map(|(_, cell, axis, length)| {
        format!("{} {} {} {length}\n", cell.column, cell.row, axis.to_ascii_lowercase())
    });
    let name = Some(sheet.title()).filter(|title| !title.is_empty());
    format!(
        "{}{}\n{}.\n",
        name.as_deref().unwrap_or("Unnamed\n"),
        sheet.board.rows(),
        cars.collect::<String>()
    )
}
