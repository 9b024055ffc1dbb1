//! The library through its public interface.

mod blocks;
mod budget;
mod definitions;
mod faults;
mod formats;
mod lanes;
mod notation;
mod permute;
mod rotation;
#[path = "../support/mod.rs"]
mod support;

use fewest::permute::Definition;
use fewest::text::{Entry, Options, ReadError, Reader};
use fewest::{Budget, Metric, Outcome, Puzzle};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn position(definition: &Definition, text: &str) -> Result<Puzzle, ReadError> {
    let mut options = Options::default();
    options.definition = Some(definition.clone());
    Entry::parse(text, options).map(|entry| entry.puzzle().clone())
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Entry, ReadError>> {
    Reader::new(bytes.as_ref(), Options::default()).collect()
}

/// The shortest length, after checking that the solution replays, also from its written form.
fn shortest(puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    let moves = match puzzle.solve(metric, &Budget::default()) {
        Outcome::Solved(moves) => moves,
        Outcome::Unsolvable => return None,
        other => panic!("{other:?}"),
    };
    let mut end = puzzle.clone();
    moves.iter().for_each(|played| end.play(played).unwrap());
    assert!(end.is_solved());
    let written: Vec<String> = moves.iter().map(ToString::to_string).collect();
    let at_once = Budget::default().with_deadline(|| true);
    match puzzle.verify(&written.join(" "), metric, &at_once) {
        fewest::Verdict::Optimal { length, .. } | fewest::Verdict::Unproved { length, .. } => {
            assert_eq!(length as usize, moves.len());
        }
        other => panic!("{other:?}"),
    }
    Some(moves.len())
}
