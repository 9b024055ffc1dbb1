//! The move notations, and the batches that `verify` reads.
#![no_main]

use fewest::text::{Options, Submissions};
use fewest::{Budget, Metric, Puzzle};

const PUZZLES: [&str; 3] = [
    ". . AL .\nA A AL .\n. . . 7\né é . 7",
    "..B./AAB./..../....",
    "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let budget = Budget::default().with_deadline(|| true);
    for (entry, answer) in Submissions::new(input, Options::default()).flatten() {
        entry.puzzle().grade(&answer, Metric::Steps, &budget);
    }
    let puzzle: Puzzle = PUZZLES[input.len() % PUZZLES.len()].parse().unwrap();
    puzzle.grade(&String::from_utf8_lossy(input), Metric::Steps, &budget);
});
