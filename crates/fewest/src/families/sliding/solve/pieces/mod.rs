//! The solver for any mixture of kinds, and above all for pieces that glide or leave.

mod backstop;
mod bound;
mod flood;
mod graph;
mod kernel;
mod matching;
mod numbered;
mod robots;
mod space;
mod spelling;
#[cfg(test)]
mod tests;
mod track;

use crate::families::sliding::model::Board;
use crate::search::anytime::{GreedyBeam, LazyGraph};
use crate::search::bits::MANY_WIDTHS;
use crate::search::{Algorithm, Budget, Charge, Entry, Meter, Outcome, Plan, Spelling};
use crate::solve::{Heuristic, Job, Menu};
use crate::{Metric, Move};
use backstop::Backstop;
use bound::Bound;
use graph::PiecesGraph;
use kernel::Kernel;
pub(super) use numbered::number_positions;
use space::PiecesSpace;

pub(super) fn menu(board: &Board, metric: Metric) -> Menu {
    let budget = Budget::default();
    let kernel = Kernel::new(board, metric, &mut Charge::new(&Meter::new(&budget)));
    let heuristics: &[_] = match kernel.is_ok_and(|kernel| Backstop::suits(&kernel)) {
        true => &[Heuristic::Matching, Heuristic::Backstop],
        false => &[Heuristic::Matching],
    };
    Menu::new(heuristics, Algorithm::AStar, false)
}

pub(super) fn solve(job: Job, board: &Board) -> Outcome<Move> {
    let mut charge = Charge::new(job.meter);
    let tables = Kernel::new(board, job.metric, &mut charge).and_then(|kernel| {
        let start = kernel.state_of(board);
        Ok((
            Bound::new(job.meter, &mut charge, &kernel, &start, job.strategy.heuristic)?,
            kernel,
            start,
        ))
    });
    let (bound, kernel, start) = match &tables {
        Ok((Some(bound), kernel, start)) => (bound, kernel, start),
        Ok(_) => return Outcome::Unsolvable,
        Err(_) => return job.run(Plan::only(None)),
    };
    let search = match start.len() {
        0..=4 => search::<1, 4>,
        5..=8 if MANY_WIDTHS => search::<2, 8>,
        count if count <= 20 => search::<5, 20>,
        _ => search::<32, 128>,
    };
    search(job, PiecesGraph { board, kernel, bound, start })
}

fn search<const W: usize, const N: usize>(job: Job, graph: PiecesGraph) -> Outcome<Move> {
    let (meter, PiecesGraph { board, kernel, bound, start }) = (job.meter, graph);
    let (space, spell) =
        (PiecesSpace::<W, N> { kernel, bound, start }, |steps: Vec<_>| kernel.spell(board, &steps));
    let prover = |algorithm: Algorithm| {
        let (space, spelling) = (space.clone(), Spelling::new(&spell));
        Entry::prover(move || spelling.of(algorithm.in_memory(meter, space)))
    };
    let lazy = LazyGraph::new(|| Some(graph));
    job.run(match job.strategy.algorithm {
        Algorithm::Auto => {
            let beam = lazy.finder(|graph| Some(GreedyBeam::new(meter, graph, *graph, 0)));
            let finders = [beam].into_iter().chain(lazy.finders_for_pieces(meter));
            Plan::new([prover(Algorithm::AStar)].into_iter().chain(finders))
        }
        chosen => Plan::new([prover(chosen)]),
    })
}
