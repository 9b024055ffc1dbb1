//! One level of a pattern database: every way in which its features can look, and how moves act.
//!
//! A stage hands on only the cells that later stages need, closed up in order. What a move does to
//! those depends just on which cells they are, so there are few such moves.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use indexmap::IndexSet;

use crate::permute::{Piece, Shuffle};
use crate::search::{Charge, Fingerprint, Halt, Level, Meter};

/// The kinds shown for a piece that a stage does not track, if a later one needs its cell or not.
pub(super) const HANDED_ON: u16 = u16::MAX;
pub(super) const IGNORED: u16 = u16::MAX - 1;

/// Links to make between looks at the budget.
const SLICE: usize = 1 << 14;

/// So that their numbers fit in 32 bits.
const MOST_VALUES: usize = u32::MAX as usize / 2;

/// How a stage sees one kind of piece.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub kind: u16,
    pub is_twisted: bool,
}

pub(super) struct Stage {
    looks: Vec<Look>,
    /// What a cell can show, in order. A value has a code for each cell, which indexes this.
    palette: Vec<Piece>,
    cells: usize,
    /// In order, so that their numbers do not depend on where the listing began.
    values: Vec<u16>,
}

impl Stage {
    /// Lists what `moves` can make of `start`. Gives also the level, and the next stage's moves,
    /// which have twists only if it `needs_twists`.
    pub fn new(
        meter: &Meter,
        looks: Vec<Look>,
        start: &[Piece],
        moves: &[Shuffle],
        needs_twists: bool,
    ) -> Result<(Self, Level, Vec<Shuffle>), Halt> {
        let mut stage = Self { looks, palette: Vec::new(), cells: start.len(), values: Vec::new() };
        let shown = start.iter().map(|&piece| stage.show(piece));
        let mut palette: Vec<Piece> =
            shown.flat_map(|piece| (0..piece.modulus).map(move |by| piece.turned(by))).collect();
        palette.sort_unstable();
        palette.dedup();
        stage.palette =
            Some(palette).filter(|palette| palette.len() <= 1 << 16).ok_or(Halt::Memory)?;
        stage.values = stage.spell(start).ok_or(Halt::Memory)?;
        let mut charge = Charge::new(meter);
        let links = stage.list_values(meter, &mut charge, moves)?;
        let links = stage.sort_values(meter, &links, moves.len())?;

        let (mut masks, mut later_moves) = (IndexSet::new(), IndexSet::new());
        let (mut mask_of_value, mut outputs) = (Vec::with_capacity(stage.count()), Vec::new());
        for value in 0..stage.count() {
            let (number, is_new) =
                masks.insert_full(stage.handed_on(value).collect::<Vec<usize>>());
            mask_of_value.push(number);
            if is_new {
                charge.add(moves.len() * (8 + 4 * masks[number].len()))?;
                let later =
                    moves.iter().map(|shuffle| remainder(shuffle, &masks[number], needs_twists));
                outputs.extend(later.map(|later| later_moves.insert_full(later).0 as u32));
            }
            if later_moves.len() > Level::most_outputs(stage.count()) {
                return Err(Halt::Memory);
            }
        }
        let output =
            |value: usize, input: usize| outputs[mask_of_value[value] * moves.len() + input];
        let level = Level::new(links, moves.len(), output).ok_or(Halt::Memory)?;
        Ok((stage, level, later_moves.into_iter().collect()))
    }

    /// Closes the values under the moves, and gives the number of each one's result by each.
    fn list_values(
        &mut self,
        meter: &Meter,
        charge: &mut Charge,
        moves: &[Shuffle],
    ) -> Result<Vec<u32>, Halt> {
        let most_twists =
            moves.iter().flat_map(|shuffle| &shuffle.0).map(|from| from.twist).max().unwrap_or(0);
        let turn = |by: u8| {
            self.palette.iter().map(|piece| self.code(piece.turned(by)).unwrap_or(0)).collect()
        };
        let turned: Vec<Vec<u16>> = (0..=most_twists).map(turn).collect();
        let (cells, values) = (self.cells, &mut self.values);
        let (mut numbers, mut links, mut next) = (HashTable::new(), Vec::new(), vec![0; cells]);
        let hasher = DefaultHashBuilder::default();
        numbers.insert_unique(hasher.hash_one(&values[..]), 0_u32, |_| 0);
        let (mut value, mut paid_for) = (0, 0);
        while value < numbers.len() {
            if numbers.len() > MOST_VALUES {
                return Err(Halt::Memory);
            } else if numbers.len() > paid_for {
                let count = numbers.len() - paid_for + (SLICE / moves.len()).min(paid_for);
                charge.add(count * Self::value_bytes(moves.len(), cells))?;
                paid_for += count;
            } else if value % (SLICE / moves.len() + 1) == 0 {
                meter.poll()?;
            }
            for shuffle in moves {
                let old = &values[value * cells..][..cells];
                for (code, from) in next.iter_mut().zip(&shuffle.0) {
                    *code =
                        turned[usize::from(from.twist)][usize::from(old[usize::from(from.kind)])];
                }
                let (count, bytes) = (numbers.len() as u32, |number: &u32| {
                    &values[*number as usize * cells..][..cells]
                });
                let entry = numbers.entry(
                    hasher.hash_one(&next[..]),
                    |known| bytes(known) == next,
                    |known| hasher.hash_one(bytes(known)),
                );
                let number = *entry.or_insert(count).get();
                links.push(number);
                if number == count {
                    values.extend(&next);
                }
            }
            value += 1;
        }
        Ok(links)
    }

    /// Gives the links under the new numbers.
    fn sort_values(
        &mut self,
        meter: &Meter,
        links: &[u32],
        inputs: usize,
    ) -> Result<Vec<u32>, Halt> {
        // A radix sort, a cell at a time, so that a deadline is noticed.
        let mut order: Vec<u32> = (0..self.count() as u32).collect();
        let mut buckets = vec![Vec::new(); self.palette.len()];
        for cell in (0..self.cells).rev() {
            meter.poll()?;
            order.drain(..).for_each(|value| {
                buckets[usize::from(self.value(value as usize)[cell])].push(value)
            });
            buckets.iter_mut().for_each(|bucket| order.append(bucket));
        }
        let mut numbers = vec![0; order.len()];
        (0..).zip(&order).for_each(|(number, &old)| numbers[old as usize] = number);
        self.values = order.iter().flat_map(|&old| self.value(old as usize)).copied().collect();
        let mut sorted = Vec::with_capacity(links.len());
        for &old in &order {
            sorted.extend(
                links[old as usize * inputs..][..inputs].iter().map(|&next| numbers[next as usize]),
            );
        }
        Ok(sorted)
    }

    pub fn bytes(&self) -> usize {
        2 * self.values.len()
    }

    /// What listing takes for each value. Its links and its codes are held twice to be sorted.
    pub fn value_bytes(moves: usize, cells: usize) -> usize {
        8 * moves + 4 * cells + 24
    }

    pub fn stamp<'a>(print: &'a mut Fingerprint, stage: &Self) -> &'a mut Fingerprint {
        let code_bytes = if stage.palette.len() <= 256 { 1 } else { 2 };
        print
            .list(&stage.looks, |print, look| {
                print.bytes(&look.kind.to_le_bytes()).bytes(&[look.is_twisted.into()])
            })
            .list(&stage.palette, Piece::stamp)
            .number(stage.cells)
            .list(&stage.values, |print, code| print.bytes(&code.to_le_bytes()[..code_bytes]))
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.cells
    }

    fn value(&self, value: usize) -> &[u16] {
        &self.values[value * self.cells..][..self.cells]
    }

    /// What each cell shows in a value.
    pub fn shown(&self, value: usize) -> impl Iterator<Item = Piece> {
        self.value(value).iter().map(|&code| self.palette[usize::from(code)])
    }

    /// The cells that the next stage gets.
    pub fn handed_on(&self, value: usize) -> impl Iterator<Item = usize> {
        self.shown(value)
            .enumerate()
            .filter(|(_, piece)| piece.kind == HANDED_ON)
            .map(|(cell, _)| cell)
    }

    pub fn show(&self, piece: Piece) -> Piece {
        let Look { kind, is_twisted } = self.looks[usize::from(piece.kind)];
        if is_twisted { Piece { kind, ..piece } } else { Piece::new(kind.into(), 0, 1) }
    }

    fn code(&self, shown: Piece) -> Option<u16> {
        self.palette.binary_search(&shown).ok().map(|code| code as u16)
    }

    fn spell(&self, pieces: &[Piece]) -> Option<Vec<u16>> {
        pieces.iter().map(|&piece| self.code(self.show(piece))).collect()
    }

    /// The value that shows these pieces, and the pieces that it hands on.
    pub fn find(&self, pieces: &[Piece]) -> Option<(u32, Vec<Piece>)> {
        let (wanted, mut range) = (self.spell(pieces)?, 0..self.count());
        while range.len() > 1 {
            let middle = range.start + range.len() / 2;
            range = if self.value(middle) <= &wanted[..] {
                middle..range.end
            } else {
                range.start..middle
            };
        }
        let rest = || self.handed_on(range.start).map(|cell| pieces[cell]).collect();
        (self.value(range.start) == wanted).then(|| (range.start as u32, rest()))
    }
}

/// What a move does to the pieces in these cells, as the next stage numbers them before and after.
fn remainder(shuffle: &Shuffle, cells: &[usize], needs_twists: bool) -> Shuffle {
    let renumbered = shuffle.0.iter().filter_map(|from| {
        let source = cells.binary_search(&from.kind.into()).ok()?;
        Some(Piece { kind: source as u16, ..if needs_twists { *from } else { from.blurred(1) } })
    });
    Shuffle(renumbered.collect())
}
