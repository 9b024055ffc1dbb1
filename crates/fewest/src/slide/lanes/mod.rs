//! The solver for bars that slide along their own axis.

mod guided;
mod kernel;
mod layout;
mod numbering;
mod parts;
mod relaxed;
mod strategy;
#[cfg(test)]
mod tests;

use super::board::LanesGoal;
use super::{Board, Finish, Rules, Slide};
use crate::search::Meter;
use crate::{Budget, Metric, Outcome};
use layout::{Layout, Step};

pub(super) fn solve(
    board: &Board,
    goal: LanesGoal,
    metric: Metric,
    budget: &Budget,
) -> Outcome<Slide> {
    let cell_by_cell = metric == Metric::Steps;
    let rules = Rules::Lanes(LanesGoal { finish: Finish::Edge, ..goal });
    let at_edge = match goal.finish {
        Finish::Edge => board.is_solved(),
        Finish::Out => Board { rules, ..board.clone() }.is_solved(),
    };
    let outcome = if at_edge {
        Outcome::Solved(Vec::new())
    } else if let Some(layout) = Layout::new(board, goal, cell_by_cell) {
        strategy::search(&Meter::new(budget), &layout).map(|steps| slides(board, &layout, &steps))
    } else {
        Outcome::Unsolvable
    };
    match goal.finish {
        Finish::Edge => outcome,
        Finish::Out => drive_out(board, goal, cell_by_cell, outcome),
    }
}

fn slides(board: &Board, layout: &Layout, steps: &[Step]) -> Vec<Slide> {
    let mut positions: Vec<usize> = layout.bars.iter().map(|bar| bar.start).collect();
    let slide = |step: &Step| {
        let (at, to) = (usize::from(step.bar), usize::from(step.to));
        let (bar, from) = (&layout.bars[at], std::mem::replace(&mut positions[at], to));
        Slide::straight(&board.pieces[bar.piece], bar.axis.direction(to > from), from.abs_diff(to))
    };
    steps.iter().filter_map(slide).collect()
}

/// Carries a solution on from the edge. Nothing lies beyond it, so the shortest stays shortest.
fn drive_out(
    board: &Board,
    goal: LanesGoal,
    cell_by_cell: bool,
    to_edge: Outcome<Slide>,
) -> Outcome<Slide> {
    let target = &board.pieces[goal.target];
    let on_board = target.cells.iter().filter(|&&cell| board.terrain(cell).is_some()).count();
    let slide = |cells: usize| Slide::straight(target, goal.exit, cells);
    let mut outcome = to_edge.map(|mut slides| {
        if cell_by_cell {
            slides.extend((0..on_board).filter_map(|_| slide(1)));
        } else {
            let to_edge = slides.pop().map_or(0, |last| last.path().count());
            slides.extend(slide(to_edge + on_board));
        }
        slides
    });
    if let (Outcome::Limit { lower_bound, .. }, true) = (&mut outcome, cell_by_cell) {
        *lower_bound += on_board as u32;
    }
    outcome
}
