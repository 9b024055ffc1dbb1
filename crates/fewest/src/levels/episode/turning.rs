//! The observations and actions of permutation puzzles.

use std::sync::Arc;

use crate::puzzle::permute::{Definition, Piece, Position, Turns};
use crate::{Metric, Move, Puzzle};

#[derive(Clone)]
pub(super) struct Turning {
    pub puzzle: Puzzle,
    /// The pieces as the goal tells them apart.
    seen: Vec<Piece>,
    rules: Arc<Rules>,
}

#[derive(PartialEq)]
struct Rules {
    definition: Definition,
    metric: Metric,
    legal: Vec<u32>,
}

impl Rules {
    fn turns(&self) -> &Turns {
        self.definition.turns(self.metric)
    }
}

impl Turning {
    /// `position` is the puzzle as a permutation puzzle.
    pub fn new(puzzle: &Puzzle, position: &Position, metric: Metric) -> Self {
        let definition = position.definition().clone();
        let legal = (0..definition.turns(metric).names.len() as u32).collect();
        let rules = Arc::new(Rules { definition, metric, legal });
        Self { puzzle: puzzle.clone(), seen: position.as_the_goal_sees_it(metric), rules }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.rules == other.rules
    }

    pub fn cells(&self) -> usize {
        self.seen.len()
    }

    pub fn legal(&self) -> &[u32] {
        &self.rules.legal
    }

    pub fn move_of(&self, action: usize) -> Move {
        self.puzzle.move_of(self.rules.turns().names[action].clone())
    }

    pub fn step(&mut self, action: usize) {
        let effect = &self.rules.turns().effects[action];
        self.seen = effect.apply(&self.seen);
        if let Puzzle::Permute(position) = &mut self.puzzle {
            *position = position.transformed(effect);
        } else {
            let _ = self.puzzle.play(&self.move_of(action));
        }
    }

    pub fn observe(&self, cells: &mut [i16]) {
        // The first kinds are those that no goal names, one for each orbit.
        let unnamed = self.rules.turns().orbits.len() as i16;
        for (cell, piece) in cells.as_chunks_mut().0.iter_mut().zip(&self.seen) {
            *cell = [(piece.kind as i16 + 1 - unnamed).max(0), piece.twist.into()];
        }
    }
}
