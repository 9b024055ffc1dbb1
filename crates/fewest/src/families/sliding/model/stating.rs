//! Adds kinds, fences and exits to a draft.

use super::{Cell, Direction, Draft, Exits, Piece, StatedKind, Stops, Ways, sign_of};
use crate::puzzle::geometry::Size;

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

    /// The labels of the pieces that must leave.
    pub fn leavers(&self) -> Vec<String> {
        let leaving = self.stated.kinds.iter().filter(|kind| !kind.exits.is_empty());
        leaving.flat_map(|kind| kind.labels.clone()).collect()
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
