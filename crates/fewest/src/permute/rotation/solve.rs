//! Solves each symbol that could fill the centre, and takes the best.

use super::spaces::{Powers, Singles};
use super::{Position, Pull, are_balanced, table};
use crate::search::{BreadthFirst, Meter, Portfolio, Ranked};
use crate::{Budget, Metric, Outcome};

/// Past this many cells, trying every eight costs more than it saves.
const TABLE_UP_TO: u32 = 11;

impl Position {
    /// In steps, the solution is the first in the alphabet among the shortest.
    pub(crate) fn solve(&self, metric: Metric, budget: &Budget) -> Outcome<Pull> {
        let masks = self.masks();
        if metric == Metric::Steps && are_balanced(masks) {
            return Outcome::Solved(from_table(masks));
        }
        let meter = Meter::new(budget);
        let mut best: Option<Vec<Pull>> = None;
        for mask in masks.into_iter().filter(|mask| mask.count_ones() >= 8) {
            let Outcome::Solved(pulls) = search(&meter, mask, metric) else {
                return Outcome::Limit { lower_bound: self.centre().is_none().into(), best };
            };
            if best.as_ref().is_none_or(|best| (pulls.len(), &pulls) < (best.len(), best)) {
                best = Some(pulls);
            }
        }
        best.map_or(Outcome::Unsolvable, Outcome::Solved)
    }
}

fn from_table(masks: [u32; 3]) -> Vec<Pull> {
    let distances = masks.map(table::distance);
    let length = distances.into_iter().fold(u32::MAX, u32::min);
    // Three bits a move, the first move highest: the least number is the first in the alphabet.
    let spell = |mask| table::solution(mask).fold(0, |word, line| word << 3 | u64::from(line));
    let nearest = masks.into_iter().zip(distances).filter(|&(_, distance)| distance == length);
    let word = nearest.map(|(mask, _)| spell(mask)).fold(u64::MAX, u64::min);
    (0..length).rev().map(|at| Pull::once((word >> (3 * at)) as u8 % 8)).collect()
}

fn search(meter: &Meter, mask: u32, metric: Metric) -> Outcome<Pull> {
    if metric == Metric::Steps {
        return Singles { table_up_to: TABLE_UP_TO }.solve(meter, mask);
    }
    let mut portfolio = Portfolio::new(meter, 0);
    let seen = Ranked::new(meter, 1 << 24);
    portfolio.add(seen.and_then(|seen| BreadthFirst::new(meter, Powers { start: mask }, seen)), 1);
    portfolio.run()
}

#[cfg(test)]
mod tests {
    use rand::seq::index::sample;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::SeedableRng;

    use super::*;

    #[test]
    fn the_table_has_the_published_count_at_each_distance() {
        let mut counts = [0; 15];
        for mask in (0..1_u32 << 24).filter(|mask| mask.count_ones() == 8) {
            counts[table::distance(mask) as usize] += 1;
        }
        let published = [
            1, 8, 44, 208, 876, 3220, 10498, 30236, 73982, 146466, 208170, 178588, 72941, 10045,
            188,
        ];
        assert_eq!(counts, published);
    }

    #[test]
    fn the_worst_case_is_thirteen_moves_on_192_boards() {
        let far: Vec<u32> = (0..1_u32 << 24)
            .filter(|&mask| mask.count_ones() == 8 && table::distance(mask) >= 13)
            .collect();
        let mut lengths = Vec::new();
        for &one in &far {
            for &two in far.iter().filter(|&&two| one & two == 0) {
                lengths.push(from_table([one, two, 0xFF_FFFF ^ one ^ two]).len());
            }
        }
        lengths.retain(|&length| length >= 13);
        assert_eq!(lengths, [13; 192]);
    }

    #[test]
    fn ida_star_without_the_table_agrees_with_it() {
        let (budget, mut random) = (Budget::default(), ChaCha8Rng::seed_from_u64(1));
        let meter = Meter::new(&budget);
        for cells in [8, 9, 10, 11].repeat(12) {
            let mask = sample(&mut random, 24, cells).iter().map(|cell| 1 << cell).sum();
            let plain = Singles { table_up_to: 0 }.solve(&meter, mask);
            assert_eq!(search(&meter, mask, Metric::Steps), plain);
            if cells == 8 {
                assert_eq!(Outcome::Solved(table::solution(mask).map(Pull::once).collect()), plain);
            }
        }
    }
}
