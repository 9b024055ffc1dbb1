//! A table of cars: `car,orientation,col,row,length`, counted from 1, with the target `X`.

use super::cars;
use super::cars::{Car, axis, measure};
use crate::families::sliding::text::picture::label;
use crate::families::sliding::text::sheet::Sheet;
use crate::families::sliding::text::target::USUAL_SIDE;
use crate::text::error::quote;
use crate::text::form::Reading;
use crate::text::lines::{Ahead, Line};
use crate::text::notes::Notes;
use crate::text::tokens::{DELIMITERS, digits, number, words};
use crate::text::{Entry, Options, Result};

/// The names that each column goes by, in the usual order.
const HEADERS: [&[&str]; 5] = [
    &["car", "name", "label", "vehicle"],
    &["orientation", "direction"],
    &["col", "column"],
    &["row"],
    &["length", "len", "size"],
];

fn is_named(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn is_header(line: &Line) -> bool {
    let has = |names: &&&[&str]| words(line.code()).take(64).any(|word| is_named(names, word));
    line.code().contains(['r', 'R']) && HEADERS.iter().filter(has).count() >= 4
}

/// A car in the usual order, which needs no header.
fn is_car(line: &Line) -> bool {
    let words: Vec<&str> = words(line.code()).take(6).collect();
    matches!(words[..], [_, way, _, _, _] if axis(way).is_some() && words[2..].iter().all(|word| digits(word).is_some_and(|digits| digits != "0")))
}

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    lines.peek(0).is_some_and(|line| {
        line.code().contains([',', ';', '\t', ' ']) && (is_header(line) || is_car(line))
    })
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let (cars, end) = cars::lines(lines, 1, is_header);
    Reading { entry: parse(&[lines.front(1), &cars].concat(), options), end }
}

/// The fields of each line, with quotes undone.
fn records(block: &[Line]) -> Vec<Vec<String>> {
    let delimiter =
        DELIMITERS.into_iter().max_by_key(|&mark| block[0].text.trim().matches(mark).count());
    let delimiter = delimiter.filter(|&mark| block[0].text.trim().contains(mark));
    let record = |line: &Line| {
        let text = line.text.split_once(" #").map_or(&line.text[..], |(text, _)| text);
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter? as u8).has_headers(false).buffer_capacity(256);
        let text = if delimiter == Some('\t') { text } else { text.trim() };
        let record = reader.from_reader(text.as_bytes()).into_records().next()?.ok()?;
        let bare = |field: &str| field.trim().trim_matches(['"', '\'']).trim().to_owned();
        (record.len() > 1).then(|| record.iter().map(bare).collect())
    };
    let by_words = |line: &Line| words(line.code()).map(str::to_owned).collect();
    block.iter().map(|line| record(line).unwrap_or_else(|| by_words(line))).collect()
}

fn parse(block: &[Line], options: &Options) -> Result<Entry> {
    let (head, records) = (&block[0], records(block));
    let mut columns = [0, 1, 2, 3, 4];
    let (mut notes, mut width) = (Notes::default(), HEADERS.len());
    if is_header(head) {
        if records[0].iter().filter(|field| digits(field).is_some()).count() > 1 {
            return Err(head.fault("the header runs on into a car"));
        }
        width = records[0].len();
        for (column, names) in columns.iter_mut().zip(HEADERS) {
            let places = |name: &&str| {
                let is_named = |&at: &usize| records[0][at].eq_ignore_ascii_case(name);
                Vec::from_iter((0..records[0].len()).filter(is_named))
            };
            *column = match names.iter().map(places).find(|places| !places.is_empty()).as_deref() {
                Some(&[place]) => place,
                Some(_) => {
                    return Err(head.fault(format!("the header has two `{}` columns", names[0])));
                }
                None => return Err(head.fault(format!("the header has no `{}` column", names[0]))),
            };
        }
    } else {
        notes.guess("took the columns to be car, orientation, col, row and length; a header can say otherwise");
    }
    let rows = block.iter().zip(&records).skip(is_header(head).into());
    let cars: Vec<Car> =
        rows.map(|(line, record)| car(line, record, columns, width)).collect::<Result<_, _>>()?;
    let stated = options.size.or_else(|| size_in_name(options.file_name.as_deref()?));
    let side = cars.iter().map(|car| car.extent().0.max(car.extent().1)).max().unwrap_or(0);
    if stated.is_none() {
        notes.guess(format!(
            "took the smallest square that fits the cars, {side}x{side} (see setting `size`)"
        ));
        notes.suggest((side < USUAL_SIDE).then(|| format!("setting `size = {USUAL_SIDE}`")));
    }
    cars::board(head, &cars, stated.unwrap_or((side, side)), "X", options, notes)
}

fn car<'a>(
    line: &'a Line,
    record: &[String],
    columns: [usize; 5],
    width: usize,
) -> Result<Car<'a>> {
    let fault_in = |column: usize, message: String| {
        let before = line.text.match_indices(DELIMITERS).nth(column.wrapping_sub(1));
        line.error(&line.text[before.map_or(0, |(at, _)| at + 1)..], message)
    };
    if let Some(extra) = (width..record.len()).find(|&at| !record[at].is_empty()) {
        let message = format!("{} is past the last of the {width} columns", quote(&record[extra]));
        return Err(fault_in(extra, message));
    }
    let field = |which: usize| record.get(columns[which]).map_or("", String::as_str);
    let fault = |which: usize, message: String| fault_in(columns[which], message);
    let measure = |which, what, first| {
        measure(field(which), what, first).map_err(|message| fault(which, message))
    };
    let not_an_axis = || format!("the orientation must be H or V, but is {}", quote(field(1)));
    Ok(Car {
        line,
        label: label(field(0))
            .map_err(|_| {
                fault(0, format!("{} is not a name of letters and digits", quote(field(0))))
            })?
            .to_owned(),
        axis: axis(field(1)).ok_or_else(|| fault(1, not_an_axis()))?,
        column: measure(2, "column", 1)?,
        row: measure(3, "row", 1)?,
        length: measure(4, "length", 2)? + 2,
    })
}

/// The rows and columns in a name such as `Rushhour9x9_4.csv`.
fn size_in_name(name: &str) -> Option<(usize, usize)> {
    let is_other = |character: char| !character.is_ascii_digit();
    name.match_indices(['x', 'X', '×']).find_map(|(at, times)| {
        let rows = name[..at].rsplit(is_other).next().and_then(number)?;
        Some((rows, name[at + times.len()..].split(is_other).next().and_then(number)?))
    })
}

pub(crate) fn write(sheet: &Sheet) -> String {
    let rows = cars::list(sheet.board).map(|(piece, cell, axis, length)| {
        format!("{},{axis},{},{},{length}\n", sheet.labels[piece], cell.column + 1, cell.row + 1)
    });
    "car,orientation,col,row,length\n".to_owned() + &rows.collect::<String>()
}
