//! From the labels in a text to pieces, and the rules about which pieces make a position.

use std::fmt::Display;

use super::draft::{GoalPattern, Set};
use super::{Draft, Goal, Piece};

/// The set of a kind that no piece has any more.
const DISOWNED: usize = usize::MAX;

/// A piece as a text gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub label: String,
    pub twist: Twist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Twist {
    Unsaid,
    Known(u8),
    /// Known only modulo the second number.
    Modulo(u8, u8),
}

/// Pieces with one label differ if their twists are known to different degrees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    set: usize,
    pub label: String,
    modulus: u8,
}

impl Kind {
    fn is(&self, set: usize, mark: &Mark) -> bool {
        self.set == set && self.label == mark.label
    }
}

impl Draft {
    pub fn has_label(&self, label: &str) -> bool {
        self.kinds.iter().any(|kind| kind.set != DISOWNED && kind.label == label)
    }

    /// Says which pieces a set has, and where they lie when solved. There is a mark for each cell.
    pub fn set_solved(&mut self, set: usize, marks: &[Mark]) -> Result<(), String> {
        // Kinds keep their numbers, so the old ones of this set are only disowned.
        self.kinds.iter_mut().filter(|kind| kind.set == set).for_each(|kind| kind.set = DISOWNED);
        for (cell, mark) in self.sets[set].cells.clone().zip(marks) {
            let (twist, modulus) = self.twist(set, mark)?.unwrap_or((0, self.sets[set].twists));
            let kind = Kind { set, label: mark.label.clone(), modulus };
            let number = self.kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
                let spare = self.kinds.iter().position(|kind| kind.set == DISOWNED);
                let number = spare.unwrap_or(self.kinds.len());
                self.kinds.splice(number..self.kinds.len().min(number + 1), [kind.clone()]);
                number
            });
            self.solved[cell] = Piece::new(number, twist.into(), modulus);
        }
        Ok(())
    }

    /// Like [`set_solved`](Self::set_solved), but a twist that was ignored stays so, and one that
    /// is left out stays as it was.
    pub(super) fn mask(&mut self, set: usize, marks: &[Mark]) -> Result<(), String> {
        let inherit = |(old, mark): (&Piece, &Mark)| {
            let (twist, modulus) = self.twist(set, mark)?.unwrap_or((old.twist, old.modulus));
            let Piece { twist, modulus, .. } =
                Piece::new(0, twist.into(), modulus).blurred(old.modulus);
            Ok(Mark { label: mark.label.clone(), twist: Twist::Modulo(twist, modulus) })
        };
        let marks = self.solved[self.sets[set].cells.clone()].iter().zip(marks).map(inherit);
        self.set_solved(set, &marks.collect::<Result<Vec<_>, String>>()?)
    }

    /// Whether pieces of one label have twists that are known to different degrees.
    pub fn has_split_label(&self) -> bool {
        let kinds = || self.kinds.iter().filter(|kind| kind.set != DISOWNED);
        kinds().any(|a| kinds().any(|b| a != b && (a.set, &a.label) == (b.set, &b.label)))
    }

    /// A mark's twist and modulus, if it states them.
    fn twist(&self, set: usize, mark: &Mark) -> Result<Option<(u8, u8)>, String> {
        let Set { name, twists, .. } = &self.sets[set];
        if let Twist::Known(twist) | Twist::Modulo(twist, _) = mark.twist {
            self.sets[set].allow_twist(twist.into())?;
        }
        match mark.twist {
            Twist::Unsaid => Ok(None),
            Twist::Known(twist) => Ok(Some((twist, *twists))),
            Twist::Modulo(twist, modulus) if twists.is_multiple_of(modulus) => {
                Ok(Some((twist, modulus)))
            }
            Twist::Modulo(_, modulus) => {
                Err(format!("{modulus} does not divide the {twists} twists of {name}"))
            }
        }
    }

    /// The piece that a mark in this cell stands for.
    pub fn piece(&self, cell: usize, mark: &Mark) -> Result<Piece, String> {
        let set = self.sets.partition_point(|set| set.cells.end <= cell);
        let stated = self.twist(set, mark)?;
        let full = stated.map_or(self.sets[set].twists, |(_, modulus)| modulus);
        let kinds = self.kinds.iter().enumerate().filter(|(_, kind)| kind.is(set, mark));
        let best = kinds.min_by_key(|(_, kind)| kind.modulus != full);
        let (number, kind) = best.ok_or_else(|| self.miscount(set, &mark.label, "some", 0))?;
        let (twist, modulus) = stated.unwrap_or((self.solved[cell].twist, kind.modulus));
        Ok(Piece::new(number, twist.into(), modulus).blurred(kind.modulus))
    }

    pub fn is_wildcard(&self, mark: &Mark) -> bool {
        mark.label == "?" && !self.has_label("?")
    }

    /// What the cells from `first` on must hold, where `?` is any piece.
    pub fn pattern(&self, first: usize, marks: &[Mark]) -> Result<GoalPattern, String> {
        let piece = |(cell, mark): (usize, &Mark)| {
            (mark.label != "?").then(|| self.piece(cell, mark)).transpose()
        };
        (first..).zip(marks).map(piece).collect()
    }

    /// The pieces of one set in a position. There is a mark for each cell.
    pub(super) fn pieces(&self, set: usize, marks: &[Mark]) -> Result<Vec<Piece>, String> {
        let cells = self.sets[set].cells.clone();
        let piece = |(cell, mark): (usize, &Mark)| {
            if self.kinds.iter().any(|kind| kind.is(set, mark)) {
                return self.piece(cell, mark);
            }
            let found = marks.iter().filter(|other| other.label == mark.label).count();
            Err(self.miscount(set, &mark.label, found, 0))
        };
        let pieces: Vec<Piece> = cells.clone().zip(marks).map(piece).collect::<Result<_, _>>()?;
        let count = |all: &[Piece], kind| all.iter().filter(|piece| piece.kind == kind).count();
        let solved = &self.solved[cells];
        let counts =
            |&Piece { kind, .. }: &Piece| (kind, count(&pieces, kind), count(solved, kind));
        // Any symbol may fill cells that must match, so then the counts are free.
        let is_free = matches!(self.goal, Goal::Match(_));
        match pieces.iter().map(counts).find(|(_, found, wanted)| found != wanted && !is_free) {
            Some((kind, found, wanted)) => Err(self.miscount(set, self.label(kind), found, wanted)),
            None => Ok(pieces),
        }
    }

    fn miscount(&self, set: usize, label: &str, found: impl Display, wanted: usize) -> String {
        let name = &self.sets[set].name;
        format!("the set {name} has {found} of piece {label} here, but {wanted} when solved")
    }
}
