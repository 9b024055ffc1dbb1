//! A lanes board reduced to what a search needs: the bars that matter, and how far each can go.

use std::ops::{Range, RangeInclusive};

use crate::puzzle::slide::{Axis, Board, Cell, LanesGoal, Terrain};

/// A piece in its lane. Its position is that of its top or left cell, counted along the lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bar {
    /// Its index among the board's pieces.
    pub piece: usize,
    pub axis: Axis,
    pub length: usize,
    pub start: usize,
    /// No position outside these can ever be reached.
    pub low: usize,
    pub high: usize,
    /// The number of the lane's first cell, and the distance from one of its cells to the next.
    origin: usize,
    stride: usize,
    lane_length: usize,
}

impl Bar {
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

/// One bar goes to a new position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub bar: u8,
    pub to: u8,
}

impl Step {
    pub fn new(bar: usize, to: usize) -> Self {
        Self { bar: bar as u8, to: to as u8 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// Lane by lane, and in order within a lane.
    pub bars: Vec<Bar>,
    pub target: usize,
    /// The position that the target must reach, which is one end of its range.
    pub goal: usize,
    pub cell_count: usize,
    /// Whether a step is one cell rather than any distance.
    pub cell_by_cell: bool,
}

impl Layout {
    /// `None` if the target can plainly never reach the edge. It must not be there already.
    pub fn new(board: &Board, goal: LanesGoal, cell_by_cell: bool) -> Option<Self> {
        let mut bars: Vec<Bar> =
            (0..board.pieces().len()).filter_map(|at| bar(board, at)).collect();
        bars.sort_unstable_by_key(|bar| (bar.stride, bar.origin, bar.start));
        widen_ranges(&mut bars, board);
        let target = bars.iter().position(|bar| bar.piece == goal.target)?;
        let Bar { lane_length, length, .. } = bars[target];
        let goal = if goal.exit.is_forward() { lane_length - length } else { 0 };
        let layout = Self { bars, target, goal, cell_count: board.ground().len(), cell_by_cell };
        layout.bars[target].positions().contains(&goal).then(|| layout.keep(&layout.entangled()))
    }

    /// The same puzzle with only the chosen bars, which include the target. All keep their ranges.
    pub fn keep(&self, chosen: &[bool]) -> Self {
        let bars = self.bars.iter().zip(chosen).filter(|(_, keep)| **keep);
        let target = chosen[..self.target].iter().filter(|keep| **keep).count();
        Self { bars: bars.map(|(bar, _)| *bar).collect(), target, ..*self }
    }

    /// The bar next to `bar` in its lane, ahead or behind.
    #[inline]
    pub fn neighbour(&self, bar: usize, forward: bool) -> Option<usize> {
        neighbour(&self.bars, bar, forward)
    }

    /// The bars that can meet the target, or can meet one that can, and so on.
    fn entangled(&self) -> Vec<bool> {
        let mut chosen = vec![false; self.bars.len()];
        let mut reached = vec![false; self.cell_count];
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (at, bar) in self.bars.iter().enumerate() {
                if !chosen[at] && (at == self.target || bar.reach().any(|cell| reached[cell])) {
                    bar.reach().for_each(|cell| reached[cell] = true);
                    (chosen[at], grew) = (true, true);
                }
            }
        }
        chosen
    }
}

fn bar(board: &Board, piece: usize) -> Option<Bar> {
    let (axis, cells) = (board.pieces()[piece].axis()?, board.pieces()[piece].cells());
    let Cell { row, column } = cells[0];
    let (row, column) = (row as usize, column as usize);
    let (origin, stride, start, lane_length) = match axis {
        Axis::Horizontal => (row * board.columns(), 1, column, board.columns()),
        Axis::Vertical => (column, board.columns(), row, board.rows()),
    };
    let length = cells.len();
    Some(Bar { piece, axis, length, start, low: start, high: start, origin, stride, lane_length })
}

fn neighbour(bars: &[Bar], bar: usize, forward: bool) -> Option<usize> {
    let next = if forward { bar + 1 } else { bar.checked_sub(1)? };
    bars.get(next)?.shares_lane(&bars[bar]).then_some(next)
}

/// Grows each range from the start for as long as nothing certain is in the way: a wall, a cell
/// that another bar covers throughout its range, or a neighbour that cannot give room.
fn widen_ranges(bars: &mut [Bar], board: &Board) {
    let mut blocked: Vec<bool> = board.ground().iter().map(|&cell| cell == Terrain::Wall).collect();
    bars.iter().flat_map(Bar::reach).for_each(|cell| blocked[cell] = true);
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for at in 0..bars.len() {
            let mut bar = bars[at];
            let end = neighbour(bars, at, true).map_or(bar.lane_length, |next| bars[next].high);
            let begin = neighbour(bars, at, false).map_or(0, |at| bars[at].low + bars[at].length);
            while bar.high + bar.length < end && !blocked[bar.cell(bar.high + bar.length)] {
                bar.high += 1;
            }
            while bar.low > begin && !blocked[bar.cell(bar.low - 1)] {
                bar.low -= 1;
            }
            if bar.positions() != bars[at].positions() {
                let core = |bar: &Bar| bar.cells(bar.high..bar.low + bar.length);
                core(&bars[at]).for_each(|cell| blocked[cell] = false);
                core(&bar).for_each(|cell| blocked[cell] = true);
                (bars[at], grew) = (bar, true);
            }
        }
    }
}
