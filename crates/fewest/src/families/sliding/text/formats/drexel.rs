//! `WIDTH,HEIGHT,` and then integers: 1 wall, 0 empty, 2 the target, and -1 the cells that it must
//! cover and that only it may enter.

use crate::families::sliding::model::Motion;
use crate::families::sliding::text::aim::Aim;
use crate::families::sliding::text::picture::{FLOOR, GATE, Picture, Row, WALL, piece};
use crate::families::sliding::text::sheet::Sheet;
use crate::puzzle::MAX_SIDE;
use crate::text::error::quote;
use crate::text::form::Reading;
use crate::text::lines::{Ahead, End, Line};
use crate::text::notes::Notes;
use crate::text::tokens::{MOST_CELLS, digits, is_integer, is_minus_one, number, numbers, words};
use crate::text::{Entry, Options, Result};

/// The rows and columns.
fn size(head: &Line) -> Option<(usize, usize)> {
    let mut sides =
        words(head.code()).map(|word| number(word).filter(|side| (1..=MAX_SIDE).contains(side)));
    let (width, height) = (sides.next()??, sides.next()??);
    Some((height, width))
}

fn is_on_one_line(head: &Line) -> bool {
    let cells = || words(head.code()).skip(2).take(MOST_CELLS);
    size(head).is_some_and(|(rows, columns)| cells().count() == rows * columns)
        && cells().any(is_minus_one)
        && cells().next().is_some_and(|corner| ["1", "-1"].contains(&corner))
}

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    let Some(head) = lines.peek(0).filter(|head| head.code().contains([',', ';', '\t'])) else {
        return false;
    };
    let has_size_line = numbers::<2>(head.code()).is_some()
        && size(head).is_some_and(|(_, columns)| columns > 2)
        && !head.code().trim_start_matches(' ').starts_with([',', ';', '\t']);
    let width = size(head).map_or(0, |(_, columns)| columns);
    is_on_one_line(head)
        || has_size_line
            && lines.next_content(1).and_then(|at| lines.peek(at)).is_some_and(|row| {
                let is_wall = |word: &&str| ["1", "-1"].contains(word);
                words(row.code()).count() == width && words(row.code()).all(is_integer)
                    || words(row.code()).filter(is_wall).count() > 2
            })
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let head = lines.front(1)[0].clone();
    let is_alone = is_on_one_line(&head);
    let Some(size) = size(&head).filter(|_| is_alone || numbers::<2>(head.code()).is_some()) else {
        let message = format!("expected the width and the height, each from 1 to {MAX_SIDE}");
        return Reading { entry: Err(head.fault(message)), end: End::Beyond(1) };
    };
    let (mut block, mut end) = (Vec::new(), 1);
    while !is_alone
        && block.len() < size.0
        && let Some(at) = lines.next_content(end)
    {
        block.extend(lines.peek(at).cloned());
        end = at + 1;
    }
    let picture = if is_alone {
        let cells = words(head.code()).skip(2).map(|cell| (&head, cell));
        Picture::folded(&head, cells.collect(), Some(size))
    } else {
        let cells = |line| words(Line::code(line)).take(MOST_CELLS).collect();
        let rows = block.iter().map(|line| Row { line, cells: cells(line) });
        Picture::from_rows(&head, &rows.collect::<Vec<_>>())
    };
    let entry = picture.and_then(|picture| parse(&head, &picture, size, options));
    Reading { entry, end: End::After(end) }
}

fn parse(head: &Line, picture: &Picture, size: (usize, usize), options: &Options) -> Result<Entry> {
    let (rows, columns) = picture.size();
    if (rows, columns) != size {
        return Err(head.fault(format!("the board that follows is {columns} wide and {rows} high")));
    }
    let draft = picture.draft(None, &mut |cell| match digits(cell) {
        Some("0") => Ok(FLOOR),
        Some("1") => Ok(WALL),
        Some(digits) => piece(digits),
        None if is_minus_one(cell) => Ok(GATE),
        None => Err(format!("{} is not a whole number from -1 up", quote(cell))),
    })?;
    let aim = match options.goal {
        Some(_) => Aim::Target("2"),
        None => Aim::Blocks(draft.gates_goal("2").map_err(|flaw| picture.locate(flaw))?),
    };
    let options = Options { rules: options.rules.or(Some(Motion::Blocks)), ..options.clone() };
    picture.entry(draft, aim, &options, Notes::default())
}

pub(crate) fn write(sheet: &Sheet) -> String {
    let cell = |cell: &str| if cell == "-" { "-1,".into() } else { format!("{cell},") };
    let row = |row: Vec<&str>| row.into_iter().map(cell).collect::<String>() + "\n";
    let rows: String = sheet.rows("0", "1").into_iter().map(row).collect();
    format!("{},{},\n{rows}", sheet.board.columns(), sheet.board.rows())
}
