//! Finds from the turns alone which cells are neighbours.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::pair_set::{Maps, Pair, PairSet, image};
use crate::families::permutation::model::{Definition, Transformation, Turns};

/// With the plate, each cell still has a number of one byte.
const MOST_CELLS: usize = 255;
const MOST_TURNS: usize = 256;

/// The pairs from which a set is grown, and the most pairs in it for each cell.
const SEEDS: usize = 3;
const DENSITY: usize = 2;

/// What one turn does.
pub(super) struct Change {
    /// For each cell, the cell that it takes its piece from.
    pub sources: Vec<u8>,
    /// Each pair that it parts, with two cells that it makes a pair of.
    pub exchanges: Vec<[Pair; 2]>,
}

/// After the puzzle's cells comes one that never moves, like the plate under the pancakes.
pub(super) struct Adjacency {
    pub pairs: Vec<Pair>,
    pub changes: Vec<Change>,
    /// The most gaps that one turn closes.
    pub most_closed: u32,
}

/// By powers, and by steps.
#[derive(Default)]
struct Found([OnceLock<Option<Arc<Adjacency>>>; 2]);

impl Adjacency {
    /// `None` if the puzzle is too large, or its turns keep every pair that is tried.
    pub fn shared(definition: &Definition, turns: &Turns) -> Option<Arc<Self>> {
        let found = definition.memo().get::<Found>();
        found.0[usize::from(turns.is_by_steps)]
            .get_or_init(|| Self::new(turns).map(Arc::new))
            .clone()
    }

    fn new(turns: &Turns) -> Option<Self> {
        let cells = turns.orbit_of_cell.len();
        (cells <= MOST_CELLS && turns.effects.len() <= MOST_TURNS).then_some(())?;
        let plate = cells as u8;
        let map = |effect: &Transformation| {
            Vec::from_iter(effect.0.iter().map(|from| from.kind as u8).chain([plate]))
        };
        let maps = Vec::from_iter(
            turns.effects.iter().map(|effect| [map(effect), map(&effect.inverse())]),
        );
        // The pairs that a set leaves out are kept as well as its own, and give no better bound.
        let most = (DENSITY * cells).min(cells * (cells - 1) / 4);
        let grown = seeds(&maps, plate).map(|seed| PairSet::grown_from(&maps, seed, most));
        let mut set = grown.max_by(|a, b| a.strength().total_cmp(&b.strength()))?;
        let most_closed = Some(set.most_made()).filter(|&most| most > 0)?;
        for cell in 0..plate {
            set.toggle([cell, plate]);
            if set.most_made() > most_closed {
                set.toggle([cell, plate]);
            }
        }
        let change = |[sources, targets]: &[Vec<u8>; 2]| {
            let parted = set.pairs.iter().filter(|&&pair| !set.contains(image(targets, pair)));
            let joined = set.pairs.iter().map(|&pair| image(sources, pair));
            let exchanges = parted.zip(joined.filter(|&pair| !set.contains(pair)));
            Change {
                sources: sources.clone(),
                exchanges: exchanges.map(|(&parted, joined)| [parted, joined]).collect(),
            }
        };
        let changes = maps.iter().map(change).collect();
        Some(Self { changes, pairs: set.pairs, most_closed: most_closed as u32 })
    }
}

/// The cell that most turns move, with each of the few that they most often move with it.
fn seeds(maps: &Maps, cells: u8) -> impl Iterator<Item = Pair> {
    let moves = |cell: u8| maps.iter().map(move |[map, _]| map[usize::from(cell)] != cell);
    let busiest = (0..cells).min_by_key(|&cell| Reverse(moves(cell).filter(|&is| is).count()));
    let busiest = busiest.unwrap_or(0);
    let mut others = Vec::from_iter((0..cells).filter(|&cell| cell != busiest));
    let images = |other: u8| {
        let pair = [other.min(busiest), other.max(busiest)];
        let apart = moves(other).zip(moves(busiest)).filter(|(a, b)| a != b).count();
        (apart, Reverse(maps.iter().filter(|[map, _]| image(map, pair) != pair).count()))
    };
    others.sort_by_cached_key(|&other| images(other));
    others.into_iter().take(SEEDS).map(move |other| [other.min(busiest), other.max(busiest)])
}
