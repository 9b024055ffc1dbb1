//! A name, the size, then `col row h|v length` for each car, counted from 0, and a closing `.`.

use super::cars;
use super::cars::{Car, axis, measure};
use crate::families::sliding::text::sheet::{Sheet, letter_labels};
use crate::text::form::Reading;
use crate::text::kind::LONG;
use crate::text::lines::{Ahead, End, Line};
use crate::text::notes::Notes;
use crate::text::tokens::{numbers, words};
use crate::text::{Entry, Options, Result};

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    has_size_and_car(lines, 0) == Some(true) || is_named(lines)
}

/// Whether the next line is a jam's name, which may be anything short.
fn is_named(lines: &mut Ahead) -> bool {
    let is_short = |line: &Line| line.rest().len() < LONG && !line.rest().contains(['.', '/', '#']);
    lines.peek(0).is_some_and(is_short) && has_size_and_car(lines, 1) == Some(true)
}

fn has_size_and_car(lines: &mut Ahead, at: usize) -> Option<bool> {
    numbers::<1>(lines.peek(at)?.code())?;
    let first = lines.next_content(at + 1)?;
    let words: Vec<&str> = words(lines.peek(first)?.code()).take(5).collect();
    Some(matches!(words[..], [_, _, way, _] if axis(way).is_some()))
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let is_closing = |line: &Line| words(line.code()).eq(["."]);
    let head = usize::from(is_named(lines));
    let (cars, end) = match cars::lines(lines, head + 1, is_closing) {
        (cars, End::After(at)) if lines.peek(at).is_some_and(is_closing) => {
            (cars, End::After(at + 1))
        }
        unclosed => unclosed,
    };
    let front = lines.front(head + 1);
    let name = (head > 0).then(|| front[0].title());
    let entry = parse(&front[head], &cars, options).map(|entry| Entry { name, ..entry });
    Reading { entry, end }
}

fn parse(head: &Line, block: &[Line], options: &Options) -> Result<Entry> {
    let [side] = numbers(head.code()).ok_or_else(|| head.fault("expected the board's size"))?;
    let cars: Vec<Car> = block.iter().zip(letter_labels()).map(car).collect::<Result<_, _>>()?;
    cars::board(head, &cars, options.size.unwrap_or((side, side)), "A", options, Notes::default())
}

fn car((line, label): (&Line, String)) -> Result<Car<'_>> {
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

pub(crate) fn write(sheet: &Sheet) -> String {
    let cars = cars::list(sheet.board).map(|(_, cell, axis, length)| {
        format!("{} {} {} {length}\n", cell.column, cell.row, axis.to_ascii_lowercase())
    });
    let name = Some(sheet.title.clone()).filter(|title| !title.is_empty());
    let name = name.as_deref().unwrap_or("Unnamed\n");
    format!("{name}{}\n{}.\n", sheet.board.rows(), cars.collect::<String>())
}
