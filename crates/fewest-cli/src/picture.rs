//! A position as a person sees it in a terminal.

use fewest::{Puzzle, front};

pub fn draw(puzzle: &Puzzle, colour: bool) -> String {
    front::terminal(puzzle, colour).iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
