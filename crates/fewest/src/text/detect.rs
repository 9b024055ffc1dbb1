//! Tells from the next few lines what they are.

use std::io::Read;

use super::formats::{csv, exit_grid, gnome, jams, json, line, numbers, rotation, toml};
use super::kind::{Kind, LONG, is_small_label};
use super::lines::{Line, Lines};
use super::table::{self, Table};
use super::tokens::{numbers, words};
use super::{Format, Options};

pub(super) enum Next {
    Puzzle(Format),
    Title,
    /// A line that says nothing.
    Nothing,
}

/// `run` is the format of the last puzzle, if no blank line has come since.
pub(super) fn next<R: Read>(
    lines: &mut Lines<R>,
    options: &Options,
    run: Option<Format>,
) -> Option<Next> {
    let kind = lines.kind(0)?;
    let given = |detected| Next::Puzzle(options.format.unwrap_or(detected));
    let first = lines.peek(0)?;
    if !kind.is_silent() {
        if let Some(format) = by_first_line(first) {
            return Some(given(format));
        } else if words(first.code()).eq(["0"]) {
            return Some(Next::Nothing);
        }
    }
    if gnome::begins(lines, options) {
        return Some(Next::Puzzle(Format::Gnome));
    }
    Some(match kind {
        Kind::Blank | Kind::Comment => Next::Nothing,
        Kind::EmptyFields if opens_spreadsheet(lines) => given(spreadsheet_format(lines)),
        Kind::EmptyFields => Next::Nothing,
        Kind::WallOrComment if line::is_board(lines.peek(0)?, options) => given(Format::Line),
        Kind::WallOrComment if opens_grid(lines) => given(Format::Grid),
        Kind::WallOrComment => Next::Nothing,
        _ if options.format == Some(Format::Rotation)
            && kind != Kind::Prose
            && kind != Kind::Word =>
        {
            given(Format::Rotation)
        }
        Kind::Prose => Next::Title,
        Kind::Word if is_title_word(lines) => Next::Title,
        _ if options.format.is_none_or(|format| format == Format::Jams)
            && run != Some(Format::Line)
            && jams::is_named(lines) =>
        {
            Next::Title
        }
        Kind::Numbers if is_numbering(lines) => Next::Title,
        _ if options.format.is_some() => given(Format::Line),
        Kind::Numbers => Next::Puzzle(numeric_format(lines, options, run)),
        _ if run == Some(Format::Line) || is_list_of_boards(lines, options) => given(Format::Line),
        _ => Next::Puzzle(Format::Grid),
    })
}

/// The formats that have words of their own.
pub(super) fn by_first_line(line: &Line) -> Option<Format> {
    if json::begins(line) {
        Some(Format::Json)
    } else if toml::begins(line) {
        Some(Format::Toml)
    } else {
        csv::begins(line).then_some(Format::Csv)
    }
}

fn numeric_format<R: Read>(lines: &mut Lines<R>, options: &Options, run: Option<Format>) -> Format {
    let only_word = |lines: &mut Lines<R>, at: usize| {
        let mut words = words(lines.peek(at)?.code());
        words.next().filter(|_| words.next().is_none()).map(str::len)
    };
    if run == Some(Format::Rotation)
        || (!numbers::is_size_and_rows(lines) && rotation::begins(lines))
    {
        Format::Rotation
    } else if jams::begins(lines) {
        Format::Jams
    } else if exit_grid::begins(lines) {
        Format::ExitGrid
    } else if only_word(lines, 0) >= Some(LONG)
        && lines.peek(0).is_some_and(|first| line::is_board(first, options))
    {
        Format::Line
    } else if only_word(lines, 0)
        .is_some_and(|digits| digits > 2 && only_word(lines, 1) == Some(digits))
    {
        Format::Grid
    } else {
        Format::Numbers
    }
}

/// A lone number above a board of letters counts the levels.
fn is_numbering<R: Read>(lines: &mut Lines<R>) -> bool {
    let is_short =
        |text: &str| numbers::<1>(text).is_some() && words(text).all(|word| word.len() < 3);
    lines.peek(0).is_some_and(|first| is_short(first.code()))
        && lines.peek(1).is_some_and(|next| {
            let lettered =
                words(next.code()).all(|word| !word.contains(|c: char| c.is_ascii_digit()));
            Kind::of(next) == Kind::Cells && lettered
        })
}

/// A word is a title unless it could be a row of the board below it, rightly typed or not.
fn is_title_word<R: Read>(lines: &mut Lines<R>) -> bool {
    let next_is_whole = lines.peek(1).is_some_and(line::is_whole_board_shaped);
    if next_is_whole || lines.kind(1) == Some(Kind::Numbers) {
        return true;
    }
    let extent = table::extent(lines);
    let Some((word, below)) = lines.front(extent).split_first() else { return true };
    let mut rows = below.iter().filter(|row| matches!(Kind::of(row), Kind::Cells | Kind::Word));
    let is_small = !word.code().contains(char::is_uppercase);
    let width = table::cells(word.code()).len();
    !rows.any(|row| {
        let same_width = table::cells(row.code()).len() == width;
        row.code().contains(is_small_label) && (is_small || same_width)
            || same_width && has_repeats(word.code().trim())
    })
}

/// Whether a character stands next to its like, as in any horizontal piece.
fn has_repeats(word: &str) -> bool {
    word.chars().zip(word.chars().skip(1)).any(|(character, next)| character == next)
}

/// Whether the next line, which has only delimiters, is the top row of a grid.
fn opens_spreadsheet<R: Read>(lines: &mut Lines<R>) -> bool {
    let Some(content) = lines.next_content(0).filter(|&at| at < crate::slide::MAX_SIDE) else {
        return false;
    };
    let is_row = |line: &_| by_first_line(line).is_none() && !line::is_whole_board_shaped(line);
    lines.peek(content).is_some_and(is_row) && opens_grid(lines)
}

fn spreadsheet_format<R: Read>(lines: &mut Lines<R>) -> Format {
    let content = lines.next_content(0).and_then(|at| lines.kind(at));
    if content == Some(Kind::Numbers) { Format::Numbers } else { Format::Grid }
}

/// Whether the next line is the top row of a grid.
fn opens_grid<R: Read>(lines: &mut Lines<R>) -> bool {
    let second_is_row = lines.peek(1).is_some_and(|second| !line::is_whole_board_shaped(second));
    let extent = if second_is_row { table::extent(lines) } else { 0 };
    let block = lines.front(extent);
    let rows = Table::new(block).rows;
    let has_pieces = |row: &super::picture::Row| {
        row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
    };
    let is_anchored =
        block.iter().any(|line| matches!(Kind::of(line), Kind::Cells | Kind::Numbers))
            || rows.iter().all(|row| row.cells.len() == rows[0].cells.len())
                && block.len() == rows.len();
    rows.len() > 1
        && rows[0].line.number == block[0].number
        && rows.iter().any(has_pieces)
        && is_anchored
}

/// Whether each of the next lines is a board, rather than a row of one. Both cannot be valid,
/// since a grid has its target in one row only. A line that settles it is answered at once.
fn is_list_of_boards<R: Read>(lines: &mut Lines<R>, options: &Options) -> bool {
    let Some(first) = lines.peek(0) else { return false };
    if line::is_whole_board_shaped(first) || line::is_board_and_no_row(first, options) {
        return true;
    }
    let extent = table::extent(lines);
    let block = lines.front(extent).iter().filter(|line| !Kind::of(line).is_silent());
    let (count, boards) =
        (block.clone().count(), block.filter(|line| line::is_board(line, options)).count());
    count == 1 || (boards > 1 && 2 * boards > count)
}
