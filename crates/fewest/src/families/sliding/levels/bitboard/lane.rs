//! The bars that a row or a column can hold, and the ways to lay them.

use super::position::{Floor, Position, SIDE, each_cell};

/// One sequence of bars, and every way to lay it along the top row.
pub(super) struct Lane(pub(super) Vec<Position>);

impl Lane {
    /// Every sequence that leaves a cell free, the empty one first.
    pub fn all(side: usize) -> Vec<Self> {
        let (mut sequences, mut next) = (vec![Vec::new()], 0);
        while let Some(lengths) = sequences.get(next).cloned() {
            let fits = |length: &usize| lengths.iter().sum::<usize>() + length < side;
            let longer = |length| [&lengths[..], &[length]].concat();
            sequences.extend([2, 3].into_iter().filter(fits).map(longer));
            next += 1;
        }
        sequences.iter().map(|lengths| Self::new(side, lengths)).collect()
    }

    pub(super) fn new(side: usize, lengths: &[usize]) -> Self {
        let extend = |states: Vec<Position>, &length: &usize| {
            let after = |state: Position| {
                let firsts = (64 - state.across.leading_zeros() as usize)..=side - length;
                firsts.map(move |first| state.toggle(Position::bar(1 << first, true, length == 3)))
            };
            states.into_iter().flat_map(after).collect()
        };
        Self(lengths.iter().fold(vec![Position::default()], extend))
    }
}

/// A lane stood up in the left column.
pub(super) struct Column {
    pub states: Vec<Position>,
    /// For each set of the column's cells that is taken, which of those fit.
    pub fits: Vec<Fits>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fits {
    pub any: u64,
    /// Those that leave the target's row free, and those that cover it but can free it at once.
    pub clear: u64,
    pub blocking: u64,
}

fn stand_up(row: u64) -> u64 {
    each_cell(row).fold(0, |column, cell| column | 1 << (SIDE as u32 * cell.ilog2()))
}

impl Column {
    pub fn new(floor: &Floor, lane: &Lane) -> Self {
        let upright = |row: &Position| Position::down(stand_up(row.across), stand_up(row.long));
        let states = Vec::from_iter(lane.0.iter().map(upright));
        let fits = |taken: u64| {
            let (floor, mut fits) = (floor.with_walls(stand_up(taken)), Fits::default());
            for (at, &state) in states.iter().enumerate() {
                if state.down & !floor.floor == 0 {
                    let (is_clear, mut can_clear) = (state.down & floor.target_row == 0, false);
                    floor.each_move(state, |next| can_clear |= next.down & floor.target_row == 0);
                    fits.any |= 1 << at;
                    fits.clear |= u64::from(is_clear) << at;
                    fits.blocking |= u64::from(!is_clear && can_clear) << at;
                }
            }
            fits
        };
        Self { fits: (0..1 << floor.rows).map(fits).collect(), states }
    }
}
