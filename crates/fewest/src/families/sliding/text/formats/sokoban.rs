//! Recognises a Sokoban level, in order to refuse it: its signs would pass for GNOME Klotski's.
//!
//! The format is XSB: `#` wall, `@` player, `$` box, `.` goal, `+` and `*` the player and a box on a
//! goal, and a space, `-` or `_` for floor. Some files have `p`, `P`, `b` and `B` for the player and
//! the boxes. Run-length encoding puts a count before a sign, and `|` between rows.

use crate::text::form::Reading;
use crate::text::kind::Kind;
use crate::text::lines::{Ahead, End, Line};
use crate::text::{Format, Options};

/// The most lines in a level, and in the remarks before or after one.
const MOST_LINES: usize = 128;

pub(super) const REFUSAL: &str = "this is a Sokoban level, and Sokoban is not supported";

const FLOORS: [char; 4] = [' ', '\t', '-', '_'];

fn is_row(line: &Line) -> bool {
    let is_sign = |mark: char| "#@+$*.pPbB|/()".contains(mark) || mark.is_ascii_digit();
    let text = drawing(line);
    text.contains('#') && text.chars().all(|mark| is_sign(mark) || FLOORS.contains(&mark))
}

/// The line before any comment.
fn drawing(line: &Line) -> &str {
    line.rest().split(';').next().unwrap_or_default()
}

fn is_comment(line: &Line) -> bool {
    let text = line.rest().trim_start();
    text.starts_with(';') || text.starts_with("::")
}

/// How many cells have one of these signs, with the counts of run-length encoding applied.
fn count(rows: &[&str], signs: &str) -> usize {
    let runs = rows.iter().flat_map(|row| row.split_inclusive(|mark: char| !mark.is_ascii_digit()));
    let counts = runs.filter_map(|run| run.strip_suffix(|mark| signs.contains(mark)));
    counts.map(|digits| usize::from(digits.parse::<u8>().unwrap_or(1))).sum()
}

fn is_level(lines: &[Line]) -> bool {
    let rows = Vec::from_iter(lines.iter().flat_map(|line| drawing(line).split(['|', '/'])));
    let count = |signs| count(&rows, signs);
    let is_walled = |row: &&str| {
        let row = row.trim_matches(|mark: char| FLOORS.contains(&mark) || mark.is_ascii_digit());
        row.is_empty() || row.starts_with(['#', '*']) && row.ends_with(['#', '*'])
    };
    let is_closed = rows.len() > 2 && rows.iter().all(is_walled);
    let has_player = count("@+") > 0 || count("pP") == 1 && count("$b") == count(".P");
    let has_boxes = count("$") > 0 && (has_player || is_closed && count("$") == count("."));
    count("#") > 3 && (has_boxes || is_closed && has_player && count("*bB") > 0)
}

/// Whether the lines are a level, but for blank lines and for remarks after the last wall of a row.
pub(super) fn is_untidy_level(lines: &[Line]) -> bool {
    let walled = |line: &Line| Some(line.only(&line.text[..=line.text.rfind('#')?]));
    let rows = Vec::from_iter(lines.iter().filter_map(walled));
    rows.iter().all(is_row) && is_level(&rows)
}

/// Where the level ends that begins on the next line, or after the titles and comments there.
fn extent(lines: &mut Ahead) -> Option<usize> {
    let (mut top, mut has_comment) = (0, false);
    while let Some(line) = lines.peek(top).filter(|line| !is_row(line)) {
        has_comment |= is_comment(line);
        let is_remark = match line.kind() {
            Kind::Title => true,
            Kind::Cells => is_comment(line),
            _ => has_comment,
        };
        top = Some(top + 1).filter(|&top| is_remark && top < MOST_LINES)?;
    }
    // An empty row inside a level is written with one sign for floor.
    let is_inside = |line: &Line| is_row(line) || matches!(line.rest().trim(), "-" | "_");
    let mut end = top + 1;
    let is_on_one_line = is_level(lines.front(end).get(top..=top)?);
    while !is_on_one_line && end < top + MOST_LINES && lines.peek(end).is_some_and(is_inside) {
        end += 1;
    }
    is_level(&lines.front(end)[top..]).then_some(end)
}

pub(crate) fn is_mine(lines: &mut Ahead, options: &Options) -> bool {
    options.format != Some(Format::Gnome) && extent(lines).is_some()
}

pub(crate) fn read(lines: &mut Ahead, _: &Options) -> Reading {
    let mut end = extent(lines).unwrap_or(1);
    let level = lines.front(end);
    let top = level.iter().find(|line| is_row(line)).unwrap_or(&level[0]);
    let entry = Err(top.fault(REFUSAL));
    // A collection puts a title, an author or a solution right under each level.
    let mut touches = true;
    for at in end..end + MOST_LINES {
        match lines.peek(at).filter(|line| !is_row(line)) {
            Some(line) if line.kind() == Kind::Blank => touches = false,
            Some(line) if touches || is_comment(line) => end = at + 1,
            _ => break,
        }
    }
    Reading { entry, end: End::After(end) }
}
