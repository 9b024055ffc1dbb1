//! Chooses the word sizes and the methods for a board.
//!
//! Breadth-first search is some twenty times quicker for each state than A*, which on a roomy
//! board visits hundreds of times fewer. The likelier one starts alone; if it does not finish
//! soon, the two share the time by what they prove.

use super::formula::Formula;
use super::graph::Positions;
use super::kernel::{Kernel, place_bits};
use super::layout::{Layout, Step};
use super::numbering::{fields, ranks};
use super::refinement::Refinement;
use super::space::Lanes;
use super::spelling::Speller;
use crate::puzzle::Move;
use crate::search::anytime::Finders;
use crate::search::{
    Algorithm, AnyMethod, BreadthFirst, CoreGuided, Halt, Meter, Method, Outcome, Ranked, Result,
    SortedLayers, Spelling,
};
use crate::solve::Job;
use crate::solve::bits::MANY_WIDTHS;

/// The most states to give a bit each.
const MOST_RANKS: u32 = 1 << 26;

/// The widest layer that breadth-first search expands on the kernel, before sorted layers take over.
const KERNEL_LAYER: u64 = 1 << 20;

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

pub(super) fn search(job: Job, speller: &Speller) -> Outcome<Move> {
    let search = match (fields(speller.layout).1, speller.layout.cell_count.div_ceil(64)) {
        (..=1, ..=1) => search_sized::<1, 1>,
        (..=2, ..=2) if MANY_WIDTHS => search_sized::<2, 2>,
        (..=3, ..=3) => search_sized::<3, 3>,
        (..=6, ..=7) if MANY_WIDTHS => search_sized::<6, 7>,
        _ => search_sized::<11, 16>,
    };
    search(job, speller)
}

fn search_sized<const K: usize, const C: usize>(job: Job, speller: &Speller) -> Outcome<Move> {
    let (Job { meter, strategy, .. }, layout) = (job, speller.layout);
    let spell = &|steps: Vec<Step>| speller.moves(&steps);
    let spelling = Spelling { spell, extra: speller.exit.extra() };
    let space = || Lanes::<K, C>::new(layout, strategy.heuristic);
    let plain = |algorithm: Algorithm| spelling.of(algorithm.on(meter, space()));
    let tuned = || {
        let first = breadth_first(meter, layout);
        spelling.of(Ok(SortedLayers::after(meter, first, KERNEL_LAYER, space)))
    };
    let mut portfolio = job.portfolio();
    match strategy.algorithm {
        Algorithm::Auto => {}
        Algorithm::BreadthFirst => return portfolio.run_alone(tuned()),
        chosen => return portfolio.run_alone(plain(chosen)),
    }
    let free_cells = layout.cell_count - layout.bars.iter().map(|bar| bar.length).sum::<usize>();
    let is_tight = layout.cell_count <= SMALL_AREA || free_cells <= FEW_FREE_CELLS;
    let prover = |is_blind: bool| if is_blind { tuned() } else { plain(Algorithm::AStar) };
    let head_start = |bound: u32| {
        let depth = bound.saturating_sub(spelling.extra);
        if is_tight { TIGHT_HEAD_START * u64::from(depth).pow(2) } else { ROOMY_HEAD_START }
    };
    portfolio.add(prover(is_tight), 1);
    let alone = |work: u64| if job.known.is_some() { 0 } else { work };
    let early = portfolio.run_for(|bound| alone(head_start(bound))).or_else(|| {
        portfolio.add(prover(!is_tight), 1);
        portfolio.run_for(|_| alone(HARD))
    });
    early.unwrap_or_else(|| {
        // A solution that is not proved shortest is worth much only if time may run out.
        portfolio.add(plain(Algorithm::Beam), if meter.has_deadline() { 8 } else { 2 });
        portfolio.add(spelling.of(Refinement::<K, C>::new(meter, layout).map(Method::boxed)), 1);
        if !layout.cell_by_cell
            && let Some(maxsat) = CoreGuided::new(meter, Formula::new(layout))
        {
            portfolio.add(spelling.of(Ok(maxsat.boxed())), 2);
        }
        portfolio.run_with(Finders::of_pieces(meter, &Positions { space: space(), speller }))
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
