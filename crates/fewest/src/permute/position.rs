//! A position of a permutation puzzle, and its moves. Playing shares no code with the search.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::rotation::Pull;
use super::{Definition, Piece, Shuffle};
use crate::{IllegalMove, Metric};

/// Where each piece lies. It displays as a label for each cell, with any twist after a `+`, and
/// reads back from that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) definition: Definition,
    pub(super) pieces: Vec<Piece>,
}

/// A named move, made some number of times. It displays as `R`, `R2` or `R'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    name: Arc<str>,
    times: i32,
    /// Whether the name needs brackets, because with its count it would spell another.
    is_bracketed: bool,
}

impl Position {
    /// The puzzle that this is a position of.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The pieces as they display, in the rows of the puzzle's layout with `None` for a gap.
    /// Without a layout, each set is a row.
    pub fn picture(&self) -> Vec<Vec<Option<String>>> {
        let row = |cells: Vec<Option<usize>>| {
            cells.into_iter().map(|cell| cell.map(|cell| self.spell(cell))).collect()
        };
        self.definition.draft().rows().into_iter().map(row).collect()
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    fn spell(&self, cell: usize) -> String {
        let (draft, Piece { kind, modulus, twist }) = (self.definition.draft(), self.pieces[cell]);
        let label = draft.label(kind);
        let twists =
            draft.sets.iter().find(|set| set.cells.contains(&cell)).map_or(1, |set| set.twists);
        match twist {
            0 if modulus == twists => label.to_owned(),
            _ if modulus == twists => format!("{label}+{twist}"),
            _ if modulus == 1 => format!("{label}+?"),
            _ => format!("{label}+{twist}%{modulus}"),
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.definition.goals().iter().any(|goal| {
            self.pieces
                .iter()
                .zip(goal)
                .all(|(piece, wanted)| wanted.is_none_or(|wanted| piece.satisfies(wanted)))
        })
    }

    pub(crate) fn shuffled(&self, shuffle: &Shuffle) -> Self {
        Self { definition: self.definition.clone(), pieces: shuffle.apply(&self.pieces) }
    }

    pub(crate) fn play(&mut self, Turn { name, times, .. }: &Turn) -> Result<(), IllegalMove> {
        let once = self.definition.draft().shuffle(name, 1);
        let once = once.ok_or_else(|| IllegalMove(format!("no move is {name}")))?;
        if !self.definition.allows(&once) {
            let allowed = self.definition.generators().collect::<Vec<_>>().join(", ");
            return Err(IllegalMove(format!("{name} is not among the moves in use: {allowed}")));
        }
        *self = self.shuffled(&once.power(*times));
        Ok(())
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pieces.hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &(0..self.pieces.len()).map(|cell| self.spell(cell)).collect::<Vec<_>>().join(" "),
        )
    }
}

impl Turn {
    pub(crate) fn new(definition: &Definition, name: &str, times: i32) -> Self {
        let plain = Self { name: name.into(), times, is_bracketed: false };
        let written = plain.to_string();
        let mut names = definition.draft().names();
        Self {
            is_bracketed: names.any(|other| other.len() > name.len() && written.starts_with(other)),
            ..plain
        }
    }

    pub(crate) fn as_pull(&self) -> Option<Pull> {
        Pull::new(self.name.parse().ok()?, self.times.try_into().ok()?)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn times(&self) -> i32 {
        self.times
    }

    pub(super) fn order_key(&self) -> (&str, bool, i32) {
        (&self.name, self.times < 0, self.times)
    }

    pub(crate) fn cost(&self, metric: Metric) -> u32 {
        if metric == Metric::Steps { self.times.unsigned_abs() } else { 1 }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_bracketed { write!(f, "({})", self.name) } else { f.write_str(&self.name) }?;
        if self.times.unsigned_abs() != 1 {
            write!(f, "{}", self.times.unsigned_abs())?;
        }
        f.write_str(if self.times < 0 { "'" } else { "" })
    }
}
