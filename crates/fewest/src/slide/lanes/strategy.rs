//! Chooses the word sizes and the methods for a board.

use super::guided::Guided;
use super::kernel::{Kernel, place_bits};
use super::layout::{Layout, Step};
use super::numbering::{Sum, fields, ranks};
use crate::search::{
    AStar, Beam, BreadthFirst, Halt, Hashed, Meter, Outcome, Portfolio, Ranked, Seen,
};

/// The most states to give a bit each. Clearing more would cost more than most searches.
const MOST_RANKS: u32 = 1 << 26;

/// The work that breadth-first search gets alone on a board small enough to rank.
const HEAD_START: u64 = 200_000;

/// The work after which a board counts as hard, and the slower methods join in.
const HARD: u64 = 20_000_000;

pub(super) fn search(meter: &Meter, layout: &Layout) -> Outcome<Step> {
    match (fields(layout).1, layout.cell_count.div_ceil(64)) {
        (..=1, ..=1) => search_sized::<1, 1>(meter, layout),
        (..=2, ..=2) => search_sized::<2, 2>(meter, layout),
        (..=3, ..=3) => search_sized::<3, 3>(meter, layout),
        (..=6, ..=7) => search_sized::<6, 7>(meter, layout),
        _ => search_sized::<11, 16>(meter, layout),
    }
}

fn search_sized<const K: usize, const C: usize>(meter: &Meter, layout: &Layout) -> Outcome<Step> {
    let guided;
    let mut portfolio = Portfolio::new(meter, 1);
    let env = |n: &str| std::env::var("ONLY").map_or(true, |v| v.contains(n));
    if env("b")
        && add_breadth_first(&mut portfolio, meter, layout)
        && let Some(outcome) =
            portfolio.run_for(if std::env::var("ONLY").is_ok() { u64::MAX } else { HEAD_START })
    {
        return outcome;
    }
    guided = Guided::<K, C>::new(layout);
    portfolio.add(AStar::new(meter, &guided, guided.start()), 1);
    if let Some(outcome) = portfolio.run_for(HARD) {
        return outcome;
    }
    if env("m") {
        portfolio.add(Ok(Beam::new(meter, &guided, guided.start())), 2);
    }
    portfolio.run()
}

/// Adds breadth-first search if the board is small enough for it, and says if it is very small.
fn add_breadth_first<'m>(
    portfolio: &mut Portfolio<'m, Step>,
    meter: &'m Meter<'m>,
    layout: &Layout,
) -> bool {
    fn add<'m, K: Sum + 'm, const W: usize>(
        portfolio: &mut Portfolio<'m, Step>,
        meter: &'m Meter<'m>,
        kernel: Kernel<K, W>,
        seen: Result<impl Seen<'m, Kernel<K, W>> + 'm, Halt>,
    ) {
        let start = kernel.start();
        portfolio.add(seen.and_then(|seen| BreadthFirst::new(meter, kernel, seen, start)), 1);
    }

    let (fields, key_words) = fields(layout);
    let packed = layout
        .bars
        .iter()
        .zip(&fields)
        .flat_map(|(bar, field)| bar.positions().map(|position| field.set([0; 2], position)));
    match (place_bits(layout).1, ranks(layout, MOST_RANKS)) {
        (1, Some((weights, count))) => {
            add(portfolio, meter, Kernel::<_, 1>::new(layout, weights), Ranked::new(meter, count));
        }
        (..=2, _) if key_words == 1 => {
            let kernel = Kernel::<_, 2>::new(layout, packed.map(|key| [key[0]]));
            add(portfolio, meter, kernel, Ok(Hashed::new(meter)));
        }
        (..=4, _) if key_words <= 2 => {
            add(portfolio, meter, Kernel::<_, 4>::new(layout, packed), Ok(Hashed::new(meter)));
        }
        _ => return false,
    }
    true
}
