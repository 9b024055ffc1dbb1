//! Every position that a board can reach, by number.

use crate::puzzle::Metric;
use crate::puzzle::slide::Board;

pub(crate) trait Numbered: Send + Sync {
    fn states(&self) -> usize;
    fn bytes(&self) -> usize;
    fn is_goal(&self, state: usize) -> bool;
    fn position(&self, state: usize) -> Board;
    fn find(&self, board: &Board) -> Option<usize>;

    /// Gives the two ends of every move from each of these states in turn.
    fn each_move(&self, states: &[u32], metric: Metric, emit: &mut dyn FnMut(usize, usize));
}
