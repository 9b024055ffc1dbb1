//! The bars that a row or a column can hold, and the ways to lay them.

use super::position::each_cell;
use super::{Position, SIDE, Yard};

/// One sequence of bars, and every way to lay it along the top row.
pub(super) struct Lane(pub(super) Vec<Position>);

impl Lane {
    /// Every sequence that leaves a cell free, the empty one first.
    pub fn all(side: usize) -> Vec<Self> {
        let (mut sequences, mut next) = (vec![Vec::new()], 0);
        while let Some(lengths) = sequences.get(next).cloned() {
            let fits = |length: &usize| lengths.iter().sum::<usize>() + length < side;
            sequences.extend(
                [2, 3].into_iter().filter(fits).map(|length| [&lengths[..], &[length]].concat()),
            );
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
    pub fn new(yard: &Yard, lane: &Lane) -> Self {
        let states: Vec<Position> = lane
            .0
            .iter()
            .map(|state| Position {
                across: 0,
                down: stand_up(state.across),
                long: stand_up(state.long),
            })
            .collect();
        let fits = |taken: u64| {
            let yard = yard.with_walls(stand_up(taken));
            states.iter().enumerate().filter(|(_, state)| state.down & !yard.floor == 0).fold(
                Fits::default(),
                |fits, (at, &state)| {
                    let (is_clear, mut can_clear) = (state.down & yard.target_row == 0, false);
                    yard.each_move(state, |next| can_clear |= next.down & yard.target_row == 0);
                    Fits {
                        any: fits.any | 1 << at,
                        clear: fits.clear | u64::from(is_clear) << at,
                        blocking: fits.blocking | u64::from(!is_clear && can_clear) << at,
                    }
                },
            )
        };
        Self { fits: (0..1 << yard.rows).map(fits).collect(), states }
    }
}
