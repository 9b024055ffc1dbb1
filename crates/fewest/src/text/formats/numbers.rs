//! The candy problem's grid: `N`, then N rows of N integers. `N` may be left out.

use std::io::Read;

use super::{Reading, grid};
use crate::slide::MAX_SIDE;
use crate::text::kind::Kind;
use crate::text::lines::{Line, Lines};
use crate::text::picture::{Picture, Target, integers};
use crate::text::table::{self, MOST_CELLS};
use crate::text::tokens::{fields, number, numbers, words};
use crate::text::writer::Sheet;
use crate::text::{Entry, Options, ReadError};

const TARGET: Target = Target::Named("1");

/// Whether the next line is a size, and the one after it a row of that size.
pub(in crate::text) fn is_size_and_rows<R: Read>(lines: &mut Lines<R>) -> bool {
    let size = lines.peek(0).and_then(|line| numbers::<1>(line.code())).filter(|&[size]| size > 1);
    size.is_some_and(|[size]| lines.peek(1).is_some_and(|row| words(row.code()).count() == size))
}

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    let first = lines.peek(0)?.clone();
    let size = words(first.code()).next().and_then(number);
    let stands_alone = numbers::<1>(first.code()).is_some()
        && !first.code().trim_start_matches(' ').starts_with([',', ';']);
    match size.filter(|size| (2..=MAX_SIDE).contains(size)) {
        Some(size) if stands_alone => read_sized(lines, size, options),
        None if stands_alone => {
            lines.pop();
            skip_case(lines);
            let word = first.code().trim();
            Some(Err(first.error(word, format!("the size must be from 2 to {MAX_SIDE}"))))
        }
        Some(size) => read_either(lines, size, options),
        None => read_unsized(lines, options),
    }
}

/// A case that begins with its size, on a line of its own.
fn read_sized<R: Read>(lines: &mut Lines<R>, size: usize, options: &Options) -> Reading {
    let spread = Spread::ahead(lines, size);
    let as_spread = spread.read(lines, options);
    let in_rows = row_lengths(lines, size, spread.lines);
    let full_rows = in_rows.iter().filter(|&&length| length == size).count();
    // A row that is short would borrow from the next, and might by chance leave a valid board.
    let has_odd_row =
        in_rows.len() == size && full_rows + 1 == size && in_rows[size - 1] == size && size > 2;
    if as_spread.is_ok() && !has_odd_row {
        spread.consume(lines);
        return Some(as_spread);
    }
    let first = lines.pop()?;
    let has_fields = lines
        .peek(0)
        .is_some_and(|row| fields(row.code()).count() == size && words(row.code()).count() < size);
    let block = if has_fields { lines.take(size) } else { take_case(lines, size) };
    let mut rows = block.iter().filter(|line| !Kind::of(line).is_silent());
    let width = |line: &Line| words(line.code()).count();
    if has_fields || block.iter().any(|row| Kind::of(row) == Kind::EmptyFields) {
        let options = Options { size: Some((size, size)), ..options.clone() };
        return grid::from_block(&block, integers, TARGET, &options);
    }
    Some(match rows.find(|row| width(row) != size).filter(|_| 2 * full_rows >= size) {
        Some(row) => {
            let message = format!("this row has {} numbers, but the size is {size}", width(row));
            let code = row.code().trim_end();
            Err(row.error(words(code).nth(size).unwrap_or(&code[code.len()..]), message))
        }
        None if full_rows == block.len() && full_rows < size => {
            Err(first.fault(format!("the size is {size}, but {full_rows} rows follow")))
        }
        None => as_spread,
    })
}

/// A case whose first number may be its size or its first cell.
fn read_either<R: Read>(lines: &mut Lines<R>, size: usize, options: &Options) -> Reading {
    let spread = Spread::ahead(lines, size);
    let Ok(sized) = spread.read(lines, options) else { return read_unsized(lines, options) };
    let extent = table::extent(lines);
    let block = lines.front(extent);
    if !matches!(from_block(block, options), Some(Ok(_))) {
        spread.consume(lines);
        return Some(Ok(sized));
    }
    if cells(block).count() != size * size + 1 {
        return read_unsized(lines, options);
    }
    let message = "the first number may be the size or a cell: give --size";
    lines.take(extent).first().map(|first| Err(first.fault(message)))
}

fn read_unsized<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    from_block(&grid::take_block(lines), options)
}

/// Cells with no size: in rows, or else a square's worth spread in any way.
fn from_block(block: &[Line], options: &Options) -> Reading {
    let as_rows = grid::from_block(block, integers, TARGET, options)?;
    let cells: Vec<_> = cells(block).take(MOST_CELLS).collect();
    let side = cells.len().isqrt();
    let (rows, columns) = options.size.unwrap_or((side, side));
    let is_square = rows.checked_mul(columns) == Some(cells.len()) && !cells.is_empty();
    if is_square && (as_rows.is_err() || block.len() == 1) {
        let spread = Picture::from_cells(cells, columns).board(integers, TARGET, options);
        if spread.is_ok() || block.len() == 1 {
            return Some(spread);
        }
    }
    Some(as_rows)
}

fn cells(block: &[Line]) -> impl Iterator<Item = (&Line, &str)> {
    block.iter().flat_map(|line| words(line.code()).map(move |word| (line, word)))
}

/// How many numbers each of the first rows after the size has, looking no further than `within`.
fn row_lengths<R: Read>(lines: &mut Lines<R>, size: usize, within: usize) -> Vec<usize> {
    let lengths = lines.front(within).iter().skip(1).map(|line| words(line.code()).count());
    lengths.filter(|&length| length > 0).take(size).collect()
}

/// Takes the lines of a bad case: up to a blank line, a title, or the next case's size.
fn take_case<R: Read>(lines: &mut Lines<R>, size: usize) -> Vec<Line> {
    lines.skip_while(|line| Kind::of(line) == Kind::Blank);
    let mut block = Vec::new();
    while block.len() <= size && lines.peek(0).is_some_and(continues_case) {
        block.extend(lines.pop());
    }
    skip_case(lines);
    block
}

fn skip_case<R: Read>(lines: &mut Lines<R>) {
    lines.skip_while(continues_case);
}

fn continues_case(line: &Line) -> bool {
    !matches!(Kind::of(line), Kind::Blank | Kind::Prose) && numbers::<1>(line.code()).is_none()
}

/// The lines that hold a size and its cells, however they are broken.
struct Spread {
    size: usize,
    lines: usize,
}

impl Spread {
    fn ahead<R: Read>(lines: &mut Lines<R>, size: usize) -> Self {
        let (mut count, mut found) = (0, 0);
        while let Some(line) = lines.peek(count) {
            found += words(line.code()).take(MOST_CELLS).count();
            count += 1;
            if found > size * size {
                break;
            }
        }
        Self { size, lines: count }
    }

    fn read<R: Read>(&self, lines: &mut Lines<R>, options: &Options) -> Result<Entry, ReadError> {
        let (block, wanted) = (lines.front(self.lines), self.size * self.size);
        let mut all = cells(block).skip(1);
        let cells: Vec<_> = all.by_ref().take(wanted).collect();
        if cells.len() < wanted {
            let message = format!(
                "a size of {} needs {wanted} numbers, but {} follow",
                self.size,
                cells.len()
            );
            return Err(block[0].fault(message));
        }
        // Another case may follow on the same line, but not after a row of the right length.
        if let Some((line, extra)) = all.next() {
            let left = 1 + all.take(MOST_CELLS).count();
            let is_case =
                number(extra).is_some_and(|size| size == 0 && left == 1 || size > 1 && left > 1);
            if !is_case
                || words(line.code()).count() == self.size + 1
                    && line.number > block[0].number + 1
                    && extra != "0"
            {
                return Err(line.error(
                    extra,
                    format!("this number is more than a size of {} needs", self.size),
                ));
            }
        }
        Picture::from_cells(cells, self.size).board(integers, TARGET, options)
    }

    /// Uses the case up, leaving whatever follows it on its last line.
    fn consume<R: Read>(self, lines: &mut Lines<R>) {
        let rest = cells(lines.front(self.lines))
            .nth(1 + self.size * self.size)
            .map(|(line, word)| line.offset(word));
        lines.take(self.lines - usize::from(rest.is_some()));
        if let Some(offset) = rest {
            lines.consume(offset);
        }
    }
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    let rows: String = sheet.rows("0", "x").iter().map(|row| row.join(" ") + "\n").collect();
    let size = sheet.board.rows();
    if size == sheet.board.columns() { format!("{size}\n{rows}") } else { rows + "\n" }
}
