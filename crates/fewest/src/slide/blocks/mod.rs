//! The solver for pieces of any shape that slide in all four directions.

mod atlas;
mod coding;
mod kernel;
mod layout;
mod retrace;
mod rooted;

use super::bits::MANY_WIDTHS;
use super::{Board, Cell, Slide};
use crate::search::{BreadthFirst, Hashed, Meter, Portfolio, TwoEnded};
use crate::{Budget, Metric, Outcome};
pub(super) use atlas::{Atlas, atlas};
use coding::Plan;
use kernel::Kernel;
use layout::Layout;
use rooted::{Ordinal, Rooted};

pub(super) fn solve(board: &Board, metric: Metric, budget: &Budget) -> Outcome<Slide> {
    if board.is_solved() {
        return Outcome::Solved(Vec::new());
    }
    let layout = Layout::new(board).with_mirror(board);
    if !layout.can_reach_goal {
        return Outcome::Unsolvable;
    }
    let (plan, cells) = (Plan::new(&layout), layout.cells());
    // Up to 256 cells, no position has more moves than 16 bits can count.
    let search = match (plan.words, cells.len().div_ceil(64)) {
        (..=1, ..=1) => search::<1, 1, u16>,
        (..=2, ..=1) if MANY_WIDTHS => search::<2, 1, u16>,
        (..=1, ..=2) if MANY_WIDTHS => search::<1, 2, u16>,
        (..=2, ..=2) if MANY_WIDTHS => search::<2, 2, u16>,
        (..=3, ..=4) => search::<3, 4, u16>,
        (..=6, ..=6) if MANY_WIDTHS => search::<6, 6, u32>,
        _ => search::<32, 16, u32>,
    };
    search(board, &layout, plan, &cells, metric, &Meter::new(budget))
}

fn search<const K: usize, const C: usize, O: Ordinal>(
    board: &Board,
    layout: &Layout,
    plan: Plan,
    cells: &[Cell],
    metric: Metric,
    meter: &Meter,
) -> Outcome<Slide> {
    let kernel = Kernel::<K, C>::new(layout, plan, cells, metric);
    let from = |spots: &[usize]| {
        BreadthFirst::new(meter, Rooted::<K, C, O>::new(&kernel, spots), Hashed::new(meter))
    };
    let mut portfolio = Portfolio::new(meter, 1);
    match layout.whole_goal() {
        Some(goal) => portfolio
            .add(from(&layout.start).and_then(|start| Ok(TwoEnded::new(start, from(&goal)?))), 1),
        None => portfolio.add(from(&layout.start), 1),
    }
    portfolio.run().map(|keys| retrace::retrace(board, layout, &kernel, &keys))
}
