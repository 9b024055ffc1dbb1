use std::collections::HashSet;

use fewest::Metric::{Moves, Pushes, Steps};
use fewest::levels::{Generator, Level, Profile, Request};
use fewest::text::{Format, write};
use fewest::{Budget, Puzzle};

use crate::{puzzle, shortest};

fn profile(level: &Puzzle) -> Profile {
    level.profile(Moves, &Budget::default())
}

fn take(generator: &mut Generator, length: u32, count: usize, threads: usize) -> Vec<Level> {
    let budget = Budget::default().with_threads(threads.try_into().unwrap());
    (0..count).map(|_| generator.next_level_of(length, &budget).unwrap()).collect()
}

#[test]
fn an_even_curve_has_both_ends_and_shares_that_differ_by_one_at_most() {
    let curve = |lengths, count| {
        let generator = Generator::lanes(Request::new((6, 6), lengths), 0).unwrap();
        generator.even_curve(count).map(Vec::from_iter)
    };
    assert_eq!(curve(3..=5, 7).unwrap(), [(3, 2), (4, 2), (5, 3)]);
    assert_eq!(curve(10..=30, 3).unwrap(), [(10, 1), (20, 1), (30, 1)]);
    assert_eq!((curve(4..=9, 1).unwrap(), curve(4..=9, 0).unwrap()), (vec![(4, 1)], vec![]));
    assert!(curve(3..=u32::MAX, 7).is_err());
}

#[test]
fn avoided_state_spaces_never_come_again() {
    // There are so few of these that chance would repeat some.
    let fresh = || Generator::lanes(Request::new((4, 4), 3..=3), 1).unwrap();
    let (first, mut generator) = (take(&mut fresh(), 3, 4, 1), fresh());
    for level in &first {
        let mut moved = level.puzzle().clone();
        moved.play(&moved.legal_moves(Moves)[0]).unwrap();
        generator.avoid(&moved, &Budget::default()).unwrap();
    }
    let rest = std::iter::from_fn(|| generator.next_level(&Budget::default()).ok());
    let spaces =
        Vec::from_iter(first.into_iter().chain(rest).map(|own| profile(own.puzzle()).space));
    assert!(spaces.len() > 4 && spaces.len() == HashSet::<_>::from_iter(&spaces).len());
}

#[test]
fn other_pieces_give_many_state_spaces_on_any_number_of_threads() {
    let model = puzzle("start = 'AAB/CDB/E../..#'\ngoal = '.../.../.../AA.'");
    let levels = |threads| {
        take(
            &mut Generator::like(&model, 6..=6, Moves, 2).unwrap().with_other_pieces(),
            6,
            8,
            threads,
        )
    };
    let (levels, again) = (levels(1), levels(2));
    assert_eq!(levels, again);
    let spaces: HashSet<_> = levels.iter().map(|level| profile(level.puzzle()).space).collect();
    assert_eq!(spaces.len(), levels.len());
    for level in levels {
        let analysis = level.puzzle().analyze(Moves, &Budget::default()).unwrap();
        assert_eq!(
            (shortest(level.puzzle(), Moves), analysis.idle_pieces()),
            (Some(6), Some(&[][..]))
        );
    }
}

#[test]
fn tiles_lie_at_the_exact_distance_even_if_their_model_is_unsolvable() {
    for (metric, length) in [(Moves, 24), (Pushes, 12)] {
        let mut generator =
            Generator::like(&puzzle("2 1 3/4 5 6/7 8 0"), 1..=30, metric, 0).unwrap();
        for level in take(&mut generator, length, 5, 1) {
            assert_eq!(shortest(level.puzzle(), metric), Some(length as usize));
        }
    }
}

#[test]
fn a_profile_tells_repeats_mirror_images_and_shared_spaces_apart() {
    let level = profile(&puzzle("...../..B../AAB../...../.CC.."));
    let likeness = |text| {
        let other = profile(&puzzle(text));
        [
            level.position == other.position,
            level.mirrors == other.mirrors,
            level.space == other.space,
        ]
    };
    assert_eq!(likeness("...../..Z../AAZ../...../.YY.."), [true; 3]);
    assert_eq!(likeness(".CC../...../AAB../..B../....."), [false, true, true]);
    assert_eq!(likeness("...../..B../AAB../...../..CC."), [false, false, true]);
    assert_eq!(likeness("...../..B../AAB../.CC../....."), [false; 3]);
}

#[test]
fn levels_set_out_from_any_of_many_goals() {
    let game = puzzle("1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3");
    // One goal has only eight neighbours.
    for level in take(&mut Generator::like(&game, 1..=1, Steps, 0).unwrap(), 1, 20, 1) {
        assert_eq!(shortest(level.puzzle(), Steps), Some(1));
    }
}

#[test]
fn a_level_can_be_written_even_if_its_goal_lies_on_gates() {
    let model = puzzle("start = 'AAB/C../.--'\ngoal = '.../.../.AA'");
    let mut generator = Generator::like(&model, 1..=9, Steps, 0).unwrap().with_other_pieces();
    for level in take(&mut generator, 3, 3, 1) {
        let written = write(level.puzzle(), None, Format::Json, None).unwrap();
        assert_eq!(&puzzle(written.text()), level.puzzle());
    }
}
