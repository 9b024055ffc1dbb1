//! Finds the levels of a census among all boards with the same walls and the same bars in each row.
//! The farthest position of each region of each retrograde is a candidate.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::cluster::{ClusterExplorer, MOST_POSITIONS, Removal};
use super::lane::Lane;
use super::position::{Floor, LEFT_COLUMN, SIDE, Sketch, TOP_ROW};
use super::retrograde::{Retrograde, Rows};
use crate::families::sliding::model::Direction;
use crate::levels::Level;
use crate::search::{Halt, Meter, Result, Store};

/// How many sequences of bars a lane of this length can hold.
pub fn lane_choices(side: usize) -> usize {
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
pub fn harvest(meter: &Meter, floor: Floor, rows: &[usize]) -> Result<Vec<Level>> {
    let image = (floor.upside_down().floor, rows.iter().rev().copied().collect::<Vec<_>>());
    let is_centred = floor.rows % 2 == 1;
    let order = if is_centred { (floor.floor, rows).cmp(&(image.0, &image.1)) } else { Equal };
    if order == Greater {
        return Ok(Vec::new());
    }
    let lanes = Lane::all(floor.rows);
    let rows = Rows::all(meter, &floor, rows.iter().map(|&lane| &lanes[lane]))?;
    let Some(some) = rows.first() else { return Ok(Vec::new()) };
    let shifts = (0..floor.rows).map(|row| row * SIDE);
    let empty_rows = shifts.filter(|shift| some.state.across >> shift & TOP_ROW == 0);
    let mut harvest = Harvest {
        meter,
        retrograde: Retrograde::new(meter, floor, &lanes)?,
        lanes: lanes.len(),
        idle_walls: empty_rows.fold(0, |walls, shift| walls | floor.walls() >> shift & TOP_ROW),
        has_image: order == Less,
        farthest: Store::new(meter),
        explorer: ClusterExplorer::new(meter)?,
        levels: Vec::new(),
    };
    // The one level of a single move has no position two moves from the goal.
    if some.state.across == 3 * (floor.target_row & LEFT_COLUMN) && floor.walls() == 0 {
        harvest.confirm(floor.holding(some.state), 1)?;
    }
    harvest.choose_columns(&rows, &mut [meter; SIDE].map(Store::new)[..floor.columns])?;
    Ok(harvest.levels)
}

impl Harvest<'_> {
    /// Chooses bars in every way for as many columns as there are spare lists.
    fn choose_columns(&mut self, rows: &[Rows], spare: &mut [Store<Rows>]) -> Result {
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

    fn judge_regions(&mut self, rows: &[Rows]) -> Result {
        let (seeds, floor) = (self.retrograde.search(self.meter, rows)?, self.retrograde.floor);
        self.farthest.clear();
        self.farthest.extend((0..seeds).map(|seed| [seed; 2]))?;
        for number in 0..self.retrograde.states.len() {
            let ([upright, image], retrograde) =
                (&mut self.farthest[self.retrograde.region(number)], &self.retrograde);
            let is_farther = retrograde.distance(number) > retrograde.distance(*upright);
            let flipped = |number: usize| retrograde.states[number].upside_down(floor.rows);
            let is_least = retrograde.states[number] < retrograde.states[*upright];
            *upright = if is_farther || is_least { number } else { *upright };
            let is_least = self.has_image && flipped(number) < flipped(*image);
            *image = if is_farther || is_least { number } else { *image };
        }
        for seed in 0..seeds {
            if self.retrograde.region(seed) != seed {
                continue;
            }
            let [upright, image] = self.farthest[seed];
            let (length, is_minimal) =
                (self.retrograde.distance(upright), self.is_minimal(upright)?);
            if is_minimal {
                self.confirm(floor.holding(self.retrograde.states[upright]), length)?;
            }
            if self.has_image && if image == upright { is_minimal } else { self.is_minimal(image)? }
            {
                let state = self.retrograde.states[image].upside_down(floor.rows);
                self.confirm(floor.upside_down().holding(state), length)?;
            }
        }
        Ok(())
    }

    /// Whether every bar and wall matters.
    fn is_minimal(&mut self, number: usize) -> Result<bool> {
        let sketch = self.retrograde.floor.holding(self.retrograde.states[number]);
        let length = self.retrograde.distance(number);
        for removal in Removal::candidates(sketch, self.retrograde.way_from(number)) {
            let verdict =
                self.explorer.is_shorter(removal.apply(sketch), length, MOST_POSITIONS)?;
            if !verdict.ok_or(Halt::Memory)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Regions may be joined through positions near the goal, so only a survey shows the farthest.
    fn confirm(&mut self, sketch: Sketch, length: u32) -> Result {
        let farthest = self.explorer.survey(sketch, MOST_POSITIONS)?.ok_or(Halt::Memory)?;
        let mut rivals = self.explorer.at_distance(length);
        if farthest == length && rivals.all(|(other, _)| sketch.state <= other) {
            self.levels.extend(sketch.level(Direction::Right, length, self.explorer.states.len()));
        }
        Ok(())
    }
}
