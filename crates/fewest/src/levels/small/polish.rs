//! Turns a hard state space into a level in which everything matters.

use xxhash_rust::xxh3::xxh3_128;

use super::Lot;
use super::anneal::{Annealer, Failure, Failure::Unfit, Sketch};
use super::lot::each_cell;
use super::scout::Removal;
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
        Sketch { mut yard, mut lot }: Sketch,
    ) -> Result<Sketch, Failure> {
        self.scout.survey(&yard, lot, MOST_POSITIONS)?.ok_or(Unfit)?;
        let length = self.scout.distances[0];
        for removal in Removal::candidates(&yard, lot, self.scout.solution(0)).collect::<Vec<_>>() {
            meter.poll()?;
            let without = removal.apply(&yard, lot);
            if !self
                .scout
                .is_shorter(&without.0, without.1, length, MOST_POSITIONS)?
                .ok_or(Unfit)?
            {
                (yard, lot) = without;
            }
        }
        Ok(Sketch { yard, lot })
    }

    /// Adds a wall that matters, in a free cell or in place of a bar, and keeps the length in range.
    fn add_telling_wall(
        &mut self,
        meter: &Meter,
        Sketch { yard: open, lot }: Sketch,
    ) -> Result<Sketch, Failure> {
        let lengths = &self.request.lengths;
        let mut cells = open.floor & !(lot.across & open.target_row) & !open.way(lot);
        loop {
            meter.poll()?;
            let wall = self.dice.pick(each_cell(cells)).ok_or(Unfit)?;
            cells ^= wall;
            let yard = open.with_walls(open.walls() | wall);
            let lot =
                lot.toggle(lot.bars().find(|bar| bar.cells() & wall != 0).unwrap_or_default());
            let longest =
                self.scout.survey(&yard, lot, WALLED_POSITIONS * yard.rows * yard.columns)?;
            if let Some(length) = longest
                .map(|longest| longest.min(*lengths.end()))
                .filter(|length| lengths.contains(length))
            {
                let (lot, _) = self.dice.pick(self.scout.at_distance(length)).ok_or(Unfit)?;
                if self.scout.is_shorter(&open, lot, length, MOST_POSITIONS)?.ok_or(Unfit)? {
                    return Ok(Sketch { yard, lot });
                }
            }
        }
    }

    /// Makes a level from some position of this length in the sketch's space.
    pub fn finish(
        &mut self,
        meter: &Meter,
        Sketch { yard, lot }: Sketch,
        length: u32,
    ) -> Result<(Level, u128), Failure> {
        self.scout.survey(&yard, lot, MOST_POSITIONS)?.ok_or(Unfit)?;
        let (lot, _) = self.dice.pick(self.scout.at_distance(length)).ok_or(Unfit)?;
        let mut sketch = Sketch { yard, lot };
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
    fn level(&mut self, Sketch { yard, lot }: Sketch) -> Result<(Level, u128), Failure> {
        let Self { request, scout, .. } = self;
        request.pieces.contains(&(lot.bars().count() as u32)).then_some(()).ok_or(Unfit)?;
        scout.survey(&yard, lot, MOST_POSITIONS)?.ok_or(Unfit)?;
        let walls = Lot { across: yard.walls(), ..Lot::default() };
        let images = scout
            .lots
            .iter()
            .flat_map(|&lot| [[walls, lot], [walls, lot].map(|lot| lot.upside_down(yard.rows))]);
        let words = images
            .min()
            .ok_or(Unfit)?
            .map(|lot| [lot.across, lot.down, lot.long].map(u64::to_le_bytes));
        Ok((
            yard.level(lot, request.exit, scout.distances[0], scout.lots.len()).ok_or(Unfit)?,
            xxh3_128(words.as_flattened().as_flattened()),
        ))
    }
}
