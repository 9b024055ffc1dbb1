//! What every search of a level needs, and the quick tests for positions that are lost.
//!
//! A test that finds only lost positions is sound in both metrics: no solution passes through one.

use super::distances::{Distances, FAR};
use super::grid::{DOWN, Grid, LEFT, RIGHT, UP, WAYS, by_way};
use super::matching::{PerBox, least_cost, per_box, share};
use crate::families::sokoban::model::Warehouse;
use crate::search::bits::Bits;

/// The least cost of a matching, with the prices that show it to be least.
pub(super) type Matching<const W: usize> = (u32, PerBox<i32, W>);

pub(super) struct Kernel<const W: usize> {
    pub grid: Grid<W>,
    pub distances: Distances,
    /// The cells from which a box can get to a goal. The rest of the floor is *dead*.
    pub live: Bits<W>,
    /// Those of them that some box can get to.
    pub usable: Bits<W>,
    /// For each axis, the cells that a box can leave along it if no other box is near.
    loose: [Bits<W>; 2],
    pub boxes: Bits<W>,
    pub player: usize,
    pub count: usize,
    /// The goals' prices at the start.
    prices: PerBox<i32, W>,
}

impl<const W: usize> Kernel<W> {
    /// `None` if the boxes cannot all have a goal.
    pub fn new(grid: Grid<W>, level: &Warehouse) -> Option<Self> {
        let ((distances, live), (boxes, player)) = (Distances::new(&grid), grid.pieces_of(level));
        let loose = [UP, LEFT].map(|way| {
            let (one, other) = (|cells| grid.shift(cells, way), |cells| grid.shift(cells, way ^ 1));
            one(grid.floor) & other(grid.floor) & (one(live) | other(live))
        });
        let (count, prices) = (boxes.count(), per_box(0));
        let pushed =
            |cells: Bits<W>, way| grid.shift(cells & grid.shift(grid.floor, way), way) & live;
        let usable = spread(boxes, grid.floor, pushed);
        let kernel = Self { grid, distances, live, usable, loose, boxes, player, count, prices };
        let (_, prices) = kernel.matching(boxes, player)?;
        (!kernel.has_frozen_stray(boxes)).then_some(Self { prices, ..kernel })
    }

    pub fn prices(&self) -> &[i32] {
        &self.prices.as_flattened()[..self.count]
    }

    /// `None` if the boxes cannot all have a goal.
    #[inline(always)]
    pub fn matching(&self, boxes: Bits<W>, player: usize) -> Option<Matching<W>> {
        let (mut rows, mut prices) = (per_box::<&[i32], W>(&[]), self.prices);
        let rows = &mut rows.as_flattened_mut()[..self.count];
        for (row, cell) in rows.iter_mut().zip(boxes.members()) {
            *row = self.distances.row(cell, player);
        }
        let cost = least_cost::<W>(rows, &mut prices.as_flattened_mut()[..self.count])?;
        Some((cost, prices))
    }

    /// A lower bound on the pushes once one box has moved, from the matching before. Each end of the move is
    /// the box's cell and the player's. `None` if the box can then get to no goal.
    #[inline(always)]
    pub fn bound_after(
        &self,
        (cost, prices): &Matching<W>,
        from: (usize, usize),
        to: (usize, usize),
    ) -> Option<u32> {
        let (before, after) = (self.distances.row(from.0, from.1), self.distances.row(to.0, to.1));
        let change = share(after, prices.as_flattened()) - share(before, prices.as_flattened());
        after.iter().any(|&distance| distance < FAR).then(|| cost.saturating_add_signed(change))
    }

    /// The boxes that can never move again, but onto a dead cell. Each has a wall or another of them
    /// beside it on both axes, or dead cells on both sides. So none of them can be the first to move.
    pub fn frozen(&self, mut boxes: Bits<W>) -> Bits<W> {
        loop {
            let beside = by_way!(|way| self.grid.shift(boxes, way));
            let (column, row) = (beside[UP] | beside[DOWN], beside[LEFT] | beside[RIGHT]);
            let free = boxes & (self.loose[0] & !column | self.loose[1] & !row);
            boxes ^= free;
            if free.is_empty() || boxes.is_empty() {
                return boxes;
            }
        }
    }

    /// Whether a box is frozen off the goals.
    #[inline(always)]
    pub fn has_frozen_stray(&self, boxes: Bits<W>) -> bool {
        !(self.frozen(boxes) & !self.grid.goals).is_empty()
    }

    /// Whether boxes that are frozen on goals keep another box from every free goal, or every box from
    /// one such goal. They are taken for walls, and the player is let be anywhere else that they can walk to.
    pub fn is_walled_off(&self, boxes: Bits<W>, player: usize) -> bool {
        let (grid, frozen) = (&self.grid, self.frozen(boxes));
        if frozen.is_empty() {
            return false;
        }
        let (room, boxes, goals) =
            (grid.reach(frozen, player), boxes ^ frozen, grid.goals & !frozen);
        let pushable = by_way!(|way| room & grid.shift(room, way) & grid.shift(room, way ^ 1));
        let pushed = |cells: Bits<W>, way: usize| grid.shift(cells & pushable[way], way);
        let pulled = |cells: Bits<W>, way: usize| grid.shift(cells, way ^ 1) & pushable[way];
        !(goals & !spread(boxes, goals, pushed)).is_empty()
            || !(boxes & !spread(goals, boxes, pulled)).is_empty()
    }
}

/// The cells that steps from some cells lead to. It stops early once it has all that are wanted.
#[inline(always)]
fn spread<const W: usize>(
    mut cells: Bits<W>,
    wanted: Bits<W>,
    step: impl Fn(Bits<W>, usize) -> Bits<W>,
) -> Bits<W> {
    while !(wanted & !cells).is_empty() {
        let before = cells;
        for way in WAYS {
            cells |= step(cells, way);
        }
        if cells == before {
            break;
        }
    }
    cells
}
