//! Lists of solutions, against a search of every sequence of moves.

use std::ops::ControlFlow;

use fewest::permute::Definition;
use fewest::{Budget, ListEnd, Listing, Metric, Move, Outcome, Puzzle};

use crate::cube_sizes::{built_in, spell};
use crate::position;

fn listing(up_to: Option<u32>, most: Option<u64>, is_one_order: bool) -> Listing {
    let mut listing = Listing::default();
    (listing.up_to, listing.most, listing.is_one_order) = (up_to, most, is_one_order);
    listing
}

fn after(puzzle: &Puzzle, moves: &[Move]) -> Option<Puzzle> {
    let mut end = puzzle.clone();
    moves.iter().try_for_each(|played| end.play(played)).ok().map(|()| end)
}

/// Adds each solution that goes on from a trail of positions with at most `left` more moves.
fn plain_list(
    trail: &mut Vec<Puzzle>,
    moves: &mut Vec<Move>,
    (metric, left): (Metric, u32),
    all: &mut Vec<Vec<Move>>,
) {
    let here = trail[trail.len() - 1].clone();
    if here.is_solved() {
        return all.push(moves.clone());
    }
    let one_away = |from: &Puzzle| {
        Vec::from_iter(
            from.legal_moves(metric).into_iter().filter_map(|played| after(from, &[played])),
        )
    };
    let shortcuts =
        trail.len().checked_sub(2).map_or_else(Vec::new, |before| one_away(&trail[before]));
    for played in here.legal_moves(metric).into_iter().filter(|_| left > 0) {
        let next = after(&here, std::slice::from_ref(&played)).unwrap();
        if !trail.contains(&next) && !shortcuts.contains(&next) {
            trail.push(next);
            moves.push(played);
            plain_list(trail, moves, (metric, left - 1), all);
            trail.pop();
            moves.pop();
        }
    }
}

fn cases() -> Vec<(Puzzle, Metric, u32)> {
    let sliding = [
        ("..BC/AABC/..../DD..", Metric::Moves, 2),
        ("..B./AAB./..../CC..", Metric::Steps, 2),
        ("1 2 3/0 4 5", Metric::Steps, 12),
        (r#"{"rules":"blocks","start":"AB./CC./...","goal":".../.../..A"}"#, Metric::Moves, 2),
        ("######|#-@--#|#-$--#|#--.-#|######", Metric::Pushes, 3),
        ("######|#-@--#|#-$--#|#--.-#|######", Metric::Steps, 4),
    ];
    let permuting = [
        ("pancake:5", "3 1 5 2 4", Metric::Moves, 3),
        ("loopover:2x3", "1H 2H 1V 3V", Metric::Moves, 1),
        ("loopover:2x4", "1H2 2H 1V", Metric::Steps, 2),
        ("topspin:6,4", "X R X", Metric::Steps, 5),
        ("pyraminx", "U l r'", Metric::Moves, 0),
    ];
    let read = |(name, text, metric, slack)| {
        (position(&Definition::built_in(name).unwrap(), text).unwrap(), metric, slack)
    };
    sliding
        .map(|(text, metric, slack)| (text.parse().unwrap(), metric, slack))
        .into_iter()
        .chain(permuting.map(read))
        .collect()
}

fn sorted(solutions: &[Vec<Move>]) -> Vec<String> {
    let mut spelled = Vec::from_iter(solutions.iter().map(|moves| spell(moves)));
    spelled.sort();
    spelled
}

#[test]
fn every_family_lists_what_a_plain_search_finds() {
    let budget = Budget::default().with_threads(2.try_into().unwrap());
    for (puzzle, metric, slack) in cases() {
        let least = puzzle.solve(metric, &budget).shortest().unwrap().len() as u32;
        for up_to in [None, Some(least - 1), Some(least + slack)] {
            let mut all = Vec::new();
            plain_list(
                &mut vec![puzzle.clone()],
                &mut Vec::new(),
                (metric, up_to.unwrap_or(least)),
                &mut all,
            );
            let list = puzzle.list(metric, listing(up_to, None, false), &budget);
            assert_eq!(
                (sorted(&list.solutions), list.end),
                (sorted(&all), ListEnd::Complete),
                "{puzzle} {up_to:?}"
            );
            assert!(list.solutions.is_sorted_by_key(Vec::len));
            assert_eq!(list.outcome.best(), list.solutions.first().map(|first| &first[..]));
        }
    }
}

#[test]
fn one_order_keeps_one_of_each_set_of_shortest_solutions_that_swaps_connect() {
    for (puzzle, metric, _) in cases() {
        let [mut all, few] = [false, true]
            .map(|one| puzzle.list(metric, listing(None, None, one), &Budget::default()).solutions);
        let commute = |moves: &[Move], at: usize| {
            let swapped = [&moves[..at], &[moves[at + 1].clone(), moves[at].clone()]].concat();
            after(&puzzle, &swapped) == after(&puzzle, &moves[..at + 2])
        };
        let mut classes = 0;
        while let Some(first) = all.pop() {
            let (mut pending, mut kept) = (vec![first], 0);
            while let Some(moves) = pending.pop() {
                kept += usize::from(few.contains(&moves));
                for at in (0..moves.len() - 1).filter(|&at| commute(&moves, at)) {
                    let mut other = moves.clone();
                    other.swap(at, at + 1);
                    pending.extend(all.extract_if(.., |known| *known == other));
                }
            }
            assert_eq!(kept, 1, "{puzzle}");
            classes += 1;
        }
        assert_eq!(classes, few.len());
    }
}

#[test]
fn a_designer_gets_as_many_as_the_analysis_counts() {
    for text in
        ["BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.", "BB...C/D..E.C/DAAE.C/D..E../F...GG/F.HHH."]
    {
        let puzzle: Puzzle = text.parse().unwrap();
        let count = puzzle.analyze(Metric::Moves, &Budget::default()).unwrap().solutions().unwrap();
        let list = puzzle.list_each(
            Metric::Moves,
            listing(None, Some(2000), false),
            &Budget::default(),
            |_| ControlFlow::Continue(()),
        );
        assert_eq!((u128::from(list.count), list.solutions.len()), (count.min(2000), 0));
    }
}

#[test]
fn moves_that_the_goal_does_not_see_are_no_part_of_a_solution() {
    let list = |goal, moves, up_to| {
        let puzzle = position(&built_in(3).with_goal(goal).unwrap(), moves).unwrap();
        sorted(
            &puzzle
                .list(Metric::Moves, listing(Some(up_to), None, false), &Budget::default())
                .solutions,
        )
    };
    assert_eq!(list("cross", "F", 2), ["F'"]);
    assert_eq!(list("up to U", "U R", 2), ["R'"]);
    assert_eq!(list("cross-any", "R L", 1), ["L'", "R'"]);
}

#[test]
fn a_list_says_why_it_ends() {
    let puzzle = position(&built_in(3), "R2 L2 U2 D2 F2 B2").unwrap();
    let whole = puzzle.list(Metric::Moves, Listing::default(), &Budget::default());
    let capped = puzzle.list(Metric::Moves, listing(Some(20), Some(5), false), &Budget::default());
    assert_eq!((&capped.solutions[..], capped.end), (&whole.solutions[..5], ListEnd::Enough));

    let is_late = std::sync::atomic::AtomicBool::new(false);
    let budget =
        Budget::default().with_deadline(|| is_late.load(std::sync::atomic::Ordering::Relaxed));
    let cut = puzzle.list_each(Metric::Moves, listing(Some(20), None, false), &budget, |_| {
        is_late.store(true, std::sync::atomic::Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    assert!(matches!(
        (cut.outcome, cut.count, cut.end),
        (Outcome::Limit { lower_bound: 6, best: Some(_), .. }, 1, ListEnd::Limit)
    ));

    let stuck: Puzzle = "2 1/3 0".parse().unwrap();
    assert_eq!(
        stuck.list(Metric::Steps, listing(Some(9), None, false), &Budget::default()).outcome,
        Outcome::Unsolvable
    );
    let ring: Puzzle = "1 2/0 3".parse().unwrap();
    let both_ways =
        ring.list(Metric::Steps, listing(Some(u32::MAX), None, false), &Budget::default());
    assert_eq!(Vec::from_iter(both_ways.solutions.iter().map(Vec::len)), [1, 11]);
}
