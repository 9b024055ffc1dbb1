//! Kinds and fences as a text states them, before they are resolved against the pieces.

use std::sync::Arc;

use super::geometry::Size;
use super::kinds::{Exits, Extras, Fences, Kind, Stops, Ways};
use super::{Cell, Direction, Draft, Flaw, Piece, sign_of};

/// One entry of `kinds`.
#[derive(Clone)]
pub(crate) struct StatedKind {
    pub labels: Vec<String>,
    /// `None` stands for each piece's longer side.
    pub ways: Option<Ways>,
    pub stops: Stops,
    pub is_alike: bool,
    pub exits: Exits,
}

impl StatedKind {
    /// For pieces that move as plain blocks do.
    pub fn plain(labels: Vec<String>) -> Self {
        let (stops, exits) = Default::default();
        Self { labels, ways: Some(Ways::Any), stops, is_alike: false, exits }
    }

    fn ways_for(&self, piece: &Piece) -> Ways {
        self.ways.unwrap_or_else(|| Ways::lengthwise(&piece.cells))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Stated {
    pub(super) kinds: Vec<StatedKind>,
    pub(super) fences: Fences,
    pub is_anywhere: bool,
    /// They become the exits of some kinds once the rules and the targets are known.
    pub gaps: Vec<Gap>,
}

/// An opening that is drawn in the edge, where one row or column meets it.
#[derive(Clone)]
pub(crate) struct Gap {
    pub side: Direction,
    pub lane: usize,
    /// The sign of the pieces that it is for. Without one, it is for the targets.
    pub sign: Option<String>,
}

impl Stated {
    pub fn has_kinds(&self) -> bool {
        !self.kinds.is_empty()
    }

    pub fn has_fences(&self) -> bool {
        !self.fences.is_empty()
    }

    pub fn has_exits(&self) -> bool {
        self.kinds.iter().any(|kind| !kind.exits.is_empty())
    }

    fn kind_of(&self, label: &str) -> Option<&StatedKind> {
        self.kinds.iter().find(|kind| kind.labels.iter().any(|listed| listed == label))
    }

    /// The rules of each piece. `is_named` says whether the goal has a place for a piece.
    pub(super) fn resolve(
        &self,
        pieces: &[Piece],
        is_named: impl Fn(usize) -> bool,
    ) -> Result<Option<Arc<Extras>>, Flaw> {
        let mut kinds = vec![Kind::default(); pieces.len()];
        for (at, piece) in pieces.iter().enumerate() {
            let Some(stated) = self.kind_of(piece.label()) else { continue };
            if is_named(at) && !stated.exits.is_empty() {
                let label = piece.label();
                let message =
                    format!("piece {label} must leave the board, so it cannot be in the goal");
                return Err(Flaw::at(piece.cells[0], message));
            }
            let is_twin = |&other: &usize| {
                stated.is_alike
                    && piece.fits(&pieces[other].cells)
                    && stated.labels.iter().any(|label| label == pieces[other].label())
            };
            let twins = Vec::from_iter((0..pieces.len()).filter(is_twin));
            let matters = twins.len() > 1 && twins.iter().any(|&twin| is_named(twin));
            let first_label = twins.iter().map(|&twin| &pieces[twin].label).min();
            kinds[at] = Kind {
                ways: stated.ways_for(piece),
                stops: stated.stops,
                exits: stated.exits,
                alike: first_label.filter(|_| matters).cloned(),
            };
        }
        Ok(Extras { kinds, fences: self.fences.clone(), is_anywhere: self.is_anywhere }.shared())
    }
}

impl Draft {
    pub fn add_fence(&mut self, cell: Cell, side: Direction) -> Result<(), String> {
        let Size { rows, columns } = self.size;
        let owner = |cell| self.taken[self.size.index(cell)?];
        if self.size.index(cell).is_none() {
            return Err(format!("this fence is off the {rows} by {columns} board"));
        } else if let Some(piece) = owner(cell).filter(|_| owner(cell) == owner(cell.step(side))) {
            let label = self.pieces[usize::from(piece)].label();
            return Err(format!("this fence runs through piece {label}"));
        }
        self.stated.fences.add(self.size, cell, side);
        Ok(())
    }

    /// An error comes with the label that is at fault.
    pub fn add_kind(&mut self, kind: StatedKind) -> Result<(), (String, String)> {
        for label in &kind.labels {
            let message = match (self.find(label), self.stated.kind_of(label)) {
                (None, _) => format!("this kind is for {label}, but the start has no such piece"),
                (_, Some(_)) => format!("piece {label} is in two kinds"),
                _ => continue,
            };
            return Err((label.clone(), message));
        }
        self.stated.kinds.push(kind);
        Ok(())
    }

    /// Puts all pieces in one kind, whose rules `change` sets.
    pub fn set_one_kind(&mut self, change: impl FnOnce(&mut StatedKind)) {
        let mut kind = StatedKind::plain(self.pieces.iter().map(|it| it.label().into()).collect());
        change(&mut kind);
        self.stated.kinds = vec![kind];
    }

    /// Makes a kind of each set of pieces that share a sign, and lets them stand for each other.
    pub fn set_kinds_by_sign(&mut self, stops: Stops) {
        let mut labels = Vec::from_iter(self.pieces.iter().map(|piece| piece.label().to_owned()));
        labels.sort_by(|a, b| sign_of(a).cmp(sign_of(b)));
        let kind = |labels: &[String]| StatedKind {
            stops,
            is_alike: true,
            ..StatedKind::plain(labels.into())
        };
        self.stated.kinds = labels.chunk_by(|a, b| sign_of(a) == sign_of(b)).map(kind).collect();
    }

    /// The directions in which a piece may move.
    pub fn ways_of(&self, piece: &Piece) -> Ways {
        self.stated.kind_of(piece.label()).map_or(Ways::Any, |kind| kind.ways_for(piece))
    }

    /// Makes a piece leave through one of these exits. It keeps its other rules.
    pub fn let_leave(&mut self, label: &str, exits: Exits) {
        let labels = vec![label.to_owned()];
        let kind =
            self.stated.kind_of(label).cloned().unwrap_or_else(|| StatedKind::plain(Vec::new()));
        self.stated.kinds.iter_mut().for_each(|kind| kind.labels.retain(|other| other != label));
        self.stated.kinds.push(StatedKind { labels, exits: exits.union(kind.exits), ..kind });
    }

    /// The exit that spans these rows or columns, which count from 0, or else a whole side.
    pub fn exit(&self, side: Direction, span: Option<(usize, usize)>) -> Result<Exits, String> {
        let (count, unit) = match side {
            Direction::Left | Direction::Right => (self.size.rows, "rows"),
            Direction::Up | Direction::Down => (self.size.columns, "columns"),
        };
        let (first, last) = span.unwrap_or((0, count - 1));
        if last >= count {
            return Err(format!("this exit is off the board, which has {count} {unit}"));
        }
        let mut exits = Exits::default();
        (first..=last).for_each(|lane| exits.open(side, lane));
        Ok(exits)
    }
}
