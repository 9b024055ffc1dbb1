//! Definitions of permutation puzzles, then positions and a goal after a `~`. Any solution must replay.
#![no_main]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fewest::permute::Definition;
use fewest::text::{Options, Reader};
use fewest::{Budget, Puzzle};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, rest) =
        input.split_at(input.iter().position(|&byte| byte == b'~').unwrap_or(input.len()));
    let (rest, words) = (rest.get(1..).unwrap_or_default(), |bytes| String::from_utf8_lossy(bytes));
    let Ok(definition) = Definition::read(text).or_else(|_| Definition::built_in(&words(text)))
    else {
        return;
    };
    let aimed = || {
        definition
            .with_goal(&String::from_utf8_lossy(rest))
            .ok()
            .filter(|_| input.len().is_multiple_of(2))
    };
    let definition =
        definition.with_generators(&words(rest)).ok().or_else(aimed).unwrap_or(definition);
    let mut options = Options::default();
    options.definition = Some(definition.clone());
    let read = Reader::new(rest, options).take(3).flatten().map(|entry| entry.puzzle().clone());
    for mut puzzle in read.chain([Puzzle::Permute(definition.solved())]) {
        let polls = AtomicUsize::new(0);
        let budget = Budget::default()
            .with_memory(1 << 20)
            .with_deadline(|| polls.fetch_add(1, Relaxed) > 40);
        puzzle.grade(&words(rest), puzzle.usual_metric(), &budget);
        polls.store(0, Relaxed);
        if let Some(moves) = puzzle.solve(puzzle.usual_metric(), &budget).shortest() {
            moves.iter().for_each(|played| puzzle.play(played).unwrap());
            assert!(puzzle.is_solved());
        }
    }
});
