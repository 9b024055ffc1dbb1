//! `ROWS COLS`, the count of other pieces, then a grid with the target `P` and, outside it, the exit `K`.

use std::io::Read;

use super::Reading;
use crate::Puzzle;
use crate::slide::{Axis, Direction, MAX_SIDE};
use crate::text::kind::Kind;
use crate::text::lines::{Line, Lines};
use crate::text::picture::{Picture, Row, Target, letters};
use crate::text::table::cells;
use crate::text::tokens::numbers;
use crate::text::writer::Sheet;
use crate::text::{Entry, Options, ReadError};

pub(in crate::text) fn begins<R: Read>(lines: &mut Lines<R>) -> bool {
    let mut has_letters = || {
        numbers::<2>(lines.peek(0)?.code())?;
        let second = lines.next_content(1)?;
        let is_count = numbers::<1>(lines.peek(second)?.code()).is_some();
        let top = if is_count { lines.next_content(second + 1)? } else { second };
        Some(matches!(lines.kind(top)?, Kind::Cells | Kind::Word | Kind::WallOrComment))
    };
    has_letters() == Some(true)
}

fn is_exit(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("K")
}

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>, options: &Options) -> Reading {
    let head = lines.pop()?;
    let entry = read_after(&head, lines, options);
    if entry.is_err() {
        lines.skip_while(|line| {
            Kind::of(line) != Kind::Blank && numbers::<2>(line.code()).is_none()
        });
    }
    Some(entry)
}

fn read_after<R: Read>(
    head: &Line,
    lines: &mut Lines<R>,
    options: &Options,
) -> Result<Entry, ReadError> {
    let [height, width] = numbers(head.code())
        .ok_or_else(|| head.fault("expected the numbers of rows and columns"))?;
    if ![height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(head.fault(format!("the rows and columns must each be from 1 to {MAX_SIDE}")));
    }
    lines.skip_while(|line| Kind::of(line).is_silent());
    let count = lines.peek(0).and_then(|line| numbers::<1>(line.code()));
    lines.take(count.iter().len());
    lines.skip_while(|line| Kind::of(line).is_silent());
    let block = take_grid(lines, height, width);

    let mut rows: Vec<Row> =
        block.iter().map(|line| Row { line, cells: row_cells(line, width) }).collect();
    let exit = remove_exit(&mut rows, height, width);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        return Err(row.line.fault(format!(
            "this row has {} cells, but the board has {width} columns",
            row.cells.len()
        )));
    } else if rows.len() != height {
        return Err(head.fault(format!("the board has {height} rows, but {} follow", rows.len())));
    }
    let side = options.exit.or(exit.as_ref().map(|exit| exit.side));
    let side =
        side.ok_or_else(|| head.fault("this board has no exit K outside its grid (see --exit)"))?;
    let oriented = Options { exit: Some(side), ..options.clone() };
    let mut entry =
        Picture::from_rows(head, &rows)?.board(letters, Target::Named("P"), &oriented)?;

    let Puzzle::Slide(board) = &entry.puzzle else { return Ok(entry) };
    let lane = board.exit().map(|(_, lane)| lane);
    if let Some(exit) = exit.filter(|exit| options.exit.is_none() && exit.lane != lane) {
        return Err(exit.line.error(exit.mark, "the exit K is not in line with the target"));
    }
    let others = board.pieces().len() - 1;
    if let Some([stated]) = count.filter(|&[stated]| stated != others) {
        entry.notes.push(format!("the file states {stated} other pieces, but there are {others}"));
    }
    Ok(entry)
}

/// The rows, and one more line if the exit is not beside any of them.
fn take_grid<R: Read>(lines: &mut Lines<R>, height: usize, width: usize) -> Vec<Line> {
    let mut block: Vec<Line> = Vec::new();
    while block.len()
        < height + usize::from(block.iter().all(|line| row_cells(line, width).len() <= width))
    {
        match lines.kind(0) {
            Some(Kind::Comment) => drop(lines.pop()),
            Some(Kind::Cells | Kind::Word | Kind::WallOrComment) => block.extend(lines.pop()),
            _ => break,
        }
    }
    block
}

fn row_cells(line: &Line, width: usize) -> Vec<&str> {
    let whole = cells(&line.text);
    if whole.len() == width || whole.len() == width + 1 { whole } else { cells(line.code()) }
}

struct Exit<'a> {
    side: Direction,
    /// The row or column that it is beside, if any.
    lane: Option<usize>,
    line: &'a Line,
    mark: &'a str,
}

fn remove_exit<'a>(rows: &mut Vec<Row<'a>>, height: usize, width: usize) -> Option<Exit<'a>> {
    let is_alone = |row: &Row| matches!(row.cells[..], [cell] if is_exit(cell));
    for (side, at) in [(Direction::Up, 0), (Direction::Down, rows.len().checked_sub(1)?)] {
        if is_alone(&rows[at]) && (width > 1 || rows.len() > height) {
            let Row { line, cells } = rows.remove(at);
            let column = |line: &Line, cell: &str| line.text[..line.offset(cell)].chars().count();
            let fields = |line: &Line, cell: &str| {
                line.text[..line.offset(cell)].matches([',', ';', '\t']).count()
            };
            let lane = rows.first().and_then(|row| {
                let is_delimited = row
                    .cells
                    .last()
                    .is_some_and(|last| fields(row.line, last) >= width - 1 && width > 1);
                let place = if is_delimited { fields } else { column };
                row.cells.iter().position(|cell| place(row.line, cell) == place(line, cells[0]))
            });
            return Some(Exit { side, lane, line, mark: cells[0] });
        }
    }
    let lane = rows.iter().position(|row| row.cells.len() == width + 1)?;
    let Row { line, cells } = &mut rows[lane];
    let (side, at) = [(Direction::Right, width), (Direction::Left, 0)]
        .into_iter()
        .find(|&(_, at)| is_exit(cells[at]))?;
    Some(Exit { side, lane: Some(lane), line, mark: cells.remove(at) })
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    let board = sheet.board;
    let mut rows: Vec<String> = sheet.rows(".", "x").iter().map(|row| row.concat()).collect();
    if let Some((side, lane)) = board.exit() {
        match side {
            _ if side.axis() == Axis::Vertical => {
                rows.insert(if side.is_forward() { rows.len() } else { 0 }, " ".repeat(lane) + "K");
            }
            Direction::Right => rows[lane].push('K'),
            _ => (0..)
                .zip(&mut rows)
                .for_each(|(at, row)| row.insert(0, if at == lane { 'K' } else { ' ' })),
        }
    }
    let (others, rows) = (board.pieces().len() - 1, rows.join("\n"));
    format!("{}{} {}\n{others}\n{rows}\n\n", sheet.title(), board.rows(), board.columns())
}
