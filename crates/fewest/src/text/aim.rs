//! Gives a draft its rules and its goal: as the options say, or else the text, or else by a guess.

use super::lines::{Line, Lines};
use super::notes::Notes;
use super::picture::{FLOOR, GATE, Meaning, Picture, WALL, any_piece};
use super::{Entry, Options, ReadError, Result};
use crate::puzzle::slide::{Axis, Board, Direction, Draft, Fault, Flaw, MAX_SIDE, Motion, Piece};

/// What a format says of the goal.
pub(super) enum Aim<'a> {
    /// This piece must reach the exit.
    Target(&'a str),
    /// One of `A` and `X` must, and where both could, this one is likelier.
    Likelier(&'a str),
    Goal(Draft),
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
        Ok(board) => Ok(Entry::board(board, notes)),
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
    let wants_exit =
        options.rules == Some(Motion::Lanes) || options.exit.is_some() || options.target.is_some();
    let exit = options.exit.unwrap_or(Direction::Right);
    let target = match (aim, &options.goal, draft.klotski_goal()) {
        (Aim::Goal(_), ..) | (_, Some(_), _) if wants_exit => {
            let message = "a goal is for blocks, and replaces the target and the exit";
            return Err(Fault::Goal(Flaw::whole(message)));
        }
        (_, Some(text), _) => return with_given_goal(draft, text, options),
        (Aim::Target(_) | Aim::Likelier(_), _, Some(goal)) if !wants_exit => {
            notes.guess(
                "took Klotski's goal: the 2x2 piece at the bottom, in the middle (see setting `goal`)",
            );
            return draft.into_blocks(&goal);
        }
        (aim, ..) => match (options.target.as_deref(), aim) {
            (Some(label), _) => find(&draft, label).map_or(label, Piece::label),
            (_, Aim::Likelier(label)) => guess_target(&draft, label, exit.axis(), notes),
            (_, Aim::Target(label)) => named_target(&draft, label, notes),
            (_, Aim::Goal(goal)) => return draft.into_blocks(&goal),
        },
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

/// On a board with no capitals, a small letter stands for its capital.
fn find<'a>(draft: &'a Draft, label: &str) -> Option<&'a Piece> {
    let has_capitals =
        || draft.pieces().iter().any(|piece| piece.label().contains(char::is_uppercase));
    let small = || draft.find(&label.to_lowercase()).filter(|_| !has_capitals());
    draft.find(label).or_else(small).map(|piece| &draft.pieces()[piece])
}

fn named_target<'a>(draft: &'a Draft, wanted: &'a str, notes: &mut Notes) -> &'a str {
    let label = find(draft, wanted).or_else(|| find(draft, "1")).map_or(wanted, Piece::label);
    if label != wanted {
        notes.guess(format!("took {label} for the target (see setting `target`)"));
    }
    label
}

/// The row or column in which a piece slides, if it does so along this axis.
pub(super) fn lane(piece: &Piece, axis: Axis) -> Option<usize> {
    let cell = piece.cells()[0];
    let lane = if axis == Axis::Horizontal { cell.row } else { cell.column };
    (piece.axis() == Some(axis)).then_some(lane as usize)
}

/// Databases call the target `A` and courses call it `X`. Both mostly have it in the middle row.
fn guess_target<'a>(draft: &'a Draft, likelier: &str, axis: Axis, notes: &mut Notes) -> &'a str {
    if draft.find("*").is_some() {
        return "*";
    }
    let (rows, columns) = draft.size();
    let middle = (if axis == Axis::Horizontal { rows } else { columns } - 1) / 2;
    let is_central = |piece: &&Piece| lane(piece, axis) == Some(middle);
    let bar = |label| find(draft, label).filter(|piece| piece.axis() == Some(axis));
    let (a, x) = (bar("A"), bar("X"));
    // With so many pieces, X is just the next letter.
    let x_if_special = x.filter(|_| draft.pieces().len() < 24 || find(draft, "A").is_none());
    let is_x =
        likelier == "X" || a.is_none_or(|a| !is_central(&a) && x.is_some_and(|x| is_central(&x)));
    let Some(chosen) = x_if_special.filter(|_| is_x).or(a) else {
        return named_target(draft, "A", notes);
    };
    let central = draft.pieces().iter().find(is_central).filter(|_| !is_central(&chosen));
    let other = a.zip(x_if_special).map(|(a, x)| if chosen == a { x } else { a });
    let label = chosen.label();
    if other.is_some() {
        notes.guess(format!(
            "both X and A could be the target: took {label} (see setting `target`)"
        ));
    } else if central.is_some() {
        notes.guess(format!(
            "took {label} for the target, though it is off the middle (see setting `target`)"
        ));
    } else if ![likelier, "A"].contains(&label) {
        notes.guess(format!("took {label} for the target (see setting `target`)"));
    }
    notes.suggest(central.or(other).map(|piece| format!("setting `target = {}`", piece.label())));
    label
}

/// The goal is a text of its own, so a fault in it says where in that text it is.
fn with_given_goal(draft: Draft, text: &str, options: &Options) -> Result<Board, Fault> {
    let mut lines = Lines::new(text.as_bytes());
    let in_goal = |error: ReadError| Fault::Goal(Flaw::whole(format!("in the goal, at {error}")));
    let drawn = std::iter::from_fn(|| lines.pop()).filter(|line| !line.text.trim().is_empty());
    // One row too many is enough to be refused.
    let drawn: Vec<Line> = drawn.take(MAX_SIDE + 1).collect();
    lines.take_failure().map_or(Ok(()), |failure| Err(in_goal(failure)))?;
    let picture = match &drawn[..] {
        [] => return Err(Fault::Goal(Flaw::whole("the goal is empty"))),
        [line] => {
            let rows = line.text.split('/').filter(|row| !row.trim().is_empty());
            Picture::from_texts(line, rows.map(|row| (line, row)), !text.contains('/'))
        }
        [first, ..] => {
            Picture::from_texts(first, drawn.iter().map(|row| (row, &row.text[..])), false)
        }
    };
    let picture = picture.map_err(in_goal)?;
    let goal = picture.draft(options.empty.as_deref(), &mut |text| match text {
        _ if draft.find(text).is_some() => Ok(Meaning::Piece(text.into())),
        "-" if draft.has_gate() => Ok(GATE),
        "." | "-" | "_" | "@" | "o" | "0" | "?" => Ok(FLOOR),
        "#" | "x" => Ok(WALL),
        _ => any_piece(text),
    });
    draft.into_blocks(&goal.map_err(in_goal)?).map_err(|fault| match fault {
        Fault::Goal(flaw) => in_goal(picture.locate(flaw)),
        start => start,
    })
}
