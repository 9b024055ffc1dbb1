use std::collections::HashSet;

use fewest::Metric::{Moves, Steps};
use fewest::levels::{Generator, Level, LevelError, Request};
use fewest::permute::Definition;
use fewest::slide::Direction;
use fewest::{Budget, Puzzle};

use crate::support::lanes::Grid;
use crate::{grid, puzzle, shortest};

fn take(generator: &mut Generator, count: usize, threads: usize) -> Vec<Level> {
    let budget = Budget::default().with_threads(threads.try_into().unwrap());
    (0..count).map(|_| generator.next_level(&budget).unwrap()).collect()
}

#[test]
fn lanes_levels_are_as_ordered_and_all_different() {
    for (size, lengths, walls, pieces) in [
        ((5, 5), 3..=9, 0..=0, 1..=9),
        ((4, 7), 5..=8, 1..=2, 5..=6),
        ((5, 5), 7..=7, 2..=2, 1..=9),
    ] {
        let mut request = Request::new(size, lengths.clone());
        (request.walls, request.pieces) = (walls.clone(), pieces.clone());
        let mut seen = HashSet::new();
        for level in take(&mut Generator::lanes(request, 3).unwrap(), 25, 1) {
            let (grid, length) = (grid(level.puzzle()), level.length());
            let (wall_count, others) =
                (grid.text().matches('x').count() as u32, grid.lessened().len() as u32);
            assert!(
                lengths.contains(&length)
                    && walls.contains(&wall_count)
                    && pieces.contains(&(others - wall_count + 1))
            );
            assert_eq!((grid.rows().len(), grid.width), size);
            assert_eq!(
                (grid.shortest(false), Some(grid.reachable().len() as u64)),
                (Some(length as usize), level.states())
            );
            assert!(grid.is_minimal() && !seen.contains(&grid.relabelled()), "{}", grid.text());
            for position in grid.reachable() {
                let image = Grid {
                    cells: position.cells.rchunks(grid.width).flatten().copied().collect(),
                    width: grid.width,
                };
                seen.extend([position.relabelled(), image.relabelled()]);
            }
        }
    }
}

#[test]
fn the_exit_may_be_on_any_side_of_a_large_board() {
    for &exit in Direction::ALL {
        let mut request = Request::new((8, 7), 6..=12);
        request.exit = exit;
        let level = take(&mut Generator::lanes(request, 1).unwrap(), 1, 1).remove(0);
        let Puzzle::Slide(board) = level.puzzle() else { panic!() };
        assert_eq!((board.rows(), board.columns(), board.exit().unwrap().0), (8, 7, exit));
        let analysis = level.puzzle().analyze(Moves, &Budget::default()).unwrap();
        assert_eq!(
            (analysis.length(Moves), Some(analysis.states()), analysis.idle_pieces()),
            (Some(level.length()), level.states(), Some(&[][..]))
        );
    }
}

#[test]
fn the_levels_depend_on_the_seed_and_not_the_threads() {
    let levels = |seed, threads| {
        take(&mut Generator::lanes(Request::new((6, 6), 8..=12), seed).unwrap(), 12, threads)
    };
    assert_eq!(levels(1, 1), levels(1, 3));
    assert_ne!(levels(1, 1), levels(2, 1));
}

#[test]
fn a_request_that_cannot_be_met_ends_with_the_reason() {
    let mut generator = Generator::lanes(Request::new((3, 4), 30..=40), 1).unwrap();
    let passed = Budget::default().with_deadline(|| true);
    assert_eq!(generator.next_level(&passed), Err(LevelError::OverBudget));
    assert!(matches!(generator.next_level(&Budget::default()), Err(LevelError::Exhausted(_))));
    assert!((1..30).contains(&fewest::front::longest_seen(&generator)));
    let mut crowded = Request::new((4, 4), 1..=2);
    crowded.pieces = 8..=9;
    for request in [Request::new((9, 9), 1..=2), Request::new((6, 6), 0..=2), crowded] {
        assert!(matches!(Generator::lanes(request, 1), Err(LevelError::Refused(_))));
    }
}

#[test]
fn blocks_levels_have_the_pieces_of_their_model() {
    let model = puzzle("BAAC/BAAC/DFFE/DGHE/I..J");
    let levels = take(&mut Generator::like(&model, 5..=200, Steps, 1).unwrap(), 2, 2);
    assert_ne!(levels[0], levels[1]);
    for level in levels {
        let Puzzle::Slide(board) = level.puzzle() else { panic!() };
        assert_eq!(
            (board.pieces().len(), shortest(level.puzzle(), Steps)),
            (10, Some(level.length() as usize))
        );
    }
}

#[test]
fn permutation_positions_lie_at_the_exact_distance() {
    let solved = |name| Puzzle::Permute(Definition::built_in(name).unwrap().solved());
    let game = puzzle("1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3");
    for (model, metric, length) in
        [(solved("cube:3"), Moves, 6), (solved("pancake:6"), Moves, 6), (game, Steps, 9)]
    {
        let levels = take(&mut Generator::like(&model, length..=length, metric, 1).unwrap(), 10, 1);
        for (at, level) in levels.iter().enumerate() {
            assert!(
                shortest(level.puzzle(), metric) == Some(length as usize)
                    && !levels[..at].contains(level)
            );
        }
    }
    let open_ended =
        take(&mut Generator::like(&solved("cube:3"), 5..=u32::MAX, Moves, 1).unwrap(), 1, 1);
    assert_eq!(open_ended[0].length(), 5);
    let mut beyond = Generator::like(&solved("pancake:4"), 5..=5, Moves, 1).unwrap();
    assert!(
        matches!(beyond.next_level(&Budget::default()), Err(LevelError::Exhausted(_)))
            && fewest::front::longest_seen(&beyond) == 4
    );
}
