use fewest::Metric::Moves;
use fewest::permute::Definition;
use fewest::{Budget, Outcome, Puzzle, SearchError, Strategy, Verdict};
use rand::prelude::*;

use crate::{one_of_each, puzzle};

const LIMIT: usize = 1 << 20;

/// Each better solution that `shorten` tells of, and its result.
fn shortened(puzzle: &Puzzle, moves: &str, budget: &Budget) -> (Vec<usize>, Outcome<fewest::Move>) {
    let mut lengths = Vec::new();
    let tell = |moves: &[_]| lengths.push(moves.len());
    let report = puzzle.shorten(moves, Moves, Strategy::default(), budget, tell).unwrap();
    (lengths, report.outcome)
}

#[test]
fn an_answer_past_the_limit_is_refused_and_not_called_illegal() {
    let cube = Puzzle::Permute(Definition::built_in("cube:2").unwrap().scrambled("R").unwrap());
    let (budget, at_limit) = (Budget::default(), "(x y)4096 ".repeat(LIMIT / 8192));
    assert!(matches!(cube.grade(&at_limit, Moves, &budget).verdict, Verdict::Unfinished { .. }));
    for answer in [at_limit + "R'", "((R U)9999)9999".into()] {
        let grade = cube.grade_reply(&format!("Answer: {answer}"), Moves, &budget);
        let Verdict::TooLong { reason, .. } = grade.verdict else { panic!("{grade:?}") };
        assert!(reason.to_string().contains("limit of") && grade.score.is_none());
    }
    let refusal = cube.shorten("((R U)9999)9999", Moves, Strategy::default(), &budget, |_| {});
    assert!(matches!(refusal, Err(SearchError::Illegal(_))));
}

#[test]
fn a_label_is_found_at_the_end_of_a_long_line() {
    let reply = "B+1 B-1 ".repeat(1000) + "Answer: B+2 A+2";
    let grade = puzzle("..B./AAB./..../....").grade_reply(&reply, Moves, &Budget::default());
    assert_eq!(grade.score, Some(1.0));
}

#[test]
fn loops_are_cut_before_any_search() {
    let (mut random, no_time) =
        (StdRng::seed_from_u64(2), Budget::default().with_deadline(|| true));
    for start in one_of_each() {
        let best = start.solve(Moves, &Budget::default()).shortest().unwrap().to_vec();
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for next in &best {
            let (aside, mut away) = (
                position.legal_moves(Moves).choose(&mut random).unwrap().clone(),
                position.clone(),
            );
            away.play(&aside).unwrap();
            let back = away.legal_moves(Moves).into_iter().find(|back| {
                let mut after = away.clone();
                after.play(back).is_ok() && after == position
            });
            moves.extend([aside, back.unwrap(), next.clone()].map(|played| played.to_string()));
            position.play(next).unwrap();
        }
        let (lengths, outcome) = shortened(&start, &moves.join(" "), &no_time);
        assert_eq!(lengths, [best.len()], "{moves:?}");
        assert_eq!(outcome.best().map(<[_]>::len), Some(best.len()));
    }
}

#[test]
fn a_long_answer_is_shortened_in_little_memory_and_can_be_stopped() {
    let (tiles, moves) = (puzzle("123/456/7.8"), "8 8 ".repeat(50_000) + "8");
    assert_eq!(shortened(&tiles, &moves, &Budget::default().with_memory(1 << 20)).0, [1]);
    // The slip at the end shows that the reading stopped before it.
    shortened(&tiles, &(moves + " oops"), &Budget::default().with_deadline(|| true));
}

#[test]
fn reading_a_long_answer_or_reply_can_be_stopped() {
    let (cars, no_time) = (puzzle("..B./AAB./..../...."), Budget::default().with_deadline(|| true));
    assert_eq!(cars.grade(&"B+1 B-1 ".repeat(9999), Moves, &no_time).verdict, Verdict::Unread);
    for filler in ["Hm.\n", "Hm. "] {
        let grade = cars.grade_reply(&(filler.repeat(9999) + "Answer: B+2 A+2"), Moves, &no_time);
        assert_eq!((grade.verdict, grade.score), (Verdict::Unread, None));
    }
}

#[test]
fn letters_for_the_tiles_way_get_a_hint() {
    let hint = |answer| puzzle("1 2 3/4 0 6/7 5 8").grade(answer, Moves, &Budget::default()).hint;
    assert!(hint("U L").unwrap().contains("tile") && hint("up, left").is_some());
    assert_eq!([hint("D R"), hint("U R")], [None, None]);
}
