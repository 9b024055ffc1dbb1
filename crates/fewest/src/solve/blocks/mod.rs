//! The solver for pieces of any shape that slide in all four directions.

mod coding;
mod heuristic;
mod kernel;
mod layout;
mod numbered;
mod retrace;
mod space;

use super::bits::MANY_WIDTHS;
use super::{Heuristic, Menu, Strategy};
use crate::puzzle::Metric;
use crate::puzzle::slide::{Board, Slide};
use crate::search::{Algorithm, Charge, Meter, Ordinal, Outcome, Portfolio};
use coding::Scheme;
use heuristic::Bound;
use kernel::Kernel;
use layout::Layout;
pub(crate) use numbered::{Numbered, number_positions};
use space::Blocks;

pub(super) fn menu(board: &Board, metric: Metric) -> Menu {
    let heuristics = &[Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::Pdb];
    Menu {
        heuristics: if metric == Metric::Steps { heuristics } else { &heuristics[..1] },
        informed: Algorithm::AStar,
        has_one_goal: (0..board.pieces().len()).all(|piece| board.is_target(piece)),
    }
}

pub(super) fn solve(
    meter: &Meter,
    board: &Board,
    metric: Metric,
    strategy: Strategy,
) -> Outcome<Slide> {
    let layout = Layout::new(board).with_mirror(board);
    if !layout.can_reach_goal {
        return Outcome::Unsolvable;
    }
    let scheme = Scheme::new(&layout);
    // Up to 256 cells, no position has more moves than 16 bits can count.
    let search = match (scheme.words, layout.cells.len().div_ceil(64)) {
        (..=1, ..=1) => search::<1, 1, u16>,
        (..=2, ..=1) if MANY_WIDTHS => search::<2, 1, u16>,
        (..=1, ..=2) if MANY_WIDTHS => search::<1, 2, u16>,
        (..=2, ..=2) if MANY_WIDTHS => search::<2, 2, u16>,
        (..=3, ..=4) => search::<3, 4, u16>,
        (..=6, ..=6) if MANY_WIDTHS => search::<6, 6, u32>,
        _ => search::<32, 16, u32>,
    };
    search(meter, board, &layout, scheme, metric, strategy)
}

fn search<const K: usize, const C: usize, O: Ordinal>(
    meter: &Meter,
    board: &Board,
    layout: &Layout,
    scheme: Scheme,
    metric: Metric,
    Strategy { algorithm, heuristic }: Strategy,
) -> Outcome<Slide> {
    let kernel = Kernel::<K, C>::new(layout, scheme, metric);
    let mut charge = Charge::new(meter);
    let Ok(bound) = Bound::new(meter, &mut charge, layout, heuristic) else {
        return Outcome::UNKNOWN;
    };
    let method = algorithm.on(meter, Blocks::<K, C, O>::new(layout, &kernel, &bound));
    Portfolio::run_alone(meter, method).map(|keys| retrace::retrace(board, layout, &kernel, &keys))
}
