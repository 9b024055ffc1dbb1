//! Features as coordinates: the values that the moves reach are numbered, and found by their keys.

use super::colouring::Goal;
use super::feature::{Feature, MOST_TERMS};
use crate::families::permutation::model::Transformation;
use crate::pdb::{Factor, ReducedTable, Slot, Split, Values};
use crate::search::{Charge, Halt, Meter, Result, Store};

const UNLISTED: u16 = u16::MAX;

pub(super) struct Keyed {
    pub feature: Feature,
    /// The value with each key.
    values: Vec<u16>,
    pub factor: Factor,
}

impl Keyed {
    fn new(
        meter: &Meter,
        goal: &Goal,
        feature: &Feature,
        moves: &[Transformation],
    ) -> Result<Self> {
        let (mut values, mut next) =
            (Store::filled(meter, feature.keys, UNLISTED)?, Store::new(meter));
        let (mut examples, mut codes) = (Store::new(meter), goal.codes.clone());
        let cells = codes.len();
        examples.extend(codes.iter().copied())?;
        values[feature.key(&codes)] = 0;
        while let at = next.len() / moves.len() * cells
            && at < examples.len()
        {
            for effect in moves {
                goal.palette.apply(effect, &examples[at..], &mut codes);
                let value = values.get_mut(feature.key(&codes)).ok_or(Halt::Memory)?;
                if *value == UNLISTED {
                    *value = (examples.len() / cells) as u16;
                    examples.extend(codes.iter().copied())?;
                }
                next.push(Some(*value).filter(|&value| value != UNLISTED).ok_or(Halt::Memory)?)?;
            }
        }
        let factor = Factor { turns: moves.len(), next: next.into_vec() };
        Ok(Self { feature: feature.clone(), values: values.into_vec(), factor })
    }

    #[inline]
    pub fn value(&self, key: usize) -> Option<u16> {
        self.values.get(key).copied().filter(|&value| value != UNLISTED)
    }

    fn bytes(&self) -> usize {
        2 * (self.values.capacity() + self.factor.next.capacity())
    }
}

/// The coordinates of some features, and tables of them.
#[derive(Default)]
pub(super) struct Tables {
    pub coordinates: Vec<Keyed>,
    pub tables: Vec<ReducedTable>,
    pub bytes: usize,
}

/// The moves that tables count, and what each symmetry makes of them.
pub(super) struct Moves<'a> {
    pub effects: &'a [Transformation],
    pub symmetries: &'a [Vec<u16>],
}

impl Tables {
    /// The slot is for the first table.
    pub fn new(
        meter: &Meter,
        (goal, moves): (&Goal, Moves),
        (features, splits): (&[Feature], &[Split]),
        mut slot: Option<Slot>,
    ) -> Result<Self> {
        let (mut coordinates, mut tables, mut charge) =
            (Vec::new(), Vec::new(), Charge::new(meter));
        for feature in features {
            let coordinate = Keyed::new(meter, goal, feature, moves.effects)?;
            charge.add(coordinate.bytes())?;
            coordinates.push(coordinate);
        }
        let factors = Vec::from_iter(coordinates.iter().map(|coordinate| &coordinate.factor));
        for split in splits {
            let table = ReducedTable::new(meter, &factors, split, moves.symmetries, slot.take())?;
            charge.add(table.bytes())?;
            tables.push(table);
        }
        Ok(Self { coordinates, tables, bytes: charge.bytes() })
    }

    /// `None` if a feature shows that the moves cannot solve the position.
    pub fn values(&self, codes: &[u16]) -> Option<Values> {
        let mut values = Values::default();
        for (value, coordinate) in values.iter_mut().zip(&self.coordinates) {
            *value = coordinate.value(coordinate.feature.key(codes))?;
        }
        Some(values)
    }

    #[inline]
    pub fn after(&self, mut values: Values, turn: usize) -> Values {
        for (value, coordinate) in values.iter_mut().zip(&self.coordinates) {
            *value = coordinate.factor.after(*value)[turn];
        }
        values
    }

    /// Keeps the turns after which no table has more than `most` to go. The tables must be small ones.
    #[inline]
    pub fn keep_near<T: Copy>(&self, values: &Values, most: u32, turns: &mut Vec<(T, u16)>) {
        for table in &self.tables {
            let term = |at: usize| {
                let (factor, stride) = table.strides().get(at).copied().unwrap_or((0, 0));
                (self.coordinates[factor].factor.after(values[factor]), stride)
            };
            let terms: [_; MOST_TERMS] = [term(0), term(1), term(2)];
            let mut kept = 0;
            for at in 0..turns.len() {
                let turn = usize::from(turns[at].1);
                let place = terms.iter().map(|(next, stride)| u64::from(next[turn]) * stride).sum();
                turns[kept] = turns[at];
                kept += usize::from(table.distance(place) <= most);
            }
            turns.truncate(kept);
            if kept == 0 {
                return;
            }
        }
    }

    pub fn distance(&self, values: Values) -> u32 {
        self.tables.iter().map(|table| table.distance(table.place(values))).max().unwrap_or(0)
    }
}
