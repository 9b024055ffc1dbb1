use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fewest::{Budget, Metric, Outcome};

use crate::support::lanes::Grid;
use crate::{puzzle, shortest};

/// Takes a hundred thousand states, and so every method and many threads.
const HARD: &str =
    ".BCCDDEF..BGHHHEFIJBG..K.FIJ.G..KLLMAA.....NM.OO.PQQN....RPSTUUVV.RWSTXX.YY.WSTZZ";

#[test]
fn running_out_of_memory_is_a_limit_with_true_bounds() {
    let board = puzzle(HARD);
    let truth = shortest(&board, Metric::Moves).unwrap();
    for memory in [0, 100, 10_000, 300_000, 1_000_000] {
        let peak = AtomicUsize::new(0);
        let budget = Budget::default().with_memory(memory).with_watcher(|progress| {
            peak.fetch_max(progress.memory(), Relaxed);
            ControlFlow::Continue(())
        });
        let Outcome::Limit { lower_bound, best, .. } = board.solve(Metric::Moves, &budget) else {
            panic!("solved in {memory} bytes");
        };
        assert!(lower_bound as usize <= truth && best.is_none_or(|best| best.len() >= truth));
        assert!(peak.load(Relaxed) <= memory);
    }
}

#[test]
fn a_stopped_search_gives_its_best_solution_so_far() {
    let budget = Budget::default().with_deadline(|| false).with_watcher(|progress| match progress
        .upper_bound()
    {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    });
    let mut board = puzzle(HARD);
    let Outcome::Limit { lower_bound, best: Some(best), .. } = board.solve(Metric::Moves, &budget)
    else {
        panic!("expected a limit with a solution");
    };
    assert!((lower_bound as usize) < best.len());
    best.iter().for_each(|played| board.play(played).unwrap());
    assert!(board.is_solved());
}

#[test]
fn stopping_at_any_moment_never_gives_a_wrong_result() {
    for grid in (0..40).map(|seed| Grid::small(seed).hardest()) {
        let (board, truth) = (puzzle(&grid.text()), grid.shortest(false));
        for polls in 0..30 {
            let count = AtomicUsize::new(0);
            let budget = Budget::default().with_deadline(|| count.fetch_add(1, Relaxed) >= polls);
            match board.solve(Metric::Moves, &budget) {
                Outcome::Limit { lower_bound, .. } => {
                    assert!(truth.is_none_or(|truth| lower_bound as usize <= truth))
                }
                outcome => assert_eq!(outcome.shortest().map(<[_]>::len), truth),
            }
        }
    }
}

#[test]
fn the_solution_does_not_depend_on_the_threads() {
    let solve = |threads| {
        puzzle(HARD).solve(
            Metric::Moves,
            &Budget::default().with_threads(NonZeroUsize::new(threads).unwrap()),
        )
    };
    let alone = solve(1);
    assert!(alone.shortest().is_some());
    assert_eq!([solve(2), solve(5)], [alone.clone(), alone]);
}
