//! Numbers every position that a board can reach. Bars in lanes are blocks with fewer spots.

use hashbrown::HashTable;

use super::coding::Plan;
use super::kernel::Kernel;
use super::layout::Layout;
use crate::Metric;
use crate::search::{Charge, Halt, Key, Meter};
use crate::slide::Board;
use crate::slide::bits::{Bits, MANY_WIDTHS};

/// So that their numbers fit in 32 bits.
const MOST_STATES: usize = u32::MAX as usize / 2;

/// Positions to expand between looks at the budget.
const SLICE: usize = 512;

pub(in crate::slide) trait Atlas: Send + Sync {
    fn states(&self) -> usize;
    fn bytes(&self) -> usize;
    fn is_goal(&self, state: usize) -> bool;
    fn position(&self, state: usize) -> Board;
    fn find(&self, board: &Board) -> Option<usize>;

    /// Gives the two ends of every move from each of these states in turn.
    fn each_move(&self, states: &[u32], metric: Metric, emit: &mut dyn FnMut(usize, usize));
}

struct Keyed<const K: usize, const C: usize> {
    board: Board,
    layout: Layout,
    kernel: Kernel<K, C>,
    keys: Vec<Bits<K>>,
    numbers: HashTable<u32>,
}

pub(in crate::slide) fn atlas(meter: &Meter, board: &Board) -> Result<Box<dyn Atlas>, Halt> {
    let layout = Layout::new(board);
    let (plan, cells) = (Plan::new(&layout), layout.cells());
    let list = match plan.words.max(cells.len().div_ceil(64)) {
        ..=1 => Keyed::<1, 1>::list,
        2 if MANY_WIDTHS => Keyed::<2, 2>::list,
        ..=6 if MANY_WIDTHS => Keyed::<6, 6>::list,
        _ => Keyed::<32, 16>::list,
    };
    list(meter, board, layout, plan)
}

impl<const K: usize, const C: usize> Keyed<K, C> {
    #[inline]
    fn number(&self, key: Bits<K>) -> Option<usize> {
        self.numbers
            .find(key.hash(), |&known| self.keys[known as usize] == key)
            .map(|&number| number as usize)
    }

    fn list(
        meter: &Meter,
        board: &Board,
        layout: Layout,
        plan: Plan,
    ) -> Result<Box<dyn Atlas>, Halt> {
        let kernel = Kernel::<K, C>::new(&layout, plan, &layout.cells(), Metric::Steps);
        let (mut keys, mut numbers) = (Vec::<Bits<K>>::new(), HashTable::new());
        let (mut charge, mut found, mut next) =
            (Charge::new(meter), vec![kernel.key(&layout.start)], 0);
        while !found.is_empty() || next < keys.len() {
            meter.poll()?;
            if keys.len() + found.len() > keys.capacity() {
                let room = (keys.len() + found.len()).max(keys.len() / 2 * 3);
                // While the table of numbers grows, it is there twice.
                charge.add((room - keys.capacity()) * (size_of::<Bits<K>>() + 18))?;
                keys.try_reserve_exact(room - keys.len()).map_err(|_| Halt::Memory)?;
                numbers
                    .try_reserve(room - keys.len(), |&known: &u32| keys[known as usize].hash())
                    .map_err(|_| Halt::Memory)?;
            }
            for key in found.drain(..) {
                let entry = numbers.entry(
                    key.hash(),
                    |&known| keys[known as usize] == key,
                    |&known| keys[known as usize].hash(),
                );
                if *entry.or_insert(keys.len() as u32).get() as usize == keys.len() {
                    keys.push(key);
                }
            }
            let (batch, mut mover) = (next..keys.len().min(next + SLICE), kernel.mover());
            keys[batch.clone()]
                .iter()
                .for_each(|&key| mover.each_move(key, |_, _, key| found.push(key)));
            meter.count_states(batch.len());
            next = Some(batch.end).filter(|_| keys.len() <= MOST_STATES).ok_or(Halt::Memory)?;
        }
        Ok(Box::new(Self { board: board.clone(), layout, kernel, keys, numbers }))
    }
}

impl<const K: usize, const C: usize> Atlas for Keyed<K, C> {
    fn states(&self) -> usize {
        self.keys.len()
    }

    fn bytes(&self) -> usize {
        self.keys.capacity() * size_of::<Bits<K>>() + self.numbers.allocation_size()
    }

    fn is_goal(&self, state: usize) -> bool {
        self.layout.can_reach_goal && self.kernel.is_goal(self.keys[state])
    }

    fn position(&self, state: usize) -> Board {
        let mut board = self.board.clone();
        let spots = if state == 0 {
            self.layout.start.clone()
        } else {
            self.kernel.spots_of(self.keys[state])
        };
        for (piece, spot) in self.layout.pieces().zip(spots) {
            board.pieces[piece].cells.clone_from(&self.layout.spots[spot].cells);
        }
        board
    }

    fn find(&self, board: &Board) -> Option<usize> {
        let (pieces, mut spots) = (self.board.counterparts(board)?, Vec::new());
        for class in &self.layout.classes {
            for &piece in &class.pieces {
                let lies_on = |&spot: &usize| self.layout.spots[spot].cells == pieces[piece].cells;
                spots.push(class.spots.clone().find(lies_on)?);
            }
        }
        self.number(self.kernel.key(&spots))
    }

    fn each_move(&self, states: &[u32], metric: Metric, emit: &mut dyn FnMut(usize, usize)) {
        let mut mover = self.kernel.mover().by(metric);
        for &from in states {
            mover.each_move(self.keys[from as usize], |_, _, key| {
                if let Some(to) = self.number(key) {
                    emit(from as usize, to);
                }
            });
        }
    }
}
