//! A lanes board reduced to what a search needs: the bars that matter, and how far each can go.

use super::bar::Bar;
use super::dominance::narrow;
use crate::families::sliding::model::{Board, LanesGoal, Terrain};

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
    /// In [`Bar::order`].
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
            (0..board.pieces().len()).filter_map(|at| Bar::new(board, at)).collect();
        bars.sort_unstable_by_key(|bar| bar.order(board));
        widen_ranges(&mut bars, board);
        let target = bars.iter().position(|bar| bar.piece == goal.target)?;
        let Bar { lane_length, length, .. } = bars[target];
        let goal = if goal.exit.is_forward() { lane_length - length } else { 0 };
        let cell_count = board.ground().len();
        bars[target].positions().contains(&goal).then(|| {
            narrow(&mut bars, (target, goal), cell_count);
            if cell_by_cell {
                bars.iter_mut().for_each(|bar| bar.stops = !0);
            }
            let layout = Self { bars, target, goal, cell_count, cell_by_cell };
            layout.keep(&layout.entangled())
        })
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
