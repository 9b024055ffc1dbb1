//! Chooses the word sizes and the methods for a board.
//!
//! Breadth-first search is some twenty times quicker for each state than A*, which on a roomy
//! board visits hundreds of times fewer. The likelier one starts alone; if it does not finish
//! soon, the two share the time by what they prove.

use super::guided::Guided;
use super::kernel::{Kernel, place_bits};
use super::layout::{Layout, Step};
use super::numbering::{Sum, fields, ranks};
use super::parts::Parts;
use crate::search::{Beam, BreadthFirst, Halt, Hashed, Meter, Outcome, Portfolio, Ranked, Seen};
use crate::slide::bits::MANY_WIDTHS;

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

pub(super) fn search(meter: &Meter, layout: &Layout) -> Outcome<Step> {
    match (fields(layout).1, layout.cell_count.div_ceil(64)) {
        (..=1, ..=1) => search_sized::<1, 1>(meter, layout),
        (..=2, ..=2) if MANY_WIDTHS => search_sized::<2, 2>(meter, layout),
        (..=3, ..=3) => search_sized::<3, 3>(meter, layout),
        (..=6, ..=7) if MANY_WIDTHS => search_sized::<6, 7>(meter, layout),
        _ => search_sized::<11, 16>(meter, layout),
    }
}

fn search_sized<const K: usize, const C: usize>(meter: &Meter, layout: &Layout) -> Outcome<Step> {
    let guided = || Guided::<K, C>::new(layout);
    let free_cells = layout.cell_count - layout.bars.iter().map(|bar| bar.length).sum::<usize>();
    let mut portfolio = Portfolio::new(meter, 1);
    let early = if layout.cell_count <= SMALL_AREA || free_cells <= FEW_FREE_CELLS {
        add_breadth_first(&mut portfolio, meter, layout);
        portfolio.run_for(|depth| TIGHT_HEAD_START * u64::from(depth).pow(2)).or_else(|| {
            portfolio.add(guided().into_a_star(meter), 1);
            None
        })
    } else {
        portfolio.add(guided().into_a_star(meter), 1);
        portfolio.run_for(|_| ROOMY_HEAD_START).or_else(|| {
            add_breadth_first(&mut portfolio, meter, layout);
            None
        })
    };
    early.or_else(|| portfolio.run_for(|_| HARD)).unwrap_or_else(|| {
        let (space, start) = (guided(), guided().start());
        // A solution that is not proved shortest is worth much only if time may run out.
        portfolio.add(Ok(Beam::new(meter, space, start)), if meter.has_deadline() { 8 } else { 2 });
        portfolio.add(Parts::<K, C>::new(meter, layout), 1);
        portfolio.run()
    })
}

/// Adds breadth-first search, unless the board is too large for it to get anywhere.
fn add_breadth_first<'m>(
    portfolio: &mut Portfolio<'m, Step>,
    meter: &'m Meter<'m>,
    layout: &Layout,
) {
    fn add<'m, K: Sum + 'm, const W: usize>(
        portfolio: &mut Portfolio<'m, Step>,
        meter: &'m Meter<'m>,
        kernel: Kernel<K, W>,
        seen: Result<impl Seen<'m, Kernel<K, W>> + 'm, Halt>,
    ) {
        portfolio.add(seen.and_then(|seen| BreadthFirst::new(meter, kernel, seen)), 1);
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
        _ => {}
    }
}
