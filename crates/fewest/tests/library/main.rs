//! The library through its public interface.

mod analysis;
mod anytime;
mod blocks;
mod budget;
mod census;
mod cubes;
mod definitions;
mod drawing;
mod faults;
mod formats;
mod guesses;
mod lanes;
mod levels;
mod notation;
mod permute;
mod play;
mod rotation;
mod slips;
mod sources;
mod spill;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
mod tiles;

use fewest::permute::Definition;
use fewest::slide::Tile;
use fewest::text::{Entry, Options, ReadError, Reader};
use fewest::{Budget, Metric, Outcome, Puzzle};
use support::lanes::Grid;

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

/// A lanes board with its exit on the right, as the reference solver takes it.
fn grid(puzzle: &Puzzle) -> Grid {
    let Puzzle::Slide(board) = puzzle else { panic!() };
    let cell = |at: usize| match board.tile(at / board.columns(), at % board.columns()) {
        Tile::Piece(piece) => board.pieces()[piece].label().as_bytes()[0],
        Tile::Empty => b'.',
        _ => b'x',
    };
    Grid { width: board.columns(), cells: (0..board.rows() * board.columns()).map(cell).collect() }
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
