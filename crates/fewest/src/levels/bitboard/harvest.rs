//! Finds the levels of a census among all boards with the same walls and the same bars in each row.
//! The farthest position of each region of each retrograde is a candidate.

use std::cmp::Ordering;

use super::cluster::{ClusterExplorer, MOST_POSITIONS, Removal};
use super::lane::Lane;
use super::position::{LEFT_COLUMN, TOP_ROW};
use super::retrograde::{Retrograde, Rows};
use super::{Position, SIDE, Yard};
use crate::levels::Level;
use crate::puzzle::slide::Direction;
use crate::search::{Halt, Meter, Store};

/// How many sequences of bars a lane of this length can hold.
pub(in crate::levels) fn lane_choices(side: usize) -> usize {
    Lane::all(side).len()
}

struct Harvest<'a> {
    meter: &'a Meter<'a>,
    retrograde: Retrograde<'a>,
    lanes: usize,
    /// The columns with a wall in an empty row. Such a wall matters only if its column has a bar.
    idle_walls: u64,
    /// Whether the mirror images of these boards are other boards, to be harvested with them.
    has_image: bool,
    /// For the first position of each region, the region's farthest, and that of its image.
    farthest: Store<'a, [usize; 2]>,
    explorer: ClusterExplorer<'a>,
    levels: Vec<Level>,
}

/// `rows` has one of the [`lane_choices`] for each row but the target's.
pub(in crate::levels) fn harvest(
    meter: &Meter,
    yard: Yard,
    rows: &[usize],
) -> Result<Vec<Level>, Halt> {
    let image = (yard.upside_down().floor, rows.iter().rev().copied().collect::<Vec<_>>());
    let order = if yard.rows % 2 == 1 {
        (yard.floor, rows).cmp(&(image.0, &image.1))
    } else {
        Ordering::Equal
    };
    if order == Ordering::Greater {
        return Ok(Vec::new());
    }
    let lanes = Lane::all(yard.rows);
    let rows = Rows::all(meter, &yard, rows.iter().map(|&lane| &lanes[lane]))?;
    let Some(some) = rows.first() else { return Ok(Vec::new()) };
    let empty_rows = (0..yard.rows)
        .map(|row| row * SIDE)
        .filter(|shift| some.state.across >> shift & TOP_ROW == 0);
    let mut harvest = Harvest {
        meter,
        retrograde: Retrograde::new(meter, yard, &lanes)?,
        lanes: lanes.len(),
        idle_walls: empty_rows.fold(0, |walls, shift| walls | yard.walls() >> shift & TOP_ROW),
        has_image: order == Ordering::Less,
        farthest: Store::new(meter),
        explorer: ClusterExplorer::new(meter)?,
        levels: Vec::new(),
    };
    // The one level of a single move has no position two moves from the goal.
    if some.state.across == 3 * (yard.target_row & LEFT_COLUMN) && yard.walls() == 0 {
        harvest.confirm(yard, some.state, 1)?;
    }
    harvest.choose_columns(&rows, &mut [meter; SIDE].map(Store::new)[..yard.columns])?;
    Ok(harvest.levels)
}

impl Harvest<'_> {
    /// Chooses bars in every way for as many columns as there are spare lists.
    fn choose_columns(&mut self, rows: &[Rows], spare: &mut [Store<Rows>]) -> Result<(), Halt> {
        let Some((fitting, spare)) = spare.split_last_mut() else {
            return self.judge_regions(rows);
        };
        for lane in (self.idle_walls >> spare.len() & 1) as usize..self.lanes {
            self.retrograde.choose(spare.len(), lane, rows, fitting)?;
            if !fitting.is_empty() {
                self.choose_columns(fitting, spare)?;
            }
        }
        Ok(())
    }

    fn judge_regions(&mut self, rows: &[Rows]) -> Result<(), Halt> {
        let (seeds, yard) = (self.retrograde.search(self.meter, rows)?, self.retrograde.yard);
        self.farthest.clear();
        self.farthest.extend((0..seeds).map(|seed| [seed; 2]))?;
        for number in 0..self.retrograde.states.len() {
            let ([own, image], retrograde) =
                (&mut self.farthest[self.retrograde.region(number)], &self.retrograde);
            let is_farther = retrograde.distance(number) > retrograde.distance(*own);
            let flipped = |number: usize| retrograde.states[number].upside_down(yard.rows);
            *own = if is_farther || retrograde.states[number] < retrograde.states[*own] {
                number
            } else {
                *own
            };
            *image = if is_farther || self.has_image && flipped(number) < flipped(*image) {
                number
            } else {
                *image
            };
        }
        for seed in 0..seeds {
            if self.retrograde.region(seed) != seed {
                continue;
            }
            let [own, image] = self.farthest[seed];
            let (length, is_minimal) = (self.retrograde.distance(own), self.is_minimal(own)?);
            if is_minimal {
                self.confirm(yard, self.retrograde.states[own], length)?;
            }
            if self.has_image && if image == own { is_minimal } else { self.is_minimal(image)? } {
                self.confirm(
                    yard.upside_down(),
                    self.retrograde.states[image].upside_down(yard.rows),
                    length,
                )?;
            }
        }
        Ok(())
    }

    /// Whether every bar and wall matters.
    fn is_minimal(&mut self, number: usize) -> Result<bool, Halt> {
        let (retrograde, state) = (&self.retrograde, self.retrograde.states[number]);
        for removal in Removal::candidates(&retrograde.yard, state, retrograde.way_from(number)) {
            let (yard, state) = removal.apply(&retrograde.yard, state);
            if !self
                .explorer
                .is_shorter(&yard, state, retrograde.distance(number), MOST_POSITIONS)?
                .ok_or(Halt::Memory)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Regions may be joined through positions near the goal, so only a survey shows the farthest.
    fn confirm(&mut self, yard: Yard, state: Position, length: u32) -> Result<(), Halt> {
        let farthest = self.explorer.survey(&yard, state, MOST_POSITIONS)?.ok_or(Halt::Memory)?;
        if farthest == length && self.explorer.at_distance(length).all(|(other, _)| state <= other)
        {
            self.levels.extend(yard.level(
                state,
                Direction::Right,
                length,
                self.explorer.states.len(),
            ));
        }
        Ok(())
    }
}
