//! Definitions of permutation puzzles, and their positions.

mod algorithm;
mod built_in;
mod kpuzzle;
mod symbols;
mod toml;
mod tws;

use std::io::Read;
use std::str::FromStr;

use super::formats::json;
use super::lines::{Line, Lines};
use super::source::Source;
use super::{Entry, ReadError};
use crate::Puzzle;
use crate::permute::{Definition, Draft, Mark, Named, Position, Shuffle};

pub(super) use algorithm::Notation;
use algorithm::effect;

/// The longest definition or position, in bytes.
const MAX_BYTES: usize = 4 << 20;

/// The most moves in all the sequences of a definition together.
const MAX_DERIVING: usize = 1 << 14;

/// A position as it was written.
struct Written {
    first: Line,
    name: Option<String>,
    content: Content,
}

enum Content {
    Scrambled(Position),
    /// For each set that is given, the line where it begins and its pieces.
    Sets(Vec<Option<(Line, Vec<Mark>)>>),
}

fn marks(sets: &[Option<(Line, Vec<Mark>)>]) -> Vec<Option<Vec<Mark>>> {
    sets.iter().map(|set| set.as_ref().map(|(_, marks)| marks.clone())).collect()
}

fn read_written<R: Read>(
    lines: &mut Lines<R>,
    definition: &Definition,
) -> Option<Result<Written, ReadError>> {
    lines.skip_while(|line| symbols::says_nothing(line, definition.draft()));
    let first = lines.peek(0)?;
    Some(if json::begins(first) {
        kpuzzle::read_position(&json::take_object(lines), definition.draft())?
    } else if tws::begins_position(first) {
        tws::read_position(lines, definition)?
    } else {
        symbols::read_position(lines, definition)?
    })
}

pub(super) fn read_position<R: Read>(
    lines: &mut Lines<R>,
    definition: &Definition,
) -> Option<Result<Entry, ReadError>> {
    Some(read_written(lines, definition)?.and_then(|Written { first, name, content }| {
        let position = match content {
            Content::Scrambled(position) => position,
            Content::Sets(sets) => {
                definition.position(&marks(&sets)).map_err(|(set, message)| {
                    sets[set].as_ref().map_or(&first, |(line, _)| line).fault(message)
                })?
            }
        };
        Ok(Entry { name, line: first.number, ..Entry::new(Puzzle::Permute(position)) })
    }))
}

/// Makes moves that are written on some lines.
fn scramble(definition: &Definition, lines: &[Line]) -> Result<Position, ReadError> {
    let draft = definition.draft();
    let text = lines.iter().map(Line::code).collect::<Vec<_>>().join("\n");
    let turns = Notation::new(draft.names()).turns(&text);
    let shuffle = turns
        .and_then(|turns| effect(draft, &turns).map_err(|message| (0, message)))
        .map_err(|(offset, message)| {
            let before = &text[..offset];
            let line = &lines[before.matches('\n').count()];
            ReadError::at(line, offset - before.rfind('\n').map_or(0, |end| end + 1), message)
        })?;
    Ok(definition.solved().shuffled(&shuffle))
}

/// Names that definitions give to rotations of the whole puzzle.
fn is_rotation(name: &str) -> bool {
    let is_axis = |axis: &str| {
        !axis.is_empty() && axis.chars().all(|mark| mark.is_ascii_uppercase() || mark == '_')
    };
    matches!(name, "x" | "y" | "z") || name.strip_suffix('v').is_some_and(is_axis)
}

fn add_move(draft: &mut Draft, name: &str, shuffle: Shuffle) -> Result<(), String> {
    draft.add_move(Named {
        name: name.into(),
        inverse: None,
        shuffle,
        is_rotation: is_rotation(name),
    })
}

/// Counts the moves in a definition's sequences, so that none takes long to read.
fn spend(spent: &mut usize, turns: &[(&str, i32)]) -> Result<(), String> {
    *spent += turns.len();
    (*spent <= MAX_DERIVING)
        .then_some(())
        .ok_or_else(|| format!("the sequences are past the limit of {MAX_DERIVING} moves in all"))
}

/// A move that is a sequence of others, and so a rotation if they all are.
fn derived_move(draft: &Draft, name: &str, turns: &[(&str, i32)]) -> Result<Named, String> {
    let only_rotates =
        turns.iter().all(|(part, _)| draft.find(part).is_some_and(|(named, _)| named.is_rotation));
    Ok(Named {
        name: name.into(),
        inverse: None,
        shuffle: effect(draft, turns)?,
        is_rotation: only_rotates || is_rotation(name),
    })
}

fn all_lines(input: impl Read) -> Result<Vec<Line>, ReadError> {
    let (mut lines, mut all, mut bytes) = (Lines::new(input), Vec::new(), 0);
    while let Some(line) = lines.pop() {
        bytes += line.text.len() + 1;
        if bytes > MAX_BYTES || all.len() > MAX_BYTES / 8 {
            return Err(line.fault("this text is past the limit of 4 MiB or 524,288 lines"));
        }
        all.push(line);
    }
    lines.take_failure().map_or(Ok(all), Err)
}

impl Definition {
    /// Reads a definition in this project's TOML, or as a `.tws`, ksolve or KPuzzle file.
    ///
    /// # Errors
    ///
    /// If it is not valid, or uses a feature of its format that is not supported.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut lines = all_lines(input)?;
        lines.drain(..lines.iter().take_while(|line| line.code().trim().is_empty()).count());
        let first = lines
            .first()
            .ok_or_else(|| ReadError::on_line(1, "there is no definition in this input"))?;
        let draft: Draft = if json::begins(first) {
            kpuzzle::read_definition(&Source(&lines))?
        } else if first.code().contains(['=', '[']) && !tws::has_sets(&lines) {
            toml::read_definition(&Source(&lines))?
        } else {
            tws::read_definition(&lines)?
        };
        Self::new(draft).map_err(|message| first.fault(message))
    }

    /// One of `rotation`, `loopover:RxC`, `topspin:N,K`, `pancake:N`, `rings:L,I,R,J`, `cube:2`
    /// and `cube:3`.
    ///
    /// # Errors
    ///
    /// If there is no such puzzle.
    pub fn built_in(name: &str) -> Result<Self, ReadError> {
        built_in::definition(name)
            .map_err(|message| Line::new(1, name.into()).fault(message))?
            .parse()
    }

    /// The same puzzle with only some moves, listed as in `U,R,F2`.
    ///
    /// # Errors
    ///
    /// If an item is not one move of this puzzle.
    pub fn with_generators(&self, list: &str) -> Result<Self, ReadError> {
        let (line, notation) = (Line::new(1, list.into()), Notation::new(self.draft().names()));
        let mut moves = Vec::new();
        for item in line.text.split([',', ';']) {
            let turns = notation
                .turns(item)
                .map_err(|(offset, message)| line.error(&item[offset..], message))?;
            moves.extend(turns.into_iter().map(|(name, times)| (name, times.abs())));
        }
        self.restricted(&moves).map_err(|message| line.fault(message))
    }

    /// The same puzzle with the first position in `input` as its goal.
    ///
    /// A goal with other pieces than the solved position, such as many alike, is a mask: each
    /// piece then counts as the one that the goal has in its home cell.
    ///
    /// # Errors
    ///
    /// If the input does not begin with a position of this puzzle's cells.
    pub fn with_goal(&self, input: impl Read) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input);
        let written = read_written(&mut lines, self);
        let nothing = || Err(ReadError::on_line(1, "there is no goal in this input"));
        let Written { first, content, .. } =
            lines.take_failure().map(Err).or(written).unwrap_or_else(nothing)?;
        let goal = match content {
            Content::Scrambled(position) => self.aimed_at_position(&position),
            Content::Sets(sets) => self.aimed_at(&marks(&sets)),
        };
        goal.map_err(|message| first.fault(message))
    }

    /// The position that these moves make from the solved one. They may use any move that the
    /// definition names, `(A)n`, `[A: B]` and `[A, B]`.
    ///
    /// # Errors
    ///
    /// If the text is not such a sequence.
    pub fn scrambled(&self, moves: &str) -> Result<Position, ReadError> {
        scramble(self, &all_lines(moves.as_bytes())?)
    }
}

impl FromStr for Definition {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
