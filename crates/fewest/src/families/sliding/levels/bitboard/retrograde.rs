//! Retrograde search of all boards that have the same bars in each lane, at once.
//!
//! One breadth-first search starts from every position two moves from a goal, and joins those that
//! meet into regions. Positions nearer than that are never visited, and nor are unsolvable ones.

use super::lane::{Column, Fits, Lane};
use super::position::{Floor, LEFT_COLUMN, MOST_MOVES, Position, SIDE, TOP_ROW, each_cell};
use super::positions::PositionSet;
use crate::search::{Meter, Result, Store};

/// Positions to visit between looks at the budget.
const SLICE: usize = 1 << 16;

/// One way to lay all the rows.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub state: Position,
    /// For each column, the cells that are taken.
    taken: [u8; SIDE],
    /// The first column in the target's way.
    way: usize,
    /// Whether any column so far can be the one that blocks it.
    can_block: bool,
}

impl Rows {
    /// Every way in which the target is not at the edge. `lanes` is for the rows but the target's.
    pub fn all<'a, 'm>(
        meter: &'m Meter<'m>,
        floor: &Floor,
        mut lanes: impl Iterator<Item = &'a Lane>,
    ) -> Result<Store<'m, Self>> {
        let (target, mut states) = (Lane::new(floor.columns, &[2]), Store::new(meter));
        states.push(Position::default())?;
        for shift in (0..floor.rows).map(|row| row * SIDE) {
            let walls = floor.walls() >> shift & TOP_ROW;
            let is_target_row = floor.target_row >> shift & 1 == 1;
            let Some(Lane(lane)) = (if is_target_row { Some(&target) } else { lanes.next() })
            else {
                break;
            };
            let fits = |state: &&Position| {
                let is_full = (state.across | walls).count_ones() as usize == floor.columns;
                state.across & walls == 0 && !is_full && (!is_target_row || walls < state.across)
            };
            let lower = |row: &Position| Position::across(row.across << shift, row.long << shift);
            let above = std::mem::replace(&mut states, Store::new(meter));
            for row in lane.iter().filter(fits).map(lower) {
                states.extend(above.iter().map(|state| state.toggle(row)))?;
            }
        }
        // The product gathers one bit from each byte into the top byte.
        let column =
            |cells: u64| ((cells & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let walls = floor.walls();
        let rows = |&state: &Position| Self {
            state,
            taken: std::array::from_fn(|at| column((state.across | walls) >> at)),
            way: floor.way(state).trailing_zeros() as usize % SIDE,
            can_block: false,
        };
        let mut all = Store::new(meter);
        let mut unsolved = states.iter().filter(|&&state| floor.way(state) != 0);
        unsolved.try_for_each(|state| all.push(rows(state)))?;
        Ok(all)
    }
}

/// How a position was reached, and the first position of a region that it is joined to.
#[derive(Clone, Copy)]
struct Origin {
    parent: u32,
    region: u32,
    distance: u32,
}

pub(super) struct Retrograde<'m> {
    pub floor: Floor,
    columns: Vec<Column>,
    chosen: [usize; SIDE],
    /// What the last search reached, the nearest first.
    pub states: PositionSet<'m>,
    origins: Store<'m, Origin>,
    unpolled: usize,
}

impl<'m> Retrograde<'m> {
    /// `lanes` are those that a column may hold.
    pub fn new(meter: &'m Meter<'m>, floor: Floor, lanes: &[Lane]) -> Result<Self> {
        Ok(Self {
            floor,
            columns: lanes.iter().map(|lane| Column::new(&floor, lane)).collect(),
            chosen: [0; SIDE],
            states: PositionSet::new(meter)?,
            origins: Store::new(meter),
            unpolled: 0,
        })
    }

    /// Gives a column one of the lanes, and lists in `fit` the rows that can still be two moves from
    /// a goal. Columns must be chosen from the right.
    pub fn choose(
        &mut self,
        at: usize,
        lane: usize,
        all: &[Rows],
        fit: &mut Store<Rows>,
    ) -> Result {
        self.chosen[at] = lane;
        fit.clear();
        fit.reserve(all.len())?;
        for rows in all {
            let fits = self.columns[lane].fits[usize::from(rows.taken[at])];
            let can_block = rows.can_block || at >= rows.way && fits.blocking != 0;
            let has_room = if at >= rows.way { fits.clear != 0 } else { fits.any != 0 };
            if has_room && (can_block || at > rows.way) {
                fit.push_reserved(Rows { can_block, ..*rows });
            }
        }
        Ok(())
    }

    /// Lays the first `columns` in every way that leaves just one bar in the target's way.
    fn seed(&mut self, rows: &Rows, columns: usize, state: Position, is_blocked: bool) -> Result {
        let Some(at) = columns.checked_sub(1) else {
            self.states.insert(state);
            return self.states.reserve();
        };
        let lane = self.chosen[at];
        let Fits { any, clear, blocking } = self.columns[lane].fits[usize::from(rows.taken[at])];
        let choices = match is_blocked {
            _ if at < rows.way => any,
            true => clear,
            false if at == rows.way => blocking,
            false => clear | blocking,
        };
        for choice in each_cell(choices) {
            let Position { down, long, .. } =
                self.columns[lane].states[choice.trailing_zeros() as usize];
            let state = state.toggle(Position::down(down << at, long << at));
            self.seed(rows, at, state, is_blocked || choice & blocking != 0)?;
        }
        Ok(())
    }

    /// Searches with the chosen columns, and gives the count of positions that it started from.
    pub fn search(&mut self, meter: &Meter, rows: &[Rows]) -> Result<usize> {
        self.states.clear();
        for rows in rows {
            self.seed(rows, self.floor.columns, rows.state, false)?;
        }
        let Self { floor, states, origins, unpolled, .. } = self;
        let (seeds, mut from) = (states.len(), 0);
        origins.clear();
        let seed = |seed| Origin { parent: seed, region: seed, distance: 2 };
        origins.extend((0..seeds as u32).map(seed))?;
        // Every move is written down, and kept only by counting it.
        let mut moves = [Position::default(); MOST_MOVES];
        while let Some(&state) = states.get(from) {
            let mut count = 0;
            floor.each_move(state, |next| {
                moves[count % MOST_MOVES] = next;
                count += usize::from(next.down & floor.way(next) != 0);
            });
            let mut region = first_of_region(origins, from);
            let origin =
                Origin { parent: from as u32, region, distance: origins[from].distance + 1 };
            origins.resize(states.len() + count, origin)?;
            states.reserve()?;
            for &next in &moves[..count] {
                let number = states.insert(next);
                if origins[origins[number].region as usize].region != region {
                    let other = first_of_region(origins, number);
                    origins[region.max(other) as usize].region = region.min(other);
                    region = region.min(other);
                }
            }
            origins.truncate(states.len());
            (from, *unpolled) = (from + 1, (*unpolled + 1) % SLICE);
            if *unpolled == 0 {
                meter.count_states(SLICE);
                meter.poll()?;
            }
        }
        Ok(seeds)
    }

    pub fn distance(&self, number: usize) -> u32 {
        self.origins[number].distance
    }

    /// The first position of a position's region, which is one that the search started from.
    pub fn region(&mut self, number: usize) -> usize {
        first_of_region(&mut self.origins, number) as usize
    }

    /// The positions of a shortest solution, but for its last two moves.
    pub fn way_from(&self, number: usize) -> impl Iterator<Item = Position> {
        let parent = |&number: &usize| {
            Some(self.origins[number].parent as usize).filter(|&parent| parent != number)
        };
        std::iter::successors(Some(number), parent).map(|number| self.states[number])
    }
}

/// Follows and shortens the links to a region's first position.
#[inline]
fn first_of_region(origins: &mut [Origin], number: usize) -> u32 {
    let mut first = origins[number].region;
    while origins[first as usize].region != first {
        origins[first as usize].region = origins[origins[first as usize].region as usize].region;
        first = origins[first as usize].region;
    }
    origins[number].region = first;
    first
}
