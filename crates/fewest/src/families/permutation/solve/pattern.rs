//! Chooses what each pattern database keeps track of, from estimates of their sizes.

use super::problem::Instance;
use crate::families::permutation::model::{Piece, Turns};
use crate::pdb::MOST_LEVELS;

const MOST_TABLES: usize = 4;

/// Features share a level up to this many values. One alone may have that many.
const USUAL_VALUES: f64 = 8192.0;
const MOST_VALUES: f64 = 4e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// The twist in each cell of an orbit, whichever piece is there.
    Twists { orbit: usize },
    /// Where some or all pieces of a kind lie, with their twists unless the orbit's are tracked.
    Places { kind: u16, count: usize },
}

/// A table's features, level by level. An orbit's twists come before its places.
#[derive(Clone, PartialEq)]
pub(super) struct Pattern {
    pub levels: Vec<Vec<Feature>>,
    pub entries: f64,
    /// The values of all levels together.
    values: f64,
}

/// A feature, and its count of values once those before it are known.
type Factor = (Feature, f64);

impl Pattern {
    /// Levels are filled from the last, because a table is built a row of the last at a time.
    fn new(features: &[Factor]) -> Self {
        let entries: f64 = features.iter().map(|(_, size)| size).product();
        let most = (4.0 * entries.sqrt()).min(USUAL_VALUES);
        let mut levels: Vec<(Vec<Feature>, f64)> = Vec::new();
        for &(feature, size) in features.iter().rev() {
            match levels.first_mut().filter(|(_, values)| values * size <= most) {
                Some((level, values)) => {
                    level.push(feature);
                    *values *= size;
                }
                None => levels.insert(0, (vec![feature], size)),
            }
        }
        let values = levels.iter().map(|(_, values)| values).sum();
        Self { levels: levels.into_iter().map(|(level, _)| level).collect(), entries, values }
    }

    fn fits_move_tables(&self) -> bool {
        (1..=MOST_LEVELS).contains(&self.levels.len())
    }

    /// Roughly the nanoseconds to build the table, or to load it.
    pub fn work(&self, turns: &Turns, is_cached: bool) -> f64 {
        let (cells, turns) = (turns.orbit_of_cell.len() as f64, turns.effects.len() as f64);
        self.values * turns * (60.0 + 2.0 * cells)
            + self.entries * if is_cached { 0.3 } else { 6.0 + turns }
    }
}

/// What one orbit offers to track.
struct Offer {
    orbit: usize,
    cells: usize,
    /// The count of its twists, if they are worth tracking apart from the pieces.
    twists: Option<f64>,
    /// Each kind with its count and modulus, the rarest first.
    kinds: Vec<(u16, usize, u8)>,
}

impl Offer {
    fn new(Instance { turns, aim, .. }: &Instance, orbit: usize) -> Self {
        let pieces =
            || aim.stock.iter().filter(|piece| aim.orbit_of_kind[usize::from(piece.kind)] == orbit);
        let cells = turns.orbits[orbit].cells.len();
        let modulus = pieces().map(|piece| piece.modulus).max().unwrap_or(1);
        let constraint = num_integer::gcd(modulus, turns.orbits[orbit].twist_sum_modulus);
        let twists = f64::from(modulus).powi(cells as i32) / f64::from(constraint);
        let is_uniform = modulus > 1 && pieces().all(|piece| piece.modulus == modulus);
        let named = aim.stock.chunk_by(|a, b| a.kind == b.kind).filter(|alike| {
            let kind = usize::from(alike[0].kind);
            kind >= turns.orbits.len() && aim.orbit_of_kind[kind] == orbit
        });
        let kind = |alike: &[Piece]| (alike[0].kind, alike.len(), alike[alike.len() - 1].modulus);
        let mut kinds = Vec::from_iter(named.map(kind));
        kinds.sort_by_key(|&(_, count, _)| count);
        let twists = (is_uniform && twists <= USUAL_VALUES).then_some(twists);
        Self { orbit, cells, twists, kinds }
    }

    /// The features that fit in `room`, from the kind at `first` on, and how many kinds they cover.
    fn choose(&self, first: usize, mut room: f64) -> (Vec<Factor>, usize) {
        let twists = self.twists.filter(|&twists| twists <= room);
        let mut features =
            Vec::from_iter(twists.map(|size| (Feature::Twists { orbit: self.orbit }, size)));
        let mut cells = self.cells;
        room /= twists.unwrap_or(1.0);
        let kinds = self.kinds.iter().cycle().skip(first).take(self.kinds.len());
        for (covered, &(kind, count, modulus)) in kinds.enumerate() {
            let turned = if twists.is_some() { 1.0 } else { f64::from(modulus) };
            let sizes = (1..=count).scan(1.0, |size, count| {
                *size *= turned * (cells + 1 - count) as f64 / count as f64;
                Some((Feature::Places { kind, count }, size.round()))
            });
            let fits = |(_, size): &Factor| *size <= room.min(MOST_VALUES);
            let Some((feature, size)) = sizes.clone().last().filter(fits) else {
                features.extend(sizes.take_while(fits).last());
                return (features, covered);
            };
            features.extend((size > 1.0).then_some((feature, size)));
            (cells, room) = (cells - count, room / size);
        }
        (features, self.kinds.len())
    }
}

pub(super) struct Chooser(Vec<Offer>);

impl Chooser {
    pub fn new(problem: &Instance) -> Self {
        let orbits = 0..problem.turns.orbits.len();
        let mut offers = Vec::from_iter(orbits.map(|orbit| Offer::new(problem, orbit)));
        let size = |offer: &Offer| {
            offer.choose(0, f64::MAX).0.iter().map(|(_, size)| size.ln()).sum::<f64>()
        };
        offers.sort_by_cached_key(|offer| size(offer) as u64);
        Self(offers)
    }

    /// The one table that tells all positions apart, if there can be one.
    pub fn whole(&self) -> Option<Pattern> {
        let mut features = Vec::new();
        for offer in &self.0 {
            let (chosen, covered) = offer.choose(0, f64::MAX);
            features.extend((covered == offer.kinds.len()).then_some(chosen)?);
        }
        Some(Pattern::new(&features)).filter(Pattern::fits_move_tables)
    }

    /// The same table in one level. That is slow to list, but has no room for what cannot be reached.
    pub fn flat(&self) -> Pattern {
        let kinds = self.0.iter().flat_map(|offer| &offer.kinds);
        let features: Vec<Feature> =
            kinds.map(|&(kind, count, _)| Feature::Places { kind, count }).collect();
        Pattern { levels: vec![features], entries: MOST_VALUES, values: MOST_VALUES }
    }

    /// Tables of up to so many entries each, which between them track as many pieces as they can.
    /// Where symmetry shows each table the rest of its orbits, one for each orbit is enough.
    pub fn tables(&self, entries: f64, is_symmetric: bool) -> Vec<Pattern> {
        let (mut patterns, mut covered) = (Vec::new(), vec![0; self.0.len()]);
        let enough = if is_symmetric { 1 } else { usize::MAX };
        let is_wanting = |at: usize, done: &[usize]| done[at] < self.0[at].kinds.len().min(enough);
        for _ in 0..self.0.len() + MOST_TABLES {
            let mut order: Vec<usize> = (0..self.0.len()).collect();
            order.sort_by_key(|&at| (!is_wanting(at, &covered), covered[at]));
            if patterns.len() == MOST_TABLES || !is_wanting(order[0], &covered) {
                break;
            }
            let (mut features, mut room) = (Vec::new(), entries);
            for (rank, at) in order.into_iter().enumerate() {
                let (chosen, kinds) = self.0[at].choose(covered[at], room);
                room /= chosen.iter().map(|(_, size)| size).product::<f64>();
                features.extend(chosen);
                let is_whole = kinds == self.0[at].kinds.len();
                // A few pieces that only fill up a table do not excuse their orbit from its own.
                covered[at] += if rank == 0 || is_whole { kinds.max(1) } else { 0 };
                if !is_whole {
                    break;
                }
            }
            let pattern = Pattern::new(&features);
            if pattern.fits_move_tables() && !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        patterns
    }
}
