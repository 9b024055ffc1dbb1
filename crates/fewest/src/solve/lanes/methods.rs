//! Chooses the word sizes and the methods for a board.
//!
//! Breadth-first search is some twenty times quicker for each state than A*, which on a roomy
//! board visits hundreds of times fewer. The likelier one starts alone; if it does not finish
//! soon, the two share the time by what they prove.

use super::kernel::{Kernel, place_bits};
use super::layout::{Layout, Step};
use super::numbering::{fields, ranks};
use super::refinement::Refinement;
use super::space::Lanes;
use crate::search::{
    Algorithm, AnyMethod, BreadthFirst, Halt, Meter, Method, Outcome, Portfolio, Ranked, Result,
};
use crate::solve::Job;
use crate::solve::bits::MANY_WIDTHS;

/// The most states to give a bit each.
const MOST_RANKS: u32 = 1 << 26;

/// A board is tight if it has no more cells than this, or no more free cells than that.
const SMALL_AREA: usize = 42;
const FEW_FREE_CELLS: usize = 14;

/// The work that breadth-first search gets alone on a tight board, times its depth squared:
/// it keeps the lead for as long as its layers grow slowly.
const TIGHT_HEAD_START: u64 = 10_000;

/// The work that A* gets alone on a roomy board.
const ROOMY_HEAD_START: u64 = 3_000_000;

/// The work after which a board counts as hard, and the methods for hard boards join in.
const HARD: u64 = 20_000_000;

pub(super) fn search(job: Job, layout: &Layout) -> Outcome<Step> {
    let search = match (fields(layout).1, layout.cell_count.div_ceil(64)) {
        (..=1, ..=1) => search_sized::<1, 1>,
        (..=2, ..=2) if MANY_WIDTHS => search_sized::<2, 2>,
        (..=3, ..=3) => search_sized::<3, 3>,
        (..=6, ..=7) if MANY_WIDTHS => search_sized::<6, 7>,
        _ => search_sized::<11, 16>,
    };
    search(job, layout)
}

fn search_sized<const K: usize, const C: usize>(job: Job, layout: &Layout) -> Outcome<Step> {
    let Job { meter, strategy, .. } = job;
    let space = || Lanes::<K, C>::new(layout, strategy.heuristic);
    let plain = |algorithm: Algorithm| algorithm.on(meter, space());
    let tuned = || breadth_first(meter, layout);
    match strategy.algorithm {
        Algorithm::Auto => {}
        bfs @ Algorithm::BreadthFirst => {
            return Portfolio::run_alone(meter, tuned().or_else(|_| plain(bfs)));
        }
        chosen => return Portfolio::run_alone(meter, plain(chosen)),
    }
    let free_cells = layout.cell_count - layout.bars.iter().map(|bar| bar.length).sum::<usize>();
    let is_tight = layout.cell_count <= SMALL_AREA || free_cells <= FEW_FREE_CELLS;
    let prover = |is_blind: bool| if is_blind { tuned() } else { plain(Algorithm::AStar) };
    let head_start = |depth: u32| {
        if is_tight { TIGHT_HEAD_START * u64::from(depth).pow(2) } else { ROOMY_HEAD_START }
    };
    let mut portfolio = Portfolio::new(meter);
    portfolio.add(prover(is_tight), 1);
    let early = portfolio.run_for(head_start).or_else(|| {
        portfolio.add(prover(!is_tight), 1);
        portfolio.run_for(|_| HARD)
    });
    early.unwrap_or_else(|| {
        // A solution that is not proved shortest is worth much only if time may run out.
        portfolio.add(plain(Algorithm::Beam), if meter.has_deadline() { 8 } else { 2 });
        portfolio.add(Refinement::<K, C>::new(meter, layout).map(Method::boxed), 1);
        portfolio.run()
    })
}

/// On the kernel, unless the board is too large for it to get anywhere.
fn breadth_first<'m>(meter: &'m Meter<'m>, layout: &Layout) -> Result<AnyMethod<'m, Step>> {
    let (fields, key_words) = fields(layout);
    let bars = layout.bars.iter().zip(&fields);
    let packed = bars.flat_map(|(bar, field)| bar.positions().map(|at| field.set([0; 2], at)));
    Ok(match (place_bits(layout).1, ranks(layout, MOST_RANKS)) {
        (1, Some((weights, count))) => {
            let kernel = Kernel::<_, 1>::new(layout, weights);
            BreadthFirst::new(meter, kernel, Ranked::new(meter, count)?)?.boxed()
        }
        (..=2, _) if key_words == 1 => {
            let kernel = Kernel::<_, 2>::new(layout, packed.map(|key| [key[0]]));
            BreadthFirst::hashed(meter, kernel)?.boxed()
        }
        (..=4, _) if key_words <= 2 => {
            BreadthFirst::hashed(meter, Kernel::<_, 4>::new(layout, packed))?.boxed()
        }
        _ => return Err(Halt::Memory),
    })
}
