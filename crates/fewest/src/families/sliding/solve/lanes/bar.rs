//! A piece in its lane.

use std::ops::{Range, RangeInclusive};

use crate::families::sliding::model::{Axis, Board, Cell};

/// Its position is that of its top or left cell, counted along the lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bar {
    /// Its index among the board's pieces.
    pub piece: usize,
    pub axis: Axis,
    pub length: usize,
    pub start: usize,
    /// No position outside these can ever be reached, or is ever needed.
    pub low: usize,
    pub high: usize,
    /// A bit for each position at which a move may end.
    pub stops: u32,
    /// A bit for each cell of the lane that another bar may cover.
    pub contested: u32,
    /// The number of the lane's first cell, and the distance from one of its cells to the next.
    origin: usize,
    stride: usize,
    pub lane_length: usize,
}

impl Bar {
    /// One that cannot move yet.
    pub fn new(board: &Board, piece: usize) -> Option<Self> {
        let (axis, cells) = (board.pieces()[piece].axis()?, board.pieces()[piece].cells());
        let Cell { row, column } = cells[0];
        let (row, column) = (row as usize, column as usize);
        let (origin, stride, start, lane_length) = match axis {
            Axis::Horizontal => (row * board.columns(), 1, column, board.columns()),
            Axis::Vertical => (column, board.columns(), row, board.rows()),
        };
        let (length, low, high, stops, contested) = (cells.len(), start, start, !0, !0);
        Some(Self {
            piece,
            axis,
            length,
            start,
            low,
            high,
            stops,
            contested,
            origin,
            stride,
            lane_length,
        })
    }

    /// Lane by lane from the edges inward, and in order within a lane.
    pub fn order(&self, board: &Board) -> impl Ord + use<> {
        let (lane, lanes) = match self.axis {
            Axis::Horizontal => (self.origin / board.columns(), board.rows()),
            Axis::Vertical => (self.origin, board.columns()),
        };
        (lane.min(lanes - 1 - lane), self.axis as usize, lane, self.start)
    }

    #[inline]
    pub fn stops_at(&self, position: usize) -> bool {
        self.stops >> position & 1 == 1
    }

    /// The number of the cell at `offset` in the lane.
    #[inline]
    pub fn cell(&self, offset: usize) -> usize {
        self.origin + offset * self.stride
    }

    pub fn body(&self, position: usize) -> impl Iterator<Item = usize> + use<> {
        self.cells(position..position + self.length)
    }

    /// Every cell that the bar may ever cover.
    pub fn reach(&self) -> impl Iterator<Item = usize> + use<> {
        self.cells(self.low..self.high + self.length)
    }

    pub fn cells(&self, offsets: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let bar = *self;
        offsets.map(move |offset| bar.cell(offset))
    }

    pub fn positions(&self) -> RangeInclusive<usize> {
        self.low..=self.high
    }

    pub fn position_count(&self) -> usize {
        self.high - self.low + 1
    }

    pub fn shares_lane(&self, other: &Self) -> bool {
        self.axis == other.axis && self.origin == other.origin
    }
}
