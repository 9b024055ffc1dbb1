//! Asks every format about the text ahead, and decides among their answers.
//!
//! A format says no, or gives a [`Reading`] of a whole block: a puzzle, or "mine, but broken here".
//! The grid takes whatever might be a row and no other wants, so only prose is ever left over.

use super::encoding::{UNDECODED, UNDECODED_TEXT};
use super::formats::{
    Reading, arrow, csv, drexel, exit_grid, frame, gnome, grid, huarong, jams, json, line, numbers,
    rotation, sokoban, tiles, toml, toronto,
};
use super::kind::{Kind, before_comment, is_drawn};
use super::likeness::might_be_row;
use super::lines::{Ahead, End, Line, Lines};
use super::pair::Pair;
use super::tokens::words;
use super::unused::unused_option;
use super::{Entry, Format, Options, ReadError, Result, block, code, diagnosis, rejoin};
use crate::puzzle::slide::MAX_SIDE;

type Read = fn(&mut Ahead, &Options) -> Reading;

struct Form(Format, fn(&mut Ahead, &Options) -> bool, Read);

/// These have a head or a shape that nothing else has. The first to know its own is not doubted,
/// so that its puzzle is answered without waiting for the end of the block.
const ANNOUNCED: &[Form] = &[
    Form(Format::Json, json::is_mine, json::read),
    Form(Format::Toml, toml::is_mine, toml::read),
    // Sokoban is only refused. It has no name of its own, and would pass for GNOME Klotski.
    Form(Format::Gnome, sokoban::is_mine, sokoban::read),
    Form(Format::Tiles, tiles::is_mine, tiles::read),
    Form(Format::Csv, csv::is_mine, csv::read),
    Form(Format::Jams, jams::is_mine, jams::read),
    Form(Format::ExitGrid, exit_grid::is_mine, exit_grid::read),
    Form(Format::Drexel, drexel::is_mine, drexel::read),
    Form(Format::Rotation, rotation::is_mine, rotation::read),
    Form(Format::Numbers, numbers::has_size_line, numbers::read_sized),
    Form(Format::Grid, frame::is_mine, frame::read),
    Form(Format::Line, line::is_whole_board, line::read),
    Form(Format::Grid, arrow::is_mine, arrow::read),
];

/// These are bare pictures, and all are asked. Of their errors, the first is given.
const DRAWN: &[Form] = &[
    Form(Format::Toronto, toronto::is_mine, toronto::read),
    Form(Format::Gnome, gnome::is_mine, gnome::read),
    Form(Format::Numbers, numbers::may_begin_with_size, numbers::read_sized),
    Form(Format::Numbers, numbers::is_mine, numbers::read),
    Form(Format::Huarong, |_, _| false, huarong::read),
    Form(Format::Line, line::is_list, line::read),
    Form(Format::Grid, grid::is_mine, grid::read),
];

/// A list of puzzles that the next line may go on with.
#[derive(Default)]
pub(super) enum Run {
    #[default]
    None,
    /// Of boards on one line each, with the last of them.
    Lines(String),
    Numbers,
    Rotation,
}

/// The puzzle that begins on the next line, unless that is a title or a comment. `shared_goal` is
/// a goal that stood before earlier boards, and holds until the next goal.
pub(super) fn next(
    lines: &mut Ahead,
    options: &Options,
    run: &mut Run,
    shared_goal: &mut Option<String>,
) -> Option<(Format, Reading)> {
    let as_reading = |pair: Pair| {
        (Format::Grid, Reading { entry: read_pair(&pair, options), end: End::After(pair.end) })
    };
    if is_document(lines, options) {
        return next_board(lines, options, run);
    } else if let Some(pair) = Pair::ahead(lines) {
        (*run, *shared_goal) = (Run::None, pair.is_goal_first().then(|| pair.goal_text()));
        return Some(as_reading(pair));
    } else if let Some(literal) = code::literal(lines, 0) {
        *run = Run::None;
        if has_setting_at(lines, literal.end) {
            return Some((Format::Toml, toml::read(lines, options)));
        }
        literal.replace_in(lines);
    }
    if shared_goal.is_some() && options.goal.is_none() {
        return next_board(lines, &Options { goal: shared_goal.clone(), ..options.clone() }, run);
    }
    let (format, reading) = next_board(lines, options, run)?;
    if let (End::After(count), false) = (reading.end, format.is_record())
        && let Some(pair) = Pair::with_goal_after(lines, count)
    {
        *run = Run::None;
        return Some(as_reading(pair));
    }
    Some((format, reading))
}

/// The same for one board, or one record.
fn next_board(lines: &mut Ahead, options: &Options, run: &mut Run) -> Option<(Format, Reading)> {
    if matches!(options.format, None | Some(Format::Grid))
        && !matches!(run, Run::Rotation | Run::Lines(_))
        && let Some(reading) = arrow::read_printed(lines, options)
    {
        return Some((Format::Grid, reading));
    }
    let first = lines.peek(0)?;
    let (format, mut reading) = match run {
        Run::Rotation if rotation::goes_on(first) => {
            (Format::Rotation, rotation::read(lines, options))
        }
        Run::Lines(last) if line::goes_on(first, last) => match line::read(lines, options) {
            Reading { entry: Err(_), .. } if tiles::is_mine(lines, options) => {
                decide(lines, options)?
            }
            reading => (Format::Line, reading),
        },
        Run::Numbers if first.is_begun() => (Format::Numbers, numbers::read_sized(lines, options)),
        _ => reconsider(decide(lines, options)?, lines, options),
    };
    *run = match format {
        Format::Line => Run::Lines(lines.peek(0)?.rest().into()),
        Format::Numbers => Run::Numbers,
        Format::Rotation => Run::Rotation,
        _ => Run::None,
    };
    let (End::After(count) | End::Within(count, _) | End::Beyond(count)) = reading.end else {
        return Some((format, reading));
    };
    let block = lines.front(count);
    let fault = match (&reading.entry, format) {
        (Err(_), _) => block.iter().find_map(undecoded),
        (_, Format::Json | Format::Toml | Format::Gnome) => None,
        (_, Format::Line | Format::Grid | Format::ExitGrid) => {
            row_in_comment(block, before_comment)
        }
        _ => row_in_comment(block, |text| text.split('#').next().unwrap_or(text)),
    };
    reading.entry = fault.map_or(reading.entry, Err);
    Some((format, reading))
}

/// Whether the next line is TOML, which an assignment in a program's code may look like.
fn is_document(lines: &mut Ahead, options: &Options) -> bool {
    let has_key = lines.peek(0).is_some_and(|line| toml::key(line).is_some());
    matches!(options.format, Some(Format::Toml | Format::Json))
        || has_key && code::literal(lines, 0).is_none_or(|literal| literal.is_text)
}

/// Whether an assignment is followed by a key of TOML, so that its own name is a mistyped key.
fn has_setting_at(lines: &mut Ahead, at: usize) -> bool {
    lines.peek(0).is_some_and(|first| code::assignment(first.rest()).is_some())
        && lines.peek(at).is_some_and(|line| toml::key(line).is_some())
}

/// The start is read as any board is, with the other board for its goal.
fn read_pair(pair: &Pair, options: &Options) -> Result<Entry> {
    let Some(first) = pair.start.first() else {
        let message =
            "this board is titled as a goal, but no start is beside it: title that `Start:`";
        return Err(pair.goal[0].fault(message));
    };
    if pair.is_printed {
        return pair.printed_entry(options);
    }
    let goal = options.goal.clone().or_else(|| Some(pair.goal_text()));
    let options = &Options { goal, ..options.clone() };
    let entry = read_alone(pair.start.clone(), options);
    let entry = entry.unwrap_or_else(|| Err(first.fault("expected one board as the start")))?;
    unused_option(options, &entry.puzzle).map_or(Ok(entry), |message| Err(first.fault(message)))
}

/// The reading of some lines, if they are all one puzzle.
fn read_alone(rows: Vec<Line>, options: &Options) -> Option<Result<Entry>> {
    let lines: &mut Ahead = &mut Lines::of(rows);
    code::unwrap(lines);
    let (_, Reading { entry, end }) = decide(lines, options)?;
    lines.advance(end);
    (entry.is_err() || lines.next_content(0).is_none()).then_some(entry)
}

/// A format may have had only part of a grid, or a text that is in no format.
fn reconsider(
    (format, reading): (Format, Reading),
    lines: &mut Ahead,
    options: &Options,
) -> (Format, Reading) {
    let read = |rows| read_alone(rows, options)?.ok();
    let better = rejoin::reading(lines, (format, &reading), options, read)
        .or_else(|| diagnosis::refusal(lines, format, &reading, options));
    (format, better.unwrap_or(reading))
}

fn decide(lines: &mut Ahead, options: &Options) -> Option<(Format, Reading)> {
    let allowed = |forms: &'static [Form]| {
        forms.iter().filter(|Form(format, ..)| options.format.is_none_or(|given| given == *format))
    };
    if let Some(Form(format, _, read)) = allowed(ANNOUNCED).find(|form| form.1(lines, options)) {
        return Some((*format, read(lines, options)));
    }
    let claims: Vec<&Form> = allowed(DRAWN).filter(|form| form.1(lines, options)).collect();
    let readings = claims.into_iter().map(|Form(format, _, read)| (*format, read(lines, options)));
    let (valid, broken): (Vec<_>, Vec<_>) = readings.partition(|(_, read)| read.entry.is_ok());
    let [first, second] = [0, 1].map(|at| valid.get(at));
    if let Some(((format, reading), (other, rival))) = first.zip(second)
        && reading.entry.iter().zip(&rival.entry).any(|(a, b)| a.puzzle != b.puzzle)
    {
        let error = lines.peek(0)?.fault(match format == other {
            true => "the first number may be the size or a cell: give setting `size`".into(),
            false => {
                format!(
                    "this is one puzzle as {format} and another as {other}: give setting `format`"
                )
            }
        });
        return Some((*format, Reading { entry: Err(error), end: rival.end }));
    }
    valid.into_iter().chain(broken).next().or_else(|| {
        // A format that was asked for by name must say what it finds wrong with any board.
        let is_board =
            ANNOUNCED.iter().any(|form| form.1(lines, options)) || block::is_row(lines, 0);
        let Form(format, _, read) = allowed(ANNOUNCED).chain(allowed(DRAWN)).next_back()?;
        is_board.then(|| (*format, read(lines, options)))
    })
}

/// Bytes that could not be decoded explain any fault near them, unless they are in a comment.
pub(super) fn undecoded(line: &Line) -> Option<ReadError> {
    let text = before_comment(line.rest());
    let at = text.find(UNDECODED).filter(|_| line.kind() != Kind::Comment)?;
    Some(line.error(&text[at..], UNDECODED_TEXT))
}

/// Where a line end was typed as `#` or lost, the next row is in a comment.
fn row_in_comment(block: &[Line], code: fn(&str) -> &str) -> Option<ReadError> {
    let row = block.iter().map(|line| code(line.rest())).rfind(|row| row.trim().len() > 3)?;
    let has_row = |comment: &str| {
        let mut drawn = words(comment).take(MAX_SIDE).filter(|word| is_drawn(word));
        might_be_row(comment, row) || drawn.any(|word| might_be_row(word, row))
    };
    block.iter().find_map(|line| {
        let comment = &line.rest()[code(line.rest()).len()..];
        let message = "this looks like a row, so it is not taken for a comment";
        (comment.contains(char::is_alphanumeric) && has_row(comment))
            .then(|| line.error(comment, message))
    })
}
