//! Between a layout's steps and the board's moves.

use super::layout::{Layout, Step};
use crate::puzzle::slide::{Board, Finish, LanesGoal, Slide};
use crate::puzzle::{Metric, Move};

/// What takes the target from the edge to the finish. Nothing lies beyond the edge, so a shortest
/// solution stays shortest.
pub(super) struct Exit<'a> {
    pub board: &'a Board,
    pub goal: LanesGoal,
    pub metric: Metric,
}

impl Exit<'_> {
    fn cells(&self) -> usize {
        let cells = self.board.pieces()[self.goal.target].cells().iter();
        let on_board = cells.filter(|&&cell| self.board.terrain(cell).is_some()).count();
        if self.goal.finish == Finish::Out { on_board } else { 0 }
    }

    /// The units that it adds to a solution that has some.
    pub fn extra(&self) -> u32 {
        if self.metric == Metric::Steps { self.cells() as u32 } else { 0 }
    }

    pub fn drive_out(&self, mut moves: Vec<Move>) -> Vec<Move> {
        let target = &self.board.pieces()[self.goal.target];
        let slide = |cells| Slide::straight(target, self.goal.exit, cells).map(Move::Slide);
        if self.metric == Metric::Steps {
            moves.extend((0..self.cells()).filter_map(|_| slide(1)));
        } else if self.goal.finish == Finish::Out {
            let to_edge = moves.pop().and_then(|last| Some(last.slide()?.path().count()));
            moves.extend(slide(to_edge.unwrap_or(0) + self.cells()));
        }
        moves
    }
}

pub(super) struct Speller<'a> {
    pub layout: &'a Layout,
    pub exit: Exit<'a>,
}

impl Speller<'_> {
    pub fn moves(&self, steps: &[Step]) -> Vec<Move> {
        let mut positions: Vec<usize> = self.layout.bars.iter().map(|bar| bar.start).collect();
        let slide = |step: &Step| {
            let (at, to) = (usize::from(step.bar), usize::from(step.to));
            let (bar, from) = (&self.layout.bars[at], std::mem::replace(&mut positions[at], to));
            let piece = &self.exit.board.pieces()[bar.piece];
            Slide::straight(piece, bar.axis.direction(to > from), from.abs_diff(to))
        };
        self.exit.drive_out(steps.iter().filter_map(slide).map(Move::Slide).collect())
    }

    /// For legal moves. Those of bars that the layout lacks are left out.
    pub fn steps(&self, moves: &[Move]) -> Vec<Step> {
        let bars = &self.layout.bars;
        let mut positions: Vec<usize> = bars.iter().map(|bar| bar.start).collect();
        let step = |slide: &Slide| {
            let piece = self.exit.board.find(slide.label())?;
            let at = bars.iter().position(|bar| bar.piece == piece)?;
            let cells = slide.path().map(|way| if way.is_forward() { 1 } else { -1 }).sum();
            positions[at] =
                positions[at].saturating_add_signed(cells).clamp(bars[at].low, bars[at].high);
            Some(Step::new(at, positions[at]))
        };
        moves.iter().filter_map(Move::slide).filter_map(step).collect()
    }
}
