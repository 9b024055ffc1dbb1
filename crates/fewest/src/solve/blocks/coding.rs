//! Packs a position into `K` words, so that swapping two pieces of one class changes nothing.

use std::ops::Range;

use super::layout::{Class, Layout};
use crate::solve::bits::{Bits, Field, Packer};

/// How one class is written.
enum Code {
    /// A bit for each place, in runs of up to 64. A move flips two.
    Set(Vec<Field>),
    /// Each piece's place as a number, in rising order. Slower for twins, but shorter if few.
    List(Vec<Field>),
}

pub(super) struct Scheme {
    codes: Vec<Code>,
    pub words: usize,
}

impl Scheme {
    /// The quickest coding among those that take the fewest words.
    pub fn new(layout: &Layout) -> Self {
        let with_sets = |slack: usize| {
            let mut packer = Packer::default();
            let codes =
                layout.classes.iter().map(|class| code(class, slack, &mut packer)).collect();
            Self { codes, words: packer.words() }
        };
        let (quick, short) = (with_sets(64), with_sets(0));
        if quick.words <= short.words { quick } else { short }
    }
}

/// A set, if that takes no more than `slack` bits more than a list.
fn code(class: &Class, slack: usize, packer: &mut Packer) -> Code {
    let Range { start, end } = class.places;
    let width = class.places.len().next_power_of_two().ilog2().max(1) as usize;
    if class.pieces.len() > 1 && class.places.len() <= width * class.pieces.len() + slack {
        let run = |first: usize| Field::new(packer, (end - first).min(64), first);
        Code::Set((start..end).step_by(64).map(run).collect())
    } else {
        Code::List(class.pieces.iter().map(|_| Field::new(packer, width, start)).collect())
    }
}

/// The twins of a class that is written as a list.
struct Twins<const K: usize> {
    fields: Vec<Field>,
    mask: Bits<K>,
}

/// How a piece on some place enters a key.
#[derive(Clone, Copy)]
pub(super) struct Imprint<const K: usize> {
    /// The bits that it flips. For a listed twin, each word is its number instead.
    bits: Bits<K>,
    /// For a listed twin, its class's index in [`Coding::twins`].
    twins: Option<u8>,
}

pub(super) struct Coding<const K: usize> {
    /// The fields of all lists, and of all sets.
    numbers: Vec<Field>,
    runs: Vec<Field>,
    twins: Vec<Twins<K>>,
}

impl<const K: usize> Coding<K> {
    /// Also gives each place's imprint.
    pub fn new(layout: &Layout) -> (Self, Vec<Imprint<K>>) {
        let mut coding = Self { numbers: Vec::new(), runs: Vec::new(), twins: Vec::new() };
        let mut imprints = Vec::new();
        for (class, code) in layout.classes.iter().zip(Scheme::new(layout).codes) {
            let offsets = 0..class.places.len();
            let flipping = |bits| Imprint { bits, twins: None };
            match code {
                Code::Set(runs) => {
                    let bit = |offset: usize| runs[offset / 64].with(1 << (offset % 64));
                    imprints.extend(offsets.map(bit).map(flipping));
                    coding.runs.extend(runs);
                }
                Code::List(fields) if fields.len() == 1 => {
                    imprints.extend(offsets.map(|offset| flipping(fields[0].with(offset as u64))));
                    coding.numbers.extend(fields);
                }
                Code::List(fields) => {
                    let twins = Some(coding.twins.len() as u8);
                    let imprint = |offset| Imprint { bits: Bits([offset as u64; K]), twins };
                    imprints.extend(offsets.map(imprint));
                    let mask = fields.iter().fold(Bits::EMPTY, |all, own| all | own.with(own.mask));
                    coding.numbers.extend(&fields);
                    coding.twins.push(Twins { fields, mask });
                }
            }
        }
        (coding, imprints)
    }

    /// Gives the place of each piece.
    #[inline(always)]
    pub fn unpack(&self, key: &Bits<K>, mut found: impl FnMut(usize)) {
        for field in &self.numbers {
            found(field.base + field.get(key) as usize);
        }
        for run in &self.runs {
            let mut set = run.get(key);
            while set != 0 {
                found(run.base + set.trailing_zeros() as usize);
                set &= set - 1;
            }
        }
    }

    /// Adds a piece to a key that lacks one.
    #[inline(always)]
    pub fn put(&self, key: Bits<K>, imprint: &Imprint<K>) -> Bits<K> {
        match imprint.twins {
            None => key ^ imprint.bits,
            Some(twins) => self.twins[usize::from(twins)].put(key, imprint.bits.0[0]),
        }
    }

    /// Takes a piece out of a key.
    #[inline(always)]
    pub fn lift(&self, key: Bits<K>, imprint: &Imprint<K>) -> Bits<K> {
        match imprint.twins {
            None => key ^ imprint.bits,
            Some(twins) => self.twins[usize::from(twins)].lift(key, imprint.bits.0[0]),
        }
    }
}

/// In a list, a missing piece is a zero at the front.
impl<const K: usize> Twins<K> {
    #[inline(never)]
    fn put(&self, key: Bits<K>, mut carried: u64) -> Bits<K> {
        let mut list = key & !self.mask;
        for field in self.fields[1..].iter().rev() {
            list |= field.with(field.get(&key).max(carried));
            carried = carried.min(field.get(&key));
        }
        list | self.fields[0].with(carried)
    }

    #[inline(never)]
    fn lift(&self, key: Bits<K>, lifted: u64) -> Bits<K> {
        self.fields.windows(2).fold(key & !self.mask, |list, pair| {
            let (before, own) = (pair[0].get(&key), pair[1].get(&key));
            list | pair[1].with(if own <= lifted { before } else { own })
        })
    }
}
