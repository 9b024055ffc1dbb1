//! Chooses the fastest kernel that fits a board's rules.

mod blocks;
mod lanes;
mod tiles;

use super::model::{Board, Rules};
use crate::family::{Solver, Tables};
use crate::levels::Numbered;
use crate::puzzle::Memo;
use crate::search::{Meter, Result};
use crate::solve::{Job, Menu};
use crate::{Metric, Move, Outcome};

impl Solver for Board {
    fn menu(&self, metric: Metric) -> Menu {
        match (self.rules(), self.as_tiles()) {
            (Rules::Lanes(_), _) => lanes::MENU,
            (_, Some(_)) => tiles::MENU,
            _ => blocks::menu(self, metric),
        }
    }

    fn solve(&self, job: Job) -> Outcome<Move> {
        match (self.rules(), self.as_tiles()) {
            (Rules::Lanes(goal), _) => lanes::solve(job, self, *goal),
            (_, Some(tiles)) => tiles::solve(job, self, &tiles),
            _ => blocks::solve(job, self),
        }
    }

    fn tables(&self) -> Option<Tables> {
        self.is_tiles().then(|| Memo::common() as Tables)
    }

    fn spills_by_default(&self) -> bool {
        !self.is_tiles()
    }
}

pub(super) fn number_positions(meter: &Meter, board: &Board) -> Result<Box<dyn Numbered>> {
    match board.as_tiles().filter(|_| board.is_tiles()) {
        Some(tiles) => tiles::number_positions(meter, board, &tiles),
        None => blocks::number_positions(meter, board),
    }
}
