//! The moves that each count as one in a metric, and what follows from them alone.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use num_integer::Integer;

use crate::Metric;
use crate::permute::definition::MAX_POWERS;
use crate::permute::{Definition, Named, Role, Shuffle, Turn};

/// Enough for a cube's rotations and mirrors, or a torus's shifts.
const MOST_SYMMETRIES: usize = 96;

/// The most cells to move in checking symmetries, so that a huge puzzle still starts at once.
const MOST_WORK: usize = 1 << 23;

/// Cells among which pieces can travel.
pub(super) struct Orbit {
    pub cells: Vec<usize>,
    /// No turn changes the sum of the twists here, modulo this.
    pub twist_sum_modulus: u8,
}

/// A rotation of the whole puzzle that maps turns onto turns.
pub(super) struct Symmetry {
    pub shuffle: Shuffle,
    /// What each turn is on the rotated puzzle.
    pub turns: Vec<u16>,
}

/// In the order of their names. The inverse of each is among them.
pub(super) struct Turns {
    pub names: Vec<Turn>,
    pub shuffles: Vec<Shuffle>,
    pub orbits: Vec<Orbit>,
    pub orbit_of_cell: Vec<usize>,
    /// The first is the identity.
    pub symmetries: Vec<Symmetry>,
    pub is_by_steps: bool,
}

impl Turns {
    pub fn new(definition: &Definition, metric: Metric) -> Self {
        let is_by_steps = metric == Metric::Steps;
        let powers =
            definition.0.generators.iter().flat_map(|named| powers(definition, named, is_by_steps));
        let (mut turns, mut seen): (Vec<_>, _) = (powers.collect(), HashSet::new());
        // Where two powers are the same, the one made fewer times gives the name.
        turns.sort_by_key(|(turn, _)| turn.cost(Metric::Steps));
        turns.retain(|(_, shuffle)| seen.insert(shuffle.clone()));
        turns.sort_by(|(a, _), (b, _)| a.order_key().cmp(&b.order_key()));
        let (names, shuffles): (_, Vec<Shuffle>) = turns.into_iter().unzip();
        let (orbits, orbit_of_cell) = orbits(&shuffles);
        let symmetries = symmetries(definition, &shuffles);
        Self { names, shuffles, orbits, orbit_of_cell, symmetries, is_by_steps }
    }
}

fn powers(definition: &Definition, named: &Named, is_by_steps: bool) -> Vec<(Turn, Shuffle)> {
    let order = named.shuffle.order(MAX_POWERS).unwrap_or(1) as i32;
    let shuffles = std::iter::successors(Some(named.shuffle.clone()), |power| {
        Some(power.then(&named.shuffle))
    });
    let powers = (1..order)
        .map(|times| if 2 * times <= order { times } else { times - order })
        .zip(shuffles);
    let name = |times: i32| match &named.inverse {
        Some(inverse) if times < 0 => Turn::new(definition, inverse, -times),
        _ => Turn::new(definition, &named.name, times),
    };
    powers
        .filter(|(times, _)| !is_by_steps || times.abs() == 1)
        .map(|(times, shuffle)| (name(times), shuffle))
        .collect()
}

fn orbits(shuffles: &[Shuffle]) -> (Vec<Orbit>, Vec<usize>) {
    let (mut orbits, mut orbit_of_cell) = (Vec::new(), vec![usize::MAX; shuffles[0].0.len()]);
    for first in 0..orbit_of_cell.len() {
        let (mut cells, mut pending) = (Vec::new(), vec![first]);
        while let Some(cell) = pending.pop() {
            if orbit_of_cell[cell] == usize::MAX {
                orbit_of_cell[cell] = orbits.len();
                cells.push(cell);
                let sources = shuffles.iter().map(|shuffle| usize::from(shuffle.0[cell].kind));
                pending.extend(sources.filter(|&source| orbit_of_cell[source] == usize::MAX));
            }
        }
        let sum = |shuffle: &Shuffle| {
            cells.iter().map(|&cell| usize::from(shuffle.0[cell].twist)).sum::<usize>()
        };
        let twists = usize::from(shuffles[0].0[first].modulus);
        let twist_sum_modulus =
            shuffles.iter().fold(twists, |modulus, shuffle| modulus.gcd(&sum(shuffle))) as u8;
        orbits.extend((!cells.is_empty()).then_some(Orbit { cells, twist_sum_modulus }));
    }
    (orbits, orbit_of_cell)
}

fn symmetries(definition: &Definition, shuffles: &[Shuffle]) -> Vec<Symmetry> {
    let draft = definition.draft();
    let most = (MOST_WORK / (shuffles.len() * draft.cells())).clamp(1, MOST_SYMMETRIES);
    let (mut group, mut expanded) = (IndexSet::from([draft.identity()]), 0);
    while expanded < group.len() && group.len() < most {
        let rotations = draft.moves.iter().filter(|named| named.role == Role::Rotation);
        let products: Vec<Shuffle> =
            rotations.map(|named| group[expanded].then(&named.shuffle)).collect();
        group.extend(products);
        expanded += 1;
    }
    let numbers: HashMap<&Shuffle, u16> = shuffles.iter().zip(0..).collect();
    let symmetry = |shuffle: Shuffle| {
        let back = shuffle.inverse();
        let turns =
            shuffles.iter().map(|turn| numbers.get(&back.then(turn).then(&shuffle)).copied());
        Some(Symmetry { turns: turns.collect::<Option<_>>()?, shuffle })
    };
    group.into_iter().take(most).filter_map(symmetry).collect()
}
