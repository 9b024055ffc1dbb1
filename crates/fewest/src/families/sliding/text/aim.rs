//! Gives a draft its rules and its goal: as the options say, or else the text, or else by a guess.

use super::picture::{FLOOR, GATE, Meaning, Picture, Row, WALL, any_piece};
use super::target;
use crate::families::sliding::model::{Board, Direction, Draft, Fault, Flaw, Motion, Piece};
use crate::puzzle::MAX_SIDE;
use crate::text::lines::{Line, Lines};
use crate::text::notes::Notes;
use crate::text::tokens::{cells, is_separator};
use crate::text::{Entry, Options, ReadError, Result, code};

/// What a format says of the goal.
pub(super) enum Aim<'a> {
    /// This piece must reach the exit.
    Target(&'a str),
    /// The target must be guessed. Where both `A` and `X` could be it, this one is likelier.
    Likelier(&'a str),
    /// The goal, in a format that leaves the rules open.
    Goal(Draft),
    /// The goal, in a format whose rules are blocks.
    Blocks(Draft),
}

impl Picture<'_> {
    /// The puzzle that starts from this picture.
    pub fn entry(&self, draft: Draft, aim: Aim, options: &Options, notes: Notes) -> Result<Entry> {
        entry(draft, aim, options, notes)
            .map_err(|(Fault::Start(flaw) | Fault::Goal(flaw))| self.locate(flaw))
    }
}

pub(super) fn entry(
    draft: Draft,
    aim: Aim,
    options: &Options,
    mut notes: Notes,
) -> Result<Entry, Fault> {
    let (rows, columns) = draft.size();
    if let Some((given_rows, given_columns)) = options.size.filter(|&size| size != (rows, columns))
    {
        let given = format!("{given_rows}x{given_columns}");
        let message = format!("this board is {rows}x{columns}, but setting `size` says {given}");
        return Err(Flaw::whole(message).into());
    }
    let is_full = !draft.has_empty_cell() && options.empty.is_none();
    if is_full {
        notes.guess("took no cell for an empty one (see setting `empty`)");
        notes.suggest(draft.find("空").map(|_| "setting `empty = 空`".into()));
    }
    match board(draft, aim, options, &mut notes) {
        Ok(board) => Ok(Entry::with_notes(board.into(), notes)),
        // A sign for empty that was taken for a piece is the likelier cause.
        Err(Fault::Start(flaw)) if is_full => {
            let cause = flaw.message.split(" (").next().unwrap_or_default();
            let message = format!("{cause}, and no cell is empty (see setting `empty`)");
            Err(Flaw { message, ..flaw }.into())
        }
        Err(fault) => Err(fault),
    }
}

fn board(draft: Draft, aim: Aim, options: &Options, notes: &mut Notes) -> Result<Board, Fault> {
    if options.rules == Some(Motion::Tiles) {
        return Err(Flaw::whole("this format cannot say tiles (see setting `format`)").into());
    }
    let has_exit = options.exit.is_some() || options.target.is_some();
    let exit = options.exit.unwrap_or(Direction::Right);
    let rules = options.rules.or(matches!(aim, Aim::Blocks(_)).then_some(Motion::Blocks));
    let ruled = || Options { rules, ..options.clone() };
    let target = match (aim, &options.goal, draft.klotski_goal()) {
        (Aim::Goal(_) | Aim::Blocks(_), ..) | (_, Some(_), _) if has_exit => {
            return Err(Fault::Goal(Flaw::whole("a goal replaces the target and the exit")));
        }
        (_, Some(text), _) => return with_given_goal(draft, text, &ruled(), notes),
        (Aim::Goal(goal) | Aim::Blocks(goal), ..) => {
            return with_goal(draft, &goal, &ruled(), notes);
        }
        (.., Some(goal)) if !has_exit && options.rules != Some(Motion::Lanes) => {
            notes.guess(
                "took Klotski's goal: the 2x2 piece at the bottom, in the middle (see setting `goal`)",
            );
            return draft.into_blocks(&goal);
        }
        (Aim::Target(_) | Aim::Likelier(_), ..) if options.target.is_some() => {
            let label = options.target.as_deref().unwrap_or_default();
            target::find(&draft, label).map_or(label, Piece::label)
        }
        (Aim::Likelier(label), ..) => target::guess(&draft, label, exit.axis(), notes)?,
        (Aim::Target(label), ..) => target::named(&draft, label, notes),
    };
    let target = target.to_owned();
    if options.rules != Some(Motion::Blocks) {
        return Ok(draft.into_lanes(&target, exit, options.finish.unwrap_or_default())?);
    }
    let (goal, side) = (draft.exit_goal(&target, exit)?, exit.side());
    notes.guess(format!(
        "took the goal to be {target} moved straight to the {side} edge (see setting `goal`)"
    ));
    draft.into_blocks(&goal)
}

/// A goal does not say how pieces move. Bars keep to their lanes unless the rules are blocks.
fn with_goal(
    draft: Draft,
    goal: &Draft,
    options: &Options,
    notes: &mut Notes,
) -> Result<Board, Fault> {
    if !options.rules.map_or(draft.suits_lanes(), |rules| rules == Motion::Lanes) {
        return draft.into_blocks(goal);
    }
    let Some((target, exit)) = draft.lanes_goal(goal).map_err(Fault::Goal)? else {
        let message = "bars keep to their lanes, where the goal is one bar at an end of its lane; \
                       for any other goal they must also move sideways: give setting `rules = blocks`";
        return Err(Flaw::whole(message).into());
    };
    if options.rules.is_none() {
        notes.guess("every piece is a bar, so took the rules to be lanes (see setting `rules`)");
        notes.suggest(Some("setting `rules = blocks`".into()));
    }
    let target = target.to_owned();
    Ok(draft.into_lanes(&target, exit, options.finish.unwrap_or_default())?)
}

/// The goal is a text of its own, so a fault in it says where in that text it is.
fn with_given_goal(
    draft: Draft,
    text: &str,
    options: &Options,
    notes: &mut Notes,
) -> Result<Board, Fault> {
    let mut lines = Lines::new(text.as_bytes());
    let in_goal = |error: ReadError| Fault::Goal(Flaw::whole(format!("in the goal, at {error}")));
    // Where a comma or a quote is a piece, only spaces part the cells.
    let is_plain = draft.pieces().iter().any(|piece| piece.label().contains(is_separator));
    if !is_plain {
        code::unwrap(&mut lines);
    }
    let drawn = std::iter::from_fn(|| lines.pop()).filter(|line| !line.text.trim().is_empty());
    // One row too many is enough to be refused.
    let drawn: Vec<Line> = drawn.take(MAX_SIDE + 1).collect();
    lines.take_failure().map_or(Ok(()), |failure| Err(in_goal(failure)))?;
    let first = drawn.first().ok_or_else(|| Fault::Goal(Flaw::whole("the goal is empty")))?;
    let rows = drawn.iter().flat_map(|line| {
        let rows = line.text.split(|mark| mark == '/' && drawn.len() == 1);
        rows.filter(|row| !row.trim().is_empty()).map(move |row| (line, row))
    });
    let picture = match is_plain {
        true => Picture::from_texts(first, rows, drawn.len() == 1 && !text.contains('/')),
        false => goal_picture(first, rows, draft.size()),
    };
    let picture = picture.map_err(in_goal)?;
    let goal = picture.draft(options.empty.as_deref(), &mut |text| match text {
        _ if draft.find(text).is_some() => Ok(Meaning::Piece(text.into())),
        "-" if draft.has_gate() => Ok(GATE),
        "" | "." | "-" | "_" | "@" | "o" | "0" | "?" => Ok(FLOOR),
        "#" | "x" => Ok(WALL),
        _ => any_piece(text),
    });
    with_goal(draft, &goal.map_err(in_goal)?, options, notes).map_err(|fault| match fault {
        Fault::Goal(flaw) => in_goal(picture.locate(flaw)),
        start => start,
    })
}

/// A goal that is all on one line is folded to the size of the start.
fn goal_picture<'a>(
    first: &Line,
    texts: impl Iterator<Item = (&'a Line, &'a str)>,
    (height, width): (usize, usize),
) -> Result<Picture<'a>> {
    let rows = texts.take(MAX_SIDE + 1).map(|(line, text)| Row { line, cells: cells(text) });
    match &Vec::from_iter(rows)[..] {
        [Row { line, cells }] if cells.len() == height * width => {
            Ok(Picture::from_cells(cells.iter().map(|&cell| (*line, cell)).collect(), width))
        }
        rows => Picture::from_rows(first, rows),
    }
}
