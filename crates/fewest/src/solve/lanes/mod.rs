//! The solver for bars that slide along their own axis.

mod kernel;
mod layout;
mod methods;
mod numbering;
mod refinement;
mod relaxation;
mod scene;
mod space;
#[cfg(test)]
mod tests;

use super::{Heuristic, Menu, Strategy};
use crate::puzzle::Metric;
use crate::puzzle::slide::{Board, Finish, LanesGoal, Slide};
use crate::search::{Algorithm, Meter, Outcome};
use layout::{Layout, Step};

pub(super) const MENU: Menu = Menu {
    heuristics: &[Heuristic::Blockers, Heuristic::Relaxation],
    informed: Algorithm::AStar,
    has_one_goal: false,
};

pub(super) fn solve(
    meter: &Meter,
    board: &Board,
    goal: LanesGoal,
    metric: Metric,
    strategy: Strategy,
) -> Outcome<Slide> {
    let (cell_by_cell, target) = (metric == Metric::Steps, board.pieces()[goal.target].cells());
    let outcome = if target.iter().any(|cell| board.terrain(cell.step(goal.exit)).is_none()) {
        Outcome::Solved(Vec::new())
    } else if let Some(layout) = Layout::new(board, goal, cell_by_cell) {
        methods::search(meter, &layout, strategy).map(|steps| slides(board, &layout, &steps))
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
        Slide::straight(
            &board.pieces()[bar.piece],
            bar.axis.direction(to > from),
            from.abs_diff(to),
        )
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
    let target = &board.pieces()[goal.target];
    let on_board = target.cells().iter().filter(|&&cell| board.terrain(cell).is_some()).count();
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
