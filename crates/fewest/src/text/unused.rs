//! Refuses an option that a puzzle cannot use, so that no option is ever ignored.

use super::{Entry, Format, Options, ReadError, Result};
use crate::Puzzle;
use crate::puzzle::slide::{Finish, Motion};

impl Entry {
    /// The position that some moves make of the solved one, if the options have a definition.
    ///
    /// # Errors
    ///
    /// If a move cannot be read, or if one of the options is of no use to a permutation puzzle.
    pub fn scrambled(moves: &str, options: &Options) -> Option<Result<Self>> {
        Some(options.definition.as_ref()?.scrambled(moves).map(Puzzle::Permute).and_then(
            |puzzle| match unused_option(options, &puzzle) {
                Some(message) => Err(ReadError::on_line(1, message)),
                None => Ok(Self::new(puzzle)),
            },
        ))
    }
}

/// Why some option had no effect on a puzzle that was read with these, if one had none.
pub(super) fn unused_option(options: &Options, puzzle: &Puzzle) -> Option<String> {
    let Options { rules, target, exit, finish, size, empty, goal, generators, phases, .. } =
        options;
    let (board, is_defined) = match puzzle {
        Puzzle::Slide(board) => (Some(board), false),
        other => (None, matches!(other, Puzzle::Permute(_))),
    };
    let motion = board.map(|board| board.motion());
    let has_target = matches!(motion, Some(Motion::Lanes | Motion::Blocks));
    let unused = [
        ("rules", rules.is_some() && *rules != motion),
        ("target", target.is_some() && !has_target),
        ("exit", exit.is_some() && !has_target),
        ("finish = out", *finish == Some(Finish::Out) && motion != Some(Motion::Lanes)),
        ("finish", finish.is_some() && !has_target),
        ("size", size.is_some() && *size != board.map(|board| (board.rows(), board.columns()))),
        ("empty", empty.is_some() && board.is_none()),
        ("generators", generators.is_some() && !is_defined),
        ("phases", phases.is_some() && !is_defined),
        ("format", is_defined && options.format.is_some_and(|format| !format.is_record())),
    ];
    let family = match board {
        Some(board) => {
            format!("this {}x{} board of {}", board.rows(), board.columns(), board.motion().name())
        }
        None if is_defined => "a permutation puzzle".into(),
        None => "the Rotation Game".into(),
    };
    let advice = match puzzle {
        Puzzle::Rotation(_) if goal.is_some() || generators.is_some() || phases.is_some() => {
            return Some("other moves or another goal need setting `definition = rotation`".into());
        }
        _ if *finish == Some(Finish::Out) => ": only the target of lanes can leave its board",
        _ => "",
    };
    let (name, _) = unused.into_iter().find(|&(_, is_unused)| is_unused)?;
    Some(format!("setting `{name}` does not apply to {family}{advice}"))
}

/// Why a format had no use for an option, if it had none.
pub(super) fn unused_by_format(options: &Options, format: Format) -> Option<String> {
    let has_no_sign = matches!(format, Format::Csv | Format::Jams | Format::Drexel);
    (has_no_sign && options.empty.is_some())
        .then(|| format!("setting `empty` does not apply to the {format} format"))
}
