//! Plays many moves in a row by the plain rules, each at the cost of what it changes.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::permute::ChangeLists;
use super::rotation::Position;
use super::slide::Occupancy;
use super::{IllegalMove, Metric, Move, Puzzle};

/// A position, with what has been worked out to make its next moves quick.
pub(crate) struct Player {
    position: Puzzle,
    metric: Metric,
    /// Empty unless the puzzle is a sliding one.
    occupancy: Occupancy,
    /// Empty unless the puzzle is a permutation puzzle.
    changes: ChangeLists,
}

impl Player {
    pub fn new(start: &Puzzle, metric: Metric) -> Self {
        let occupancy = match start {
            Puzzle::Slide(board) => Occupancy::of(board),
            _ => Occupancy::default(),
        };
        let (position, metric) = (start.clone(), start.counted_in(metric));
        Self { position, metric, occupancy, changes: ChangeLists::default() }
    }

    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    pub fn into_position(self) -> Puzzle {
        self.position
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// Makes a move, and gives the units that it counts for. An illegal move changes nothing.
    pub fn play(&mut self, played: &Move) -> Result<u32, IllegalMove> {
        match (self.position.is_tiles(), &mut self.position, played) {
            (true, Puzzle::Slide(board), Move::Slide(slide)) => {
                let tiles = self.occupancy.push(board, slide)?;
                return Ok(if self.metric == Metric::Pushes { 1 } else { tiles as u32 });
            }
            (_, Puzzle::Slide(board), Move::Slide(slide)) => self.occupancy.slide(board, slide)?,
            (_, Puzzle::Permute(position), Move::Turn(turn)) => {
                self.changes.play(position, turn)?
            }
            (_, position, _) => position.play(played)?,
        }
        Ok(played.cost(self.metric))
    }

    /// A hash of the position, by which a later visit to it is recognised.
    pub fn fingerprint(&self) -> u64 {
        let hasher = FixedState::default();
        match &self.position {
            Puzzle::Slide(_) => hasher.hash_one(self.occupancy.by_cell()),
            position => hasher.hash_one(position),
        }
    }
}

impl Puzzle {
    /// Whether these moves are legal, count one each, and end at a goal.
    pub(crate) fn is_solved_by(&self, moves: &[Move], metric: Metric) -> bool {
        match self {
            Self::Rotation(start) => {
                let play = |at: Position, next: &Move| {
                    Some(at.after([next.pull().filter(|pull| pull.cost(metric) == 1)?]))
                };
                moves.iter().try_fold(*start, play).is_some_and(|end| end.centre().is_some())
            }
            _ => {
                let mut player = Player::new(self, metric);
                moves.iter().all(|next| player.play(next) == Ok(1)) && player.position().is_solved()
            }
        }
    }
}
