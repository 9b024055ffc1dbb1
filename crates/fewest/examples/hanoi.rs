//! The Towers of Hanoi with four pegs: `cargo run --release --example hanoi 9`.

use std::error::Error;

use fewest::{Budget, Problem, Strategy};

const PEGS: u32 = 4;
const LAST: u32 = PEGS - 1;

/// A state has two bits for the peg of each disk, the smallest disk lowest.
struct Hanoi {
    disks: u32,
}

impl Hanoi {
    fn pegs(&self, state: u32) -> impl Iterator<Item = u32> + use<> {
        (0..self.disks).map(move |disk| state >> (2 * disk) & 3)
    }

    /// The smallest disk on a peg.
    fn top(&self, state: u32, peg: u32) -> Option<usize> {
        self.pegs(state).position(|own| own == peg)
    }
}

impl Problem for Hanoi {
    type State = u32;
    /// From one peg to another.
    type Move = (u32, u32);

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &state: &u32) -> bool {
        self.pegs(state).all(|peg| peg == LAST)
    }

    fn successors(&self, &state: &u32) -> impl IntoIterator<Item = ((u32, u32), u32)> {
        let pairs = (0..PEGS).flat_map(|from| (0..PEGS).map(move |to| (from, to)));
        pairs.filter_map(move |(from, to)| {
            let disk = self.top(state, from)?;
            let fits = self.top(state, to).is_none_or(|below| disk < below);
            fits.then_some(((from, to), state ^ (from ^ to) << (2 * disk)))
        })
    }

    /// Each disk that is not on the last peg must move.
    fn lower_bound(&self, &state: &u32) -> u32 {
        self.pegs(state).filter(|&peg| peg != LAST).count() as u32
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let disks = std::env::args().nth(1).map_or(Ok(8), |word| word.parse())?.min(16);
    let report = Hanoi { disks }.search(Strategy::default(), &Budget::default())?;
    let moves = report.outcome.shortest().ok_or("the memory ran out")?;
    println!("{} moves: {moves:?}\n{:?}", moves.len(), report.stats);
    Ok(())
}

#[test]
fn the_lengths_are_frame_and_stewarts() {
    let length = |disks| {
        let report = Hanoi { disks }.search(Strategy::default(), &Budget::default()).unwrap();
        report.outcome.shortest().unwrap().len()
    };
    assert_eq!(Vec::from_iter((0..8).map(length)), [0, 1, 3, 5, 9, 13, 17, 25]);
}
