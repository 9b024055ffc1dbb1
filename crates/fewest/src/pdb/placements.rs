//! The states of a pattern of distinct pieces that move one at a time, as rows and columns.
//!
//! A row says which cells are taken, and the column in what order the pieces lie on them. A move
//! leads to another row, and takes one piece to another slot of the order.

use super::orders::{self, Order, factorial};
use crate::search::{Meter, Result, Store, prefetch};

/// The directions in which a piece may go.
pub(crate) const WAYS: usize = 4;

/// The orders that differ only in the last four pieces share a block of 32 columns. A move takes
/// each block to one other, which is what lets a table be filled a block at a time.
pub(super) const BLOCK: usize = 32;
pub(super) const BLOCK_ORDERS: usize = 24;

/// The row that a move leads to, and the slot in which the piece ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    pub const NONE: Self = Self(u32::MAX);
    pub const MOST_ROWS: usize = 1 << 28;

    pub fn new(row: usize, slot: usize) -> Self {
        Self((row << 3 | slot) as u32)
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        self.0 as usize >> 3
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0 as usize & 7
    }
}

/// Every move can be undone, and leads from an even row to an odd one or back.
pub(crate) struct Placements {
    pub(super) pieces: usize,
    /// For each row and slot.
    links: Vec<[Link; WAYS]>,
    /// The even rows are first.
    pub(super) even_rows: usize,
    /// For each column. Their count is a multiple of 64.
    orders: Vec<Order>,
    /// For each slot that a piece leaves and each that it takes, what becomes of each column.
    shifts: Vec<u16>,
}

impl Placements {
    /// The caller must charge its [`bytes`](Self::bytes) for as long as it is kept.
    pub fn new(
        meter: &Meter,
        pieces: usize,
        links: Store<[Link; WAYS]>,
        even: usize,
    ) -> Result<Self> {
        let columns = Self::columns_of(pieces);
        let (mut orders, mut shifts) =
            (vec![0; columns], Store::filled(meter, pieces * pieces * columns, 0)?);
        orders::all(pieces).for_each(|order| orders[column(order, pieces)] = order);
        // A shift is a series of swaps of neighbouring slots.
        let swap = |low: usize| {
            let change = orders::order(
                (0..pieces).map(|at| at + usize::from(at == low) - usize::from(at == low + 1)),
            );
            Vec::from_iter(
                orders
                    .iter()
                    .map(|&order| column(orders::then(order, change, pieces), pieces) as u16),
            )
        };
        let swaps = Vec::from_iter((0..pieces - 1).map(swap));
        for (at, shift) in shifts.chunks_mut(columns).enumerate() {
            meter.poll()?;
            let (from, to) = (at / pieces, at % pieces);
            shift.iter_mut().enumerate().for_each(|(column, entry)| *entry = column as u16);
            for low in (from..to).chain((to..from).rev()) {
                shift.iter_mut().for_each(|column| *column = swaps[low][usize::from(*column)]);
            }
        }
        Ok(Self {
            pieces,
            links: links.into_vec(),
            even_rows: even,
            orders,
            shifts: shifts.into_vec(),
        })
    }

    pub fn columns_of(pieces: usize) -> usize {
        factorial(pieces).div_ceil(2 * BLOCK_ORDERS) * 2 * BLOCK
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..]) + 4 * self.orders.len() + 2 * self.shifts.len()
    }

    pub(super) fn rows(&self) -> usize {
        self.links.len() / self.pieces
    }

    #[inline]
    pub(super) fn columns(&self) -> usize {
        self.orders.len()
    }

    /// Each move from a row, with the slot that it leaves.
    #[inline]
    pub(super) fn moves(&self, row: usize) -> impl Iterator<Item = (usize, Link)> {
        let links = self.links[row * self.pieces..][..self.pieces].as_flattened().iter();
        links.enumerate().map(|(at, &link)| (at / WAYS, link)).filter(|at| at.1 != Link::NONE)
    }

    #[inline]
    pub(super) fn shifted(&self, column: usize, from: usize, to: usize) -> usize {
        self.shifts[(from * self.pieces + to) * self.columns() + column].into()
    }

    #[inline]
    pub(super) fn prefetch(&self, row: usize) {
        prefetch(&self.links, row * self.pieces);
        prefetch(&self.links, (row + 1) * self.pieces - 1);
    }

    /// The row and column that a legal move leads to.
    #[inline]
    pub(super) fn after(
        &self,
        (row, column): (usize, usize),
        piece: usize,
        way: usize,
    ) -> (usize, usize) {
        let slot = orders::slot(self.orders[column], piece);
        let link = self.links[row * self.pieces + slot][way % WAYS];
        (link.row(), self.shifted(column, slot, link.slot()))
    }
}

pub(super) fn column(order: Order, pieces: usize) -> usize {
    let rank = orders::rank(order, pieces);
    rank / BLOCK_ORDERS * BLOCK + rank % BLOCK_ORDERS
}
