//! The parts of a definition, and the rules about which pieces make a position.

use std::ops::Range;

use super::{Piece, Shuffle};
use crate::Metric;

pub(crate) const MAX_CELLS: usize = 1024;
const MAX_TWISTS: usize = 100;
pub(crate) const MAX_MOVES: usize = 1024;

/// The set of a kind that no piece has any more.
const DISOWNED: usize = usize::MAX;

/// Cells that exchange pieces only among themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Set {
    pub name: String,
    pub cells: Range<usize>,
    pub twists: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub name: String,
    pub inverse: Option<String>,
    pub shuffle: Shuffle,
    /// Whether it turns the whole puzzle, and so is a symmetry rather than a move to search.
    pub is_rotation: bool,
}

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

/// For each cell, the piece that it must hold, if any.
pub(super) type Pattern = Vec<Option<Piece>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Solved,
    AnyOf(Vec<Pattern>),
    /// These cells hold pieces of one kind.
    Match(Vec<usize>),
}

/// Pieces with one label differ if their twists are known to different degrees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    set: usize,
    pub label: String,
    modulus: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub name: Option<String>,
    pub metric: Metric,
    /// The number that labels the first piece, where labels are numbers.
    pub first_label: usize,
    /// Rows of cells and gaps, for display.
    pub layout: Option<Vec<Vec<Option<usize>>>>,
    pub goal: Goal,
    pub(super) sets: Vec<Set>,
    pub(super) kinds: Vec<Kind>,
    pub(super) solved: Vec<Piece>,
    pub(super) moves: Vec<Named>,
}

impl Draft {
    pub fn new(first_label: usize) -> Self {
        let (sets, kinds, solved, moves) = Default::default();
        let (name, layout, goal) = (None, None, Goal::Solved);
        Self { name, metric: Metric::Moves, first_label, layout, goal, sets, kinds, solved, moves }
    }

    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    pub fn cells(&self) -> usize {
        self.solved.len()
    }

    pub fn has_label(&self, label: &str) -> bool {
        self.kinds.iter().any(|kind| kind.set != DISOWNED && kind.label == label)
    }

    /// Adds cells, which hold pieces numbered in order until [`set_solved`](Self::set_solved).
    pub fn add_set(&mut self, name: &str, cells: usize, twists: usize) -> Result<(), String> {
        let first = self.solved.len();
        if !self.moves.is_empty() {
            return Err("every set must come before the first move".into());
        } else if self.sets.iter().any(|set| set.name == name) {
            return Err(format!("there is already a set {name}"));
        } else if !(1..=MAX_CELLS - first).contains(&cells) {
            return Err(format!("a set needs a cell, and the limit is {MAX_CELLS} cells in all"));
        } else if !(1..=MAX_TWISTS).contains(&twists) {
            return Err(format!("a piece has from 1 to {MAX_TWISTS} twists"));
        }
        self.sets.push(Set {
            name: name.into(),
            cells: first..first + cells,
            twists: twists as u8,
        });
        self.solved.resize(first + cells, Piece::new(0, 0, 1));
        let mark = |number: usize| Mark { label: number.to_string(), twist: Twist::Unsaid };
        let marks: Vec<Mark> = (self.first_label..).take(cells).map(mark).collect();
        self.set_solved(self.sets.len() - 1, &marks)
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
        match mark.twist {
            Twist::Unsaid => Ok(None),
            Twist::Known(twist) | Twist::Modulo(twist, _) if twist >= *twists => Err(format!(
                "the twists of {name} are from 0 to {}, but one is {twist}",
                twists - 1
            )),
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
        let kinds = self.kinds.iter().enumerate();
        let (number, kind) = kinds
            .filter(|(_, kind)| kind.set == set && kind.label == mark.label)
            .min_by_key(|(_, kind)| {
                kind.modulus != stated.map_or(self.sets[set].twists, |(_, modulus)| modulus)
            })
            .ok_or_else(|| self.miscount(set, &mark.label, "some", 0))?;
        let (twist, modulus) = stated.unwrap_or((self.solved[cell].twist, kind.modulus));
        Ok(Piece::new(number, twist.into(), modulus).blurred(kind.modulus))
    }

    /// The pieces of one set in a position. There is a mark for each cell.
    pub(super) fn pieces(&self, set: usize, marks: &[Mark]) -> Result<Vec<Piece>, String> {
        let cells = self.sets[set].cells.clone();
        let piece = |(cell, mark): (usize, &Mark)| {
            if self.kinds.iter().any(|kind| kind.set == set && kind.label == mark.label) {
                return self.piece(cell, mark);
            }
            Err(self.miscount(
                set,
                &mark.label,
                marks.iter().filter(|other| other.label == mark.label).count(),
                0,
            ))
        };
        let pieces: Vec<Piece> = cells.clone().zip(marks).map(piece).collect::<Result<_, _>>()?;
        let count =
            |pieces: &[Piece], kind: u16| pieces.iter().filter(|piece| piece.kind == kind).count();
        let counts = |piece: &Piece| {
            (piece.kind, count(&pieces, piece.kind), count(&self.solved[cells.clone()], piece.kind))
        };
        // Any symbol may fill cells that must match, so then the counts are free.
        let is_free = matches!(self.goal, Goal::Match(_));
        match pieces.iter().map(counts).find(|(_, found, wanted)| found != wanted && !is_free) {
            Some((kind, found, wanted)) => {
                Err(self.miscount(set, &self.kinds[usize::from(kind)].label, found, wanted))
            }
            None => Ok(pieces),
        }
    }

    fn miscount(
        &self,
        set: usize,
        label: &str,
        found: impl std::fmt::Display,
        wanted: usize,
    ) -> String {
        let name = &self.sets[set].name;
        format!("the set {name} has {found} of piece {label} here, but {wanted} when solved")
    }

    pub fn identity(&self) -> Shuffle {
        let cells = |set: &Set| {
            let twists = set.twists;
            set.cells.clone().map(move |cell| Piece::new(cell, 0, twists))
        };
        Shuffle(self.sets.iter().flat_map(cells).collect())
    }

    /// Makes `shuffle` give each cell of a set the piece from `sources`, with `twists` added.
    /// There is one of each for each cell, and sources count from 0 within the set.
    pub fn arrange(
        &self,
        shuffle: &mut Shuffle,
        set: usize,
        sources: &[usize],
        twists: &[usize],
    ) -> Result<(), String> {
        let Set { name, cells, twists: modulus } = &self.sets[set];
        let mut is_taken = vec![false; cells.len()];
        for ((cell, &source), &twist) in cells.clone().zip(sources).zip(twists) {
            if is_taken.get_mut(source).is_none_or(|is_taken| std::mem::replace(is_taken, true)) {
                return Err(format!(
                    "a move must name each of the {} cells of {name} once",
                    cells.len()
                ));
            } else if twist >= usize::from(*modulus) {
                return Err(format!(
                    "the twists of {name} are from 0 to {}, but one is {twist}",
                    modulus - 1
                ));
            }
            shuffle.0[cell] = Piece::new(cells.start + source, twist, *modulus);
        }
        Ok(())
    }

    pub fn add_move(&mut self, named: Named) -> Result<(), String> {
        if self.moves.len() == MAX_MOVES {
            return Err(format!("this is past the limit of {MAX_MOVES} moves"));
        }
        for name in [&named.name].into_iter().chain(&named.inverse) {
            let is_odd = |mark: char| mark.is_control() || "()[],:".contains(mark);
            if name.trim() != name || !(1..=64).contains(&name.len()) || name.contains(is_odd) {
                return Err("a move's name has from 1 to 64 bytes, and none of ( ) [ ] , :".into());
            } else if self.find(name).is_some() || named.inverse.as_ref() == Some(&named.name) {
                return Err(format!("there is already a move {name}"));
            }
        }
        self.moves.push(named);
        Ok(())
    }

    /// Every name of a move or of an inverse.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.moves
            .iter()
            .flat_map(|named| [&named.name].into_iter().chain(&named.inverse))
            .map(String::as_str)
    }

    /// The move of this name, and 1, or -1 if the name is its inverse's.
    pub fn find(&self, name: &str) -> Option<(&Named, i32)> {
        self.moves.iter().find_map(|named| match named.inverse.as_deref() {
            _ if named.name == name => Some((named, 1)),
            inverse => (inverse == Some(name)).then_some((named, -1)),
        })
    }

    /// What the move of this name does, made so many times.
    pub fn shuffle(&self, name: &str, times: i32) -> Option<Shuffle> {
        self.find(name).map(|(named, sign)| named.shuffle.power(sign * times))
    }
}
