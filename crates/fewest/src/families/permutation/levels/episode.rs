//! The observations and actions of permutation puzzles.

use std::any::Any;
use std::sync::Arc;

use crate::families::permutation::model::{Definition, MAX_TWISTS, Piece, Position, Turns};
use crate::family::Model;
use crate::levels::Environment;
use crate::{Metric, Move, Puzzle};

#[derive(Clone)]
pub(crate) struct Turning {
    position: Position,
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
    pub fn new(position: &Position, metric: Metric) -> Self {
        let definition = position.definition().clone();
        let legal = (0..definition.turns(metric).names.len() as u32).collect();
        let rules = Arc::new(Rules { definition, metric, legal });
        Self { position: position.clone(), seen: position.as_the_goal_sees_it(metric), rules }
    }
}

impl Environment for Turning {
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

    fn bounds(&self) -> (i16, i16) {
        (0, self.seen.len().max(MAX_TWISTS) as i16)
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
        self.position = self.position.transformed(effect);
    }

    fn move_of(&self, action: usize) -> Option<Move> {
        Some(self.rules.turns().names[action].clone().into())
    }

    fn is_solved(&self) -> bool {
        self.position.is_goal()
    }

    fn puzzle(&self) -> Puzzle {
        self.position.clone().into()
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.rules == other.rules)
    }

    fn duplicate(&self) -> Box<dyn Environment> {
        Box::new(self.clone())
    }
}
