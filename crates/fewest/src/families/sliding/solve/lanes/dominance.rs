//! Dominance pruning: a bar need not stop where one cell more would take nothing that another wants.
//!
//! A cell is *contested* for a bar if another may cover it. Sliding on over cells that are not costs
//! no move and can only free some that are. So any solution has a twin, no longer, in which each move
//! ends at a *stop*: a position from which every way on enters a contested cell or leaves the range.

use super::bar::Bar;

/// Finds each bar's stops, and narrows its range to them. At first only the target goes anywhere, and
/// the ranges grow until no bar wants another cell.
pub(super) fn narrow(bars: &mut [Bar], (target, goal): (usize, usize), cell_count: usize) {
    let limits = Vec::from_iter(bars.iter().map(|bar| (bar.low, bar.high)));
    let mut claims = vec![0_u8; cell_count];
    for bar in bars.iter_mut() {
        (bar.low, bar.high) = (bar.start, bar.start);
        bar.reach().for_each(|cell| claims[cell] += 1);
    }
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for (at, (bar, &limits)) in bars.iter_mut().zip(&limits).enumerate() {
            let range = bar.low..bar.high + bar.length;
            let is_contested =
                |offset| claims[bar.cell(offset)] > u8::from(range.contains(&offset));
            let offsets = limits.0..limits.1 + bar.length;
            bar.contested = offsets.map(|offset| u32::from(is_contested(offset)) << offset).sum();
            bar.stops = stops(bar, limits) | 1 << bar.start | u32::from(at == target) << goal;
            let low = bar.low.min(bar.stops.trailing_zeros() as usize);
            let high = bar.high.max(bar.stops.ilog2() as usize);
            let gained = bar.cells(low..range.start).chain(bar.cells(range.end..high + bar.length));
            gained.for_each(|cell| (claims[cell], grew) = (claims[cell] + 1, true));
            (bar.low, bar.high) = (low, high);
        }
    }
}

/// Of neighbouring positions that cover the same contested cells, the nearest to the start will do.
fn stops(bar: &Bar, (low, high): (usize, usize)) -> u32 {
    let is_contested = |offset: usize| bar.contested >> offset & 1 == 1;
    let (mut stops, mut first) = (0, low);
    for last in low..=high {
        let is_shut_ahead = last == high || is_contested(last + bar.length);
        if is_shut_ahead && (first == low || is_contested(first - 1)) {
            stops |= 1 << bar.start.clamp(first, last);
        }
        if is_shut_ahead || is_contested(last) {
            first = last + 1;
        }
    }
    stops
}

/// The nearest stop that is as good as a position that the bar can reach.
pub(super) fn settle(bar: &Bar, position: usize) -> usize {
    let is_free = |&stop: &usize| {
        let mut entered = (stop..position).chain(position + bar.length..stop + bar.length);
        bar.stops_at(stop) && entered.all(|offset| bar.contested >> offset & 1 == 0)
    };
    bar.positions().filter(is_free).min_by_key(|stop| stop.abs_diff(position)).unwrap_or(position)
}
