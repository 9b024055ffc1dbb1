//! A board on one line: `..B.AAB.........`, `..B./AAB./..../....`, or a database's `MOVES BOARD STATES`.

use super::huarong;
use crate::slide::MAX_SIDE;
use crate::text::kind::{Kind, LONG};
use crate::text::lines::Line;
use crate::text::picture::{Picture, Row, Target, letters};
use crate::text::table::{MOST_CELLS, cells};
use crate::text::tokens::{characters, digits, number, words};
use crate::text::writer::Sheet;
use crate::text::{Entry, Options, ReadError};

/// The parts of a line: the board, and what stands before it.
struct Parts<'a> {
    heading: &'a str,
    board: &'a str,
}

fn parts(line: &Line) -> Parts<'_> {
    // A `#` within a word is a wall.
    let comment = line.text.match_indices('#').map(|(at, _)| at).find(|&at| {
        line.text[..at].ends_with(char::is_whitespace) && at > line.offset(line.text.trim_start())
    });
    let text = &line.text[..comment.unwrap_or(line.text.len())];
    let is_long = |word: &&str| word.len() >= LONG || word.matches('/').count() > 1;
    let mut long = words(text).filter(is_long);
    let all: Vec<&str> = words(text).take(MOST_CELLS).collect();
    let (first, last) = match (long.next(), long.next(), &all[..]) {
        (Some(board), None, _) => (board, board),
        (_, _, [moves, first, .., last, states])
            if is_count(moves, first) && is_count(states, last) =>
        {
            (*first, *last)
        }
        (_, _, [moves, board, states]) if is_count(moves, board) && is_count(states, board) => {
            (*board, *board)
        }
        _ => return Parts { heading: "", board: text },
    };
    Parts {
        heading: &text[..line.offset(first)],
        board: &text[line.offset(first)..line.offset(last) + last.len()],
    }
}

fn is_count(word: &str, beside: &str) -> bool {
    digits(word).is_some() && digits(beside).is_none() && beside.len() > 2
}

pub(in crate::text) fn picture<'a>(
    line: &'a Line,
    board: &'a str,
    options: &Options,
) -> Result<Picture<'a>, ReadError> {
    let row = |cells| Row { line, cells };
    let rows: Vec<Row> = if board.contains('/') {
        let rows = board.split('/').filter(|row| words(row).next().is_some());
        rows.take(MAX_SIDE + 1).map(cells).map(row).collect()
    } else if words(board).nth(1).is_some()
        && words(board).all(|word| word.len() > 1)
        && !board.contains(",,")
    {
        words(board)
            .take(MAX_SIDE + 1)
            .map(|word| row(characters(word).take(MOST_CELLS).collect()))
            .collect()
    } else {
        let cells = cells(board);
        let (count, side) = (cells.len(), cells.len().isqrt());
        let (rows, columns) = options.size.unwrap_or((side, side));
        if count > MAX_SIDE * MAX_SIDE {
            return Err(line.error(
                board,
                format!("this board is past the limit of {MAX_SIDE} by {MAX_SIDE} cells"),
            ));
        } else if count == 0 || rows.checked_mul(columns) != Some(count) {
            let message = match options.size {
                Some(_) => format!("{count} cells do not fill a board of {rows}x{columns}"),
                None => format!(
                    "{count} cells do not make a square: put / between the rows, or give --size"
                ),
            };
            return Err(line.error(board.trim_start(), message));
        }
        return Ok(Picture::from_cells(
            cells.into_iter().map(|cell| (line, cell)).collect(),
            columns,
        ));
    };
    Picture::from_rows(line, &rows)
}

pub(in crate::text) fn read(line: &Line, options: &Options) -> Result<Entry, ReadError> {
    let Parts { heading, board } = parts(line);
    let read_lanes =
        |board| picture(line, board, options)?.board(letters, Target::Named("A"), options);
    let read = |board| {
        if options.size.is_none() && huarong::has_its_length(board) {
            huarong::from_cells(line, board)
        } else {
            read_lanes(board)
        }
    };
    let mut entry = read(board).or_else(|error| match board.split_once('#') {
        Some((before_comment, _)) => read(before_comment).map_err(|_| error),
        None => Err(error),
    })?;
    let heading: Vec<&str> = words(heading).take(MAX_SIDE).collect();
    match heading[..] {
        [] => {}
        [moves] if digits(moves).is_some() => {
            entry.stated_length = number(moves).and_then(|moves| moves.try_into().ok())
        }
        _ => entry.name = Some(heading.join(" ").trim_end_matches(':').to_owned()),
    }
    Ok(entry)
}

pub(in crate::text) fn is_board(line: &Line, options: &Options) -> bool {
    read(line, options).is_ok()
}

/// Whether the line, valid or not, is too long or too divided to be a row of a grid.
pub(in crate::text) fn is_whole_board_shaped(line: &Line) -> bool {
    if Kind::of(line) != Kind::Cells {
        return false;
    }
    let Parts { heading, board } = parts(line);
    let is_mixed_row =
        |word: &str| word.len() > 2 && word.contains('.') && word.contains(char::is_alphabetic);
    !heading.trim().is_empty() && words(heading).next().is_some()
        || board.contains('/')
        || cells(line.code()).len() > MAX_SIDE
        || words(board).nth(1).is_some()
            && words(board).any(is_mixed_row)
            && words(board).all(|word| word.len() > 2)
}

/// Whether the line is a valid board with a vertical piece, which as a row would be split.
pub(in crate::text) fn is_board_and_no_row(line: &Line, options: &Options) -> bool {
    let cells = cells(line.code());
    let runs: Vec<&str> = cells.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
    let is_split =
        |at: usize| !matches!(runs[at], "." | "o" | "x" | "") && runs[..at].contains(&runs[at]);
    ((0..runs.len()).any(is_split)
        || words(line.code()).nth(2).is_some() && cells.iter().all(|cell| cell.len() > 2))
        && is_board(line, options)
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    let rows: Vec<String> = sheet.rows(".", "x").iter().map(|row| row.concat()).collect();
    let is_plain = sheet.board.rows() == sheet.board.columns() && sheet.board.rows() > 3;
    rows.join(if is_plain { "" } else { "/" }) + if rows.len() == 1 { "/\n" } else { "\n" }
}
