//! Symmetry classes, as in Kociemba's sym-coordinates: a row is mapped to the first of its class,
//! and the column goes along.

use std::sync::atomic::AtomicU64;

use indexmap::IndexMap;

use super::product::{Product, UNREACHED};
use super::storage::blank_words;
use super::{MoveTable, MoveTables, Slot};
use crate::search::{Charge, Halt, Meter, Result, Store};

const SYMMETRY_BITS: u32 = 7;
pub(super) const MOST_ROWS: usize = 1 << (u32::BITS - SYMMETRY_BITS);

/// Each symmetry by what it makes of the turns. Each but the identity is an earlier one and then
/// a generator.
type Group = IndexMap<Vec<u16>, (usize, usize)>;

/// `None` if it is too large to number.
fn closure(turns: usize, generators: &[&[u16]]) -> Option<Group> {
    let mut group = Group::from([(Vec::from_iter(0..turns as u16), (0, 0))]);
    for earlier in 0..1 << SYMMETRY_BITS {
        let Some((first, _)) = group.get_index(earlier) else { return Some(group) };
        let first = first.clone();
        for (number, generator) in generators.iter().enumerate() {
            let product = first.iter().map(|&turn| generator[usize::from(turn)]).collect();
            group.entry(product).or_insert((earlier, number));
        }
    }
    Some(group).filter(|group| group.len() <= 1 << SYMMETRY_BITS)
}

/// The group of those candidates that hold, with what its generators make of rows and of columns.
struct Action<'m> {
    group: Group,
    images: Vec<[Store<'m, u32>; 2]>,
}

impl<'m> Action<'m> {
    fn new(
        meter: &'m Meter,
        [rows, columns]: [&Product; 2],
        turns: usize,
        candidates: &[Vec<u16>],
    ) -> Result<Self> {
        let (mut generators, group) = (Vec::new(), closure(turns, &[]).unwrap_or_default());
        let mut action = Self { group, images: Vec::new() };
        for candidate in candidates {
            if action.group.contains_key(candidate) {
                continue;
            }
            let more = [&generators[..], &[&candidate[..]]].concat();
            if let Some(of_columns) = columns.image(meter, candidate)?
                && let Some(of_rows) = rows.image(meter, candidate)?
                && let Some(group) = closure(turns, &more)
            {
                (generators, action.group) = (more, group);
                action.images.push([of_rows, of_columns]);
            }
        }
        Ok(action)
    }

    /// Lists what each symmetry makes of a row or a column, unless no turns reach that.
    fn orbit(&self, side: usize, value: usize, orbit: &mut Vec<u32>) {
        orbit.clear();
        if self.images.iter().all(|image| image[side][value] != UNREACHED) {
            orbit.push(value as u32);
            for &(earlier, generator) in self.group.values().skip(1) {
                orbit.push(self.images[generator][side][orbit[earlier] as usize]);
            }
        }
    }
}

pub(super) struct Classes {
    /// For each row, its class above the symmetry that makes it from the first of that.
    pub of_row: Vec<u32>,
    /// For each symmetry and column, the column that it is made from.
    sources: Vec<u32>,
    width: usize,
    pub count: usize,
}

impl Classes {
    /// Gives also the move tables of the classes and the columns.
    pub fn new(
        meter: &Meter,
        [rows, columns]: [&Product; 2],
        turns: usize,
        candidates: &[Vec<u16>],
    ) -> Result<(Self, MoveTables)> {
        let action = Action::new(meter, [rows, columns], turns, candidates)?;
        let (width, inputs) = (columns.values, action.group.len() * turns);
        let (mut orbit, mut next) = (Vec::new(), vec![0; turns]);
        let (mut of_row, mut firsts) = (Store::filled(meter, rows.values, 0)?, Store::new(meter));
        for row in 0..rows.values {
            if of_row[row] == 0 {
                action.orbit(0, row, &mut orbit);
                for (symmetry, &image) in (0..).zip(&orbit) {
                    of_row[image as usize] = (firsts.len() as u32) << SYMMETRY_BITS | symmetry;
                }
                firsts.extend(orbit.first().copied().into_iter())?;
            }
        }
        let mut sources = Store::filled(meter, action.group.len() * width, 0)?;
        for column in 0..width {
            action.orbit(1, column, &mut orbit);
            for (symmetry, &image) in orbit.iter().enumerate() {
                sources[symmetry * width + image as usize] = column as u32;
            }
        }
        drop(action);

        let mut charge = Charge::new(meter);
        charge.add((8 * firsts.len() * turns).saturating_add(4 * width.saturating_mul(inputs)))?;
        let (mut links, mut last) = (Vec::new(), Vec::with_capacity(width * inputs));
        for &first in firsts.iter() {
            rows.successors(first, &mut next);
            links.extend(next.iter().map(|&row| of_row[row as usize]));
        }
        for column in 0..width as u32 {
            columns.successors(column, &mut next);
            for sources in sources.chunks(width) {
                last.extend(next.iter().map(|&column| sources[column as usize]));
            }
        }
        let input = |class, turn| (split(links[class * turns + turn]).1 * turns + turn) as u32;
        let upper = links.iter().map(|&link| split(link).0 as u32).collect();
        let levels = [MoveTable::new(upper, turns, input), MoveTable::new(last, inputs, |_, _| 0)];
        let moves = levels.into_iter().collect::<Option<_>>().and_then(MoveTables::new);
        let (of_row, sources) = (of_row.into_vec(), sources.into_vec());
        let classes = Self { of_row, sources, width, count: firsts.len() };
        Ok((classes, moves.ok_or(Halt::Memory)?))
    }

    /// The classes take longer to work out than their table takes to load, so they are cached too.
    /// The words are the count of symmetries, that of classes and the table's seal. Then come
    /// `of_row` and `sources`, two numbers to a word.
    pub fn save(&self, slot: &Slot, seal: u64) {
        let head = [(self.sources.len() / self.width) as u64, self.count as u64, seal];
        let pair =
            |pair: &[u32]| pair.iter().rev().fold(0, |word, &half| word << 32 | u64::from(half));
        let body = self.of_row.chunks(2).chain(self.sources.chunks(2)).map(pair);
        slot.save(&Vec::from_iter(head.into_iter().chain(body).map(AtomicU64::new)));
    }

    /// What [`save`](Self::save) stored, if it is there and whole.
    pub fn load(meter: &Meter, slot: &Slot, [rows, width]: [usize; 2]) -> Option<(Self, u64)> {
        let symmetries = slot.first_word().filter(|&count| count <= 1 << SYMMETRY_BITS)? as usize;
        let (row_words, columns) = (rows.div_ceil(2), symmetries * width);
        let size = 3 + row_words + columns.div_ceil(2);
        let _charge = meter.charge(8 * size).ok()?;
        let words = blank_words(meter, size).ok().filter(|words| slot.load(words))?;
        let words = Vec::from_iter(words.into_iter().map(AtomicU64::into_inner));
        let (&[_, count, seal], body) = words.split_first_chunk()?;
        let halves = |words: &[u64], count| {
            let pairs = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
            let mut halves = Vec::from_iter(pairs);
            halves.truncate(count);
            halves
        };
        let (of_row, sources) =
            (halves(&body[..row_words], rows), halves(&body[row_words..], columns));
        Some((Self { of_row, sources, width, count: count as usize }, seal))
    }

    pub fn bytes(&self) -> usize {
        4 * (self.of_row.len() + self.sources.len())
    }

    /// The class and the column that stand for a state.
    #[inline]
    pub fn reduce(&self, row: u32, column: u32) -> (usize, usize) {
        let (class, symmetry) = split(self.of_row[row as usize]);
        (class, self.sources[symmetry * self.width + column as usize] as usize)
    }
}

#[inline]
fn split(link: u32) -> (usize, usize) {
    ((link >> SYMMETRY_BITS) as usize, (link % (1 << SYMMETRY_BITS)) as usize)
}
