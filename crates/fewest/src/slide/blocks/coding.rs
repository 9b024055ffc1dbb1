//! Packs a position into `K` words, so that swapping two pieces of one class changes nothing.

use std::ops::Range;

use super::layout::{Class, Layout};
use crate::slide::bits::{Bits, Packer};
use crate::slide::draft::MAX_PIECES;

/// A spot for each piece, class by class.
pub(super) type Spots = [u32; MAX_PIECES];

/// Some bits of one word of a key, and the spot that they count from.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    first_spot: usize,
}

impl Field {
    fn new(packer: &mut Packer, width: usize, first_spot: usize) -> Self {
        let at = packer.take(width);
        Self { word: at / 64, shift: at as u32 % 64, mask: u64::MAX >> (64 - width), first_spot }
    }

    #[inline]
    fn get<const K: usize>(self, key: &Bits<K>) -> u64 {
        key.0[self.word % K] >> self.shift & self.mask
    }

    #[inline]
    fn with<const K: usize>(self, value: u64) -> Bits<K> {
        Bits(std::array::from_fn(
            |word| if word == self.word % K { value << self.shift } else { 0 },
        ))
    }
}

/// How one class is written.
enum Code {
    /// A bit for each spot, in runs of up to 64. A move flips two.
    Set(Vec<Field>),
    /// Each piece's spot as a number, in rising order. Slower for twins, but shorter if few.
    List(Vec<Field>),
}

pub(super) struct Plan {
    codes: Vec<Code>,
    pub words: usize,
}

impl Plan {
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
    let Range { start, end } = class.spots;
    let width = class.spots.len().next_power_of_two().ilog2().max(1) as usize;
    if class.pieces.len() > 1 && class.spots.len() <= width * class.pieces.len() + slack {
        Code::Set(
            (start..end)
                .step_by(64)
                .map(|first| Field::new(packer, (end - first).min(64), first))
                .collect(),
        )
    } else {
        Code::List(class.pieces.iter().map(|_| Field::new(packer, width, start)).collect())
    }
}

/// The twins of a class that is written as a list.
struct Twins<const K: usize> {
    fields: Vec<Field>,
    mask: Bits<K>,
}

pub(super) struct Coding<const K: usize> {
    codes: Vec<Code>,
    /// For each spot, what a piece there adds to a key. Nothing for listed twins.
    marks: Vec<Bits<K>>,
    twins: Vec<Twins<K>>,
    /// For each spot, its class's index in `twins`.
    listed: Vec<Option<u8>>,
}

impl<const K: usize> Coding<K> {
    pub fn new(layout: &Layout, plan: Plan) -> Self {
        let mut coding =
            Self { codes: Vec::new(), marks: Vec::new(), twins: Vec::new(), listed: Vec::new() };
        for (class, code) in layout.classes.iter().zip(&plan.codes) {
            let mut listed = None;
            if let Code::List(fields) = code
                && fields.len() > 1
            {
                let mask =
                    fields.iter().fold(Bits::EMPTY, |mask, field| mask | field.with(field.mask));
                listed = Some(coding.twins.len() as u8);
                coding.twins.push(Twins { fields: fields.clone(), mask });
            }
            coding.listed.extend(class.spots.clone().map(|_| listed));
            coding.marks.extend((0..class.spots.len()).map(|offset| match code {
                Code::Set(runs) => runs[offset / 64].with(1 << (offset % 64)),
                Code::List(fields) if listed.is_none() => fields[0].with(offset as u64),
                Code::List(_) => Bits::EMPTY,
            }));
        }
        Self { codes: plan.codes, ..coding }
    }

    /// The key of these spots, in whatever order they come.
    #[inline]
    pub fn pack(&self, spots: impl Iterator<Item = usize>) -> Bits<K> {
        spots.fold(Bits::EMPTY, |key, spot| self.put(key, spot))
    }

    /// Fills in a spot for each piece.
    #[inline]
    pub fn unpack(&self, key: &Bits<K>, spots: &mut Spots) {
        let mut count = 0;
        let mut found = |spot: usize| {
            spots[count % MAX_PIECES] = spot as u32;
            count += 1;
        };
        for code in &self.codes {
            match code {
                Code::List(fields) => fields
                    .iter()
                    .for_each(|field| found(field.first_spot + field.get(key) as usize)),
                Code::Set(runs) => {
                    for run in runs {
                        Bits([run.get(key)])
                            .members()
                            .for_each(|offset| found(run.first_spot + offset));
                    }
                }
            }
        }
    }

    /// Adds a piece to a key that lacks one. In a list, a missing piece is a zero at the front.
    #[inline]
    pub fn put(&self, key: Bits<K>, spot: usize) -> Bits<K> {
        let Some(twins) = self.listed[spot] else { return key ^ self.marks[spot] };
        let Twins { fields, mask } = &self.twins[usize::from(twins)];
        let (mut list, mut carried) = (key & !*mask, (spot - fields[0].first_spot) as u64);
        for field in fields[1..].iter().rev() {
            list |= field.with(field.get(&key).max(carried));
            carried = carried.min(field.get(&key));
        }
        list | fields[0].with(carried)
    }

    /// Takes the piece on `spot` out of a key.
    #[inline]
    pub fn lift(&self, key: Bits<K>, spot: usize) -> Bits<K> {
        let Some(twins) = self.listed[spot] else { return key ^ self.marks[spot] };
        let Twins { fields, mask } = &self.twins[usize::from(twins)];
        let lifted = (spot - fields[0].first_spot) as u64;
        fields.windows(2).fold(key & !*mask, |list, pair| {
            let (before, own) = (pair[0].get(&key), pair[1].get(&key));
            list | pair[1].with(if own <= lifted { before } else { own })
        })
    }
}
