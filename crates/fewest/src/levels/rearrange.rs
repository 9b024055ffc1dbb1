//! Makes a blocks level by dealing a puzzle's pieces afresh round its goal.

use xxhash_rust::xxh3::xxh3_128;

use super::attempt::{Attempt, Like, Random};
use super::level::{Level, Result};
use crate::puzzle::slide::Board;
use crate::search::Meter;
use crate::{Budget, Puzzle};

/// Deals to try for one in which all pieces fit, and positions to try for one in which all matter.
const DEALS: usize = 100;
const POSITIONS: usize = 10;

impl Like {
    pub fn rearrange(
        &self,
        model: &Board,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Attempt> {
        let &Self { ref lengths, metric, .. } = self;
        let Some(solved) = (0..DEALS).find_map(|_| model.dealt(|count| random.below(count))) else {
            return Ok(Attempt::default());
        };
        let meter = &Meter::new(budget);
        let space = solved.explore(metric, budget)?;
        let longest = space.hardest().and_then(|state| space.distance(state)).unwrap_or(0);
        let at = |distance: u32| {
            let space = &space;
            (0..space.states()).filter(move |&state| space.distance(state) == Some(distance))
        };
        if longest < *lengths.start() {
            return Ok(Attempt { level: None, longest });
        }
        let draw = |_| {
            let length = random.within(&(*lengths.start()..=longest.min(*lengths.end())));
            Some((space.position(random.pick(at(length))?)?, length))
        };
        let (candidates, mut identity): (Vec<(Board, u32)>, _) =
            ((0..POSITIONS).filter_map(draw).collect(), u128::MAX);
        for position in at(longest).filter_map(|state| space.position(state)) {
            meter.poll()?;
            identity = identity.min(xxh3_128(position.silhouette().as_bytes()));
        }
        let states = Some(space.states() as u64);
        drop(space);
        for (board, length) in candidates {
            if board.idle_pieces(metric, budget)?.next().transpose()?.is_none() {
                let level = Level { puzzle: Puzzle::Slide(board), length, states };
                return Ok(Attempt { level: Some((level, identity)), longest });
            }
        }
        Ok(Attempt { level: None, longest })
    }
}
