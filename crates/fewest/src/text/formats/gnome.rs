//! A level of GNOME Klotski: `#` wall, space empty, `*` the target, `.` its goal, `-` a gate.

use std::io::Read;

use super::{Reading, line};
use crate::slide::{MAX_SIDE, Terrain};
use crate::text::kind::Kind;
use crate::text::lines::{Line, Lines};
use crate::text::picture::{Mark, Picture, Row, label};
use crate::text::table::MOST_CELLS;
use crate::text::tokens::characters;
use crate::text::writer::Sheet;
use crate::text::{Format, Options};

fn start_legend(cell: &str) -> Result<Mark<'_>, String> {
    match cell {
        " " | "." | "" => Ok(Mark::Ground(Terrain::Floor)),
        "#" => Ok(Mark::Ground(Terrain::Wall)),
        "-" => Ok(Mark::Ground(Terrain::Gate)),
        "*" => Ok(Mark::Piece(cell)),
        _ => label(cell).map(Mark::Piece),
    }
}

fn goal_legend(cell: &str) -> Result<Mark<'_>, String> {
    Ok(if cell == "." { Mark::Piece("*") } else { Mark::Ground(Terrain::Floor) })
}

/// Rows of small letters and spaces look like prose, so only a line with none of the picture's
/// own marks is a title, and only one with a single `#` before its words is a comment.
fn is_row(line: &Line) -> bool {
    let text = line.text.trim();
    let has_marks =
        text.contains(['*', '-']) || text.matches('#').count() > 1 || text.starts_with('.');
    let is_drawn = text.chars().all(|cell| cell.is_alphanumeric() || " .#-*".contains(cell));
    let is_wordy = matches!(Kind::of(line), Kind::Prose | Kind::Word | Kind::Comment);
    !text.is_empty()
        && if is_wordy { has_marks && is_drawn && !is_title_with_marks(text) } else { true }
}

/// Such as `Level-1` or `## Daisy`: it has a capitalised word, and no wall after it.
fn is_title_with_marks(text: &str) -> bool {
    let word = text.trim_start_matches(['#', '*', ' ']);
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.take(2).all(char::is_lowercase)
        && !word.contains(['#', '.'])
}

/// How many of the next lines are the picture. It runs over blank lines until it has its target
/// and its goal, since a row of the outside may be all spaces.
fn extent<R: Read>(lines: &mut Lines<R>, over_blanks: bool) -> (usize, bool) {
    let (mut count, mut end, mut has_target, mut has_goal) = (0, 0, false, false);
    while let Some(line) = lines.peek(count).filter(|_| count <= MAX_SIDE) {
        count += 1;
        if is_row(line) && !line::is_whole_board_shaped(line) {
            has_target |= line.text.contains('*');
            has_goal |= line.text.contains('.');
            end = count;
        } else if !line.text.trim().is_empty()
            || has_target && has_goal
            || !(over_blanks || has_target || line.text.len() > 1)
        {
            break;
        }
    }
    (end, has_target)
}

pub(in crate::text) fn begins<R: Read>(lines: &mut Lines<R>, options: &Options) -> bool {
    let Some(first) = lines.peek(0) else { return false };
    match options.format {
        Some(format) => format == Format::Gnome && is_row(first),
        None => {
            let has_marks =
                first.text.contains(['#', '*', '-', '.']) && first.text.trim().len() <= MAX_SIDE;
            has_marks
                && is_row(first)
                && !line::is_board_and_no_row(first, options)
                && extent(lines, false).1
        }
    }
}

pub(in crate::text) fn read<R: Read>(lines: &mut Lines<R>) -> Reading {
    let (extent, _) = extent(lines, true);
    let block = lines.take(extent.max(1));
    if extent > MAX_SIDE {
        lines.skip_while(is_row);
    }
    let first = block.first()?;
    // The board is the smallest rectangle round all that is drawn.
    let drawn = || block.iter().map(|line| line.text.trim_end()).filter(|text| !text.is_empty());
    let left =
        drawn().map(|text| text.chars().take_while(|cell| cell.is_whitespace()).count()).min()?;
    let width = (drawn().map(|text| text.chars().count()).max()? - left).min(MOST_CELLS);
    let rows = block.iter().map(|line| {
        let text = line.text.trim_end();
        let cells = characters(text).skip(left).chain(std::iter::repeat(&text[text.len()..]));
        Row { line, cells: cells.take(width).collect() }
    });
    let picture = Picture::from_rows(first, &rows.collect::<Vec<_>>());
    Some(picture.and_then(|picture| picture.blocks(start_legend, &picture, goal_legend)))
}

pub(in crate::text) fn write(sheet: &Sheet) -> String {
    let cell = |(start, goal): (&str, &str)| {
        if (start, goal) == (" ", "*") { "." } else { start }.to_owned()
    };
    let rows = sheet.rows(" ", "#").into_iter().zip(sheet.goal_rows(" ", "#"));
    let picture =
        rows.map(|(start, goal)| start.into_iter().zip(goal).map(cell).collect::<String>() + "\n");
    sheet.title() + &picture.collect::<String>() + "\n"
}
