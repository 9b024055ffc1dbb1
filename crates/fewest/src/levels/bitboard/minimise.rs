//! Turns a hard state space into a level in which everything matters.

use xxhash_rust::xxh3::xxh3_128;

use super::Position;
use super::anneal::{Annealer, Failure, Failure::Unfit, Sketch};
use super::cluster::Removal;
use super::position::each_cell;
use crate::levels::Level;
use crate::search::Meter;

/// The most positions to visit in proving or counting a level.
const MOST_POSITIONS: usize = 1 << 20;

/// The most positions to visit in trying one place for a wall, for each cell of the board.
const WALLED_POSITIONS: usize = 120;

impl Annealer<'_> {
    /// Takes away all that does not matter. What matters still does when more is taken away, so
    /// one round is enough.
    fn strip(
        &mut self,
        meter: &Meter,
        Sketch { mut yard, mut state }: Sketch,
    ) -> Result<Sketch, Failure> {
        self.explorer.survey(&yard, state, MOST_POSITIONS)?.ok_or(Unfit)?;
        let length = self.explorer.distances[0];
        for removal in
            Removal::candidates(&yard, state, self.explorer.solution(0)).collect::<Vec<_>>()
        {
            meter.poll()?;
            let without = removal.apply(&yard, state);
            if !self
                .explorer
                .is_shorter(&without.0, without.1, length, MOST_POSITIONS)?
                .ok_or(Unfit)?
            {
                (yard, state) = without;
            }
        }
        Ok(Sketch { yard, state })
    }

    /// Adds a wall that matters, in a free cell or in place of a bar, and keeps the length in range.
    fn add_telling_wall(
        &mut self,
        meter: &Meter,
        Sketch { yard: open, state }: Sketch,
    ) -> Result<Sketch, Failure> {
        let lengths = &self.request.lengths;
        let mut cells = open.floor & !(state.across & open.target_row) & !open.way(state);
        loop {
            meter.poll()?;
            let wall = self.random.pick(each_cell(cells)).ok_or(Unfit)?;
            cells ^= wall;
            let yard = open.with_walls(open.walls() | wall);
            let state =
                state.toggle(state.bars().find(|bar| bar.cells() & wall != 0).unwrap_or_default());
            let longest =
                self.explorer.survey(&yard, state, WALLED_POSITIONS * yard.rows * yard.columns)?;
            if let Some(length) = longest
                .map(|longest| longest.min(*lengths.end()))
                .filter(|length| lengths.contains(length))
            {
                let (state, _) =
                    self.random.pick(self.explorer.at_distance(length)).ok_or(Unfit)?;
                if self.explorer.is_shorter(&open, state, length, MOST_POSITIONS)?.ok_or(Unfit)? {
                    return Ok(Sketch { yard, state });
                }
            }
        }
    }

    /// Makes a level from some position of this length in the sketch's space.
    pub fn finish(
        &mut self,
        meter: &Meter,
        Sketch { yard, state }: Sketch,
        length: u32,
    ) -> Result<(Level, u128), Failure> {
        self.explorer.survey(&yard, state, MOST_POSITIONS)?.ok_or(Unfit)?;
        let (state, _) = self.random.pick(self.explorer.at_distance(length)).ok_or(Unfit)?;
        let mut sketch = Sketch { yard, state };
        for _ in 0..=2 * self.request.walls.start() {
            sketch = self.strip(meter, sketch)?;
            if sketch.yard.walls().count_ones() >= *self.request.walls.start() {
                return self.level(sketch);
            }
            sketch = self.add_telling_wall(meter, sketch)?;
        }
        Err(Unfit)
    }

    /// The level, and a hash of the least position in its space or its mirror image's.
    fn level(&mut self, Sketch { yard, state }: Sketch) -> Result<(Level, u128), Failure> {
        let Self { request, explorer, .. } = self;
        request.pieces.contains(&(state.bars().count() as u32)).then_some(()).ok_or(Unfit)?;
        explorer.survey(&yard, state, MOST_POSITIONS)?.ok_or(Unfit)?;
        let walls = Position { across: yard.walls(), ..Position::default() };
        let images = explorer.states.iter().flat_map(|&state| {
            [[walls, state], [walls, state].map(|state| state.upside_down(yard.rows))]
        });
        let words = images
            .min()
            .ok_or(Unfit)?
            .map(|state| [state.across, state.down, state.long].map(u64::to_le_bytes));
        Ok((
            yard.level(state, request.exit, explorer.distances[0], explorer.states.len())
                .ok_or(Unfit)?,
            xxh3_128(words.as_flattened().as_flattened()),
        ))
    }
}
