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

use super::{Heuristic, Job, Menu};
use crate::puzzle::Metric;
use crate::puzzle::slide::{Board, Finish, LanesGoal, Slide};
use crate::search::{Algorithm, Outcome};
use layout::{Layout, Step};

pub(super) const MENU: Menu = Menu {
    heuristics: &[Heuristic::Blockers, Heuristic::Relaxation],
    informed: Algorithm::AStar,
    has_one_goal: false,
};

pub(super) fn solve(job: Job, board: &Board, goal: LanesGoal) -> Outcome<Slide> {
    let (cell_by_cell, target) = (job.metric == Metric::Steps, board.pieces()[goal.target].cells());
    let outcome = if target.iter().any(|cell| board.terrain(cell.step(goal.exit)).is_none()) {
        Outcome::Solved(Vec::new())
    } else if let Some(layout) = Layout::new(board, goal, cell_by_cell) {
        methods::search(job, &layout).map(|steps| slides(board, &layout, &steps))
    } else {
        Outcome::Unsolvable
    };
    match goal.finish {
        Finish::Edge => outcome,
        Finish::Out => drive_out(job, board, goal, outcome),
    }
}

fn slides(board: &Board, layout: &Layout, steps: &[Step]) -> Vec<Slide> {
    let mut positions: Vec<usize> = layout.bars.iter().map(|bar| bar.start).collect();
    let slide = |step: &Step| {
        let (at, to) = (usize::from(step.bar), usize::from(step.to));
        let (bar, from) = (&layout.bars[at], std::mem::replace(&mut positions[at], to));
        let direction = bar.axis.direction(to > from);
        Slide::straight(&board.pieces()[bar.piece], direction, from.abs_diff(to))
    };
    steps.iter().filter_map(slide).collect()
}

/// Carries a solution on from the edge. Nothing lies beyond it, so the shortest stays shortest.
fn drive_out(job: Job, board: &Board, goal: LanesGoal, to_edge: Outcome<Slide>) -> Outcome<Slide> {
    let cell_by_cell = job.metric == Metric::Steps;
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
