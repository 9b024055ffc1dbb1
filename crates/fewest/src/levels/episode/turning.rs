//! The observations and actions of permutation puzzles.

use std::sync::Arc;

use super::family::Family;
use crate::puzzle::permute::{Definition, Piece, Position, Turns};
use crate::{Metric, Move, Puzzle};

#[derive(Clone)]
pub(super) struct Turning {
    puzzle: Puzzle,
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
}

impl Family for Turning {
    fn shape(&self) -> (usize, usize) {
        (self.seen.len(), 2)
    }

    fn observe(&self, cells: &mut [i16]) {
        // The first kinds are those that no goal names, one for each orbit.
        let unnamed = self.rules.turns().orbits.len() as i16;
        for (cell, piece) in cells.as_chunks_mut().0.iter_mut().zip(&self.seen) {
            *cell = [(piece.kind as i16 + 1 - unnamed).max(0), piece.twist.into()];
        }
    }

    fn actions(&self) -> usize {
        self.rules.legal.len()
    }

    fn legal(&self) -> &[u32] {
        &self.rules.legal
    }

    fn step(&mut self, action: usize) {
        let effect = &self.rules.turns().effects[action];
        self.seen = effect.apply(&self.seen);
        if let Puzzle::Permute(position) = &mut self.puzzle {
            *position = position.transformed(effect);
        } else {
            self.move_of(action).map(|pull| self.puzzle.play(&pull));
        }
    }

    fn move_of(&self, action: usize) -> Option<Move> {
        Some(self.puzzle.move_of(self.rules.turns().names[action].clone()))
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    fn puzzle(&self) -> Puzzle {
        self.puzzle.clone()
    }
}
