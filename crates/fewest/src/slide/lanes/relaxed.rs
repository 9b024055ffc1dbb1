//! The lower bound: the cheapest way to clear the target's path if no bar were ever in the way
//! of another once it had moved.
//!
//! The target sweeps some cells. A bar on a swept cell must leave it, forward or backward, and
//! so sweeps further cells. Every real solution makes such a set of choices, and pays at least
//! one move for each direction of each bar; branch and bound finds the cheapest set.

use super::guided::{Guided, Scene};
use super::layout::Step;
use crate::search::Probe;
use crate::slide::bits::Bits;
use crate::slide::draft::MAX_PIECES;

/// Past this many branches a probe gives up, and rules nothing out.
const MOST_BRANCHES: u64 = 50_000;

/// Roughly the nanoseconds that a branch takes for each word of cells.
const BRANCH_WORK: u64 = 12;

/// The choices made so far.
#[derive(Clone, Copy)]
struct Plan<const C: usize> {
    /// Occupied cells that some bar must sweep, and that their owner has not yet left.
    open: Bits<C>,
    /// Occupied cells that their owner has not yet left.
    held: Bits<C>,
    /// The cells of bars that nothing has disturbed.
    idle: Bits<C>,
    /// A bar is charged one unit as soon as it is disturbed, and the rest when it moves.
    cost: u32,
}

/// How far a bar goes backward and forward.
type Travel = [u8; 2];

pub(super) struct Relaxation<'a, const K: usize, const C: usize> {
    guided: &'a Guided<K, C>,
    scene: &'a Scene<C>,
    limit: u32,
    travel: [Travel; MAX_PIECES],
    /// The bars that move in the current plan.
    movers: Movers,
    /// The least distance that each bar goes in any plan within the limit, less one.
    least_travel: [Travel; MAX_PIECES],
    found: bool,
    /// A plan under the limit leaves a move to spare, so that any move might come first.
    has_slack: bool,
    least_excess: u32,
    branches: u64,
}

type Movers = Bits<{ MAX_PIECES / 64 }>;

impl<'a, const K: usize, const C: usize> Relaxation<'a, K, C> {
    /// See [`Informed::probe`](crate::search::Informed::probe).
    pub fn probe(
        guided: &'a Guided<K, C>,
        scene: &'a Scene<C>,
        limit: u32,
        promising: &mut Vec<Step>,
        work: &mut u64,
    ) -> Probe {
        let mut search = Self {
            guided,
            scene,
            limit,
            travel: [[0; 2]; MAX_PIECES],
            movers: Bits::EMPTY,
            least_travel: [[u8::MAX; 2]; MAX_PIECES],
            found: false,
            has_slack: false,
            least_excess: u32::MAX,
            branches: 0,
        };
        let (target, goal) = (guided.layout.target, guided.layout.goal);
        let at = scene.position(target);
        let idle = scene.occupied & !guided.body(target, at);
        let plan = Plan { open: Bits::EMPTY, held: scene.occupied, idle, cost: 1 };
        search.shift(plan, target, goal > at, goal.abs_diff(at));
        *work += BRANCH_WORK * (C as u64 + 1) * (search.branches + 4);
        if search.found {
            search.list_promising(promising);
            Probe::Possible
        } else if search.least_excess == u32::MAX {
            Probe::Unsolvable
        } else {
            Probe::AtLeast(search.least_excess)
        }
    }

    /// A solution with nothing to spare begins with a move of one of the plans.
    fn list_promising(&self, promising: &mut Vec<Step>) {
        let cell_by_cell = self.guided.layout.cell_by_cell;
        for (bar, least) in self.least_travel[..self.guided.layout.bars.len()].iter().enumerate() {
            for forward in [false, true] {
                let nearest = match least[usize::from(forward)] {
                    _ if self.has_slack => 0,
                    u8::MAX => continue,
                    _ if cell_by_cell => 0,
                    least => least.into(),
                };
                promising.extend(self.guided.slides(self.scene, bar, forward).skip(nearest));
            }
        }
    }

    /// Sends `bar` at least `distance` cells one way, and goes on from there.
    fn shift(&mut self, mut plan: Plan<C>, bar: usize, forward: bool, distance: usize) {
        self.branches += 1;
        let (guided, scene) = (self.guided, self.scene);
        let (before, movers) = (self.travel[bar], self.movers);
        let from = scene.position(bar);
        let to = if forward { from + distance } else { from - distance };
        self.travel[bar][usize::from(forward)] = distance as u8;
        self.movers |= Bits::single(bar);
        plan.cost += self.price(self.travel[bar]) - self.price(before);

        let (body, landing) = (guided.body(bar, from), guided.body(bar, to));
        plan.held &= !body | landing;
        plan.open = (plan.open | guided.sweep(bar, from, to) & !body) & plan.held;
        let mut disturbed = plan.open & plan.idle;
        while !disturbed.is_empty() {
            let other = scene.owner(disturbed.lowest());
            plan.idle &= !guided.body(other, scene.position(other));
            plan.cost += 1;
            disturbed &= plan.idle;
        }

        if plan.cost > self.limit {
            self.least_excess = self.least_excess.min(plan.cost);
        } else if let Some((next, distance)) = self.pushed(bar, forward, to) {
            self.shift(plan, next, forward, distance);
        } else {
            self.branch(plan);
        }
        (self.travel[bar], self.movers) = (before, movers);
    }

    /// What a disturbed bar pays for its travel.
    #[inline]
    fn price(&self, [backward, forward]: Travel) -> u32 {
        let (backward, forward) = (u32::from(backward), u32::from(forward));
        if self.guided.layout.cell_by_cell {
            (backward + forward + backward.min(forward)).max(1)
        } else {
            1 + u32::from(backward > 0 && forward > 0)
        }
    }

    /// The next bar in the lane, and how far it must go for `bar` to reach `to`, if that is new.
    #[inline]
    fn pushed(&self, bar: usize, forward: bool, to: usize) -> Option<(usize, usize)> {
        let layout = &self.guided.layout;
        let next = layout.neighbour(bar, forward)?;
        let at = self.scene.position(next);
        let distance = if forward {
            (to + layout.bars[bar].length).saturating_sub(at)
        } else {
            (at + layout.bars[next].length).saturating_sub(to)
        };
        (distance > self.travel[next][usize::from(forward)].into()).then_some((next, distance))
    }

    /// Tries each way to clear one open cell, one with a single way if there is such.
    fn branch(&mut self, plan: Plan<C>) {
        let [backward, forward] = self.scene.can_leave;
        if plan.open.is_empty() || self.branches > MOST_BRANCHES {
            return self.accept(plan);
        }
        let forced = plan.open & !(backward & forward);
        let cell = if forced.is_empty() { plan.open } else { forced }.lowest();
        let bar = self.scene.owner(cell);
        let details = &self.guided.layout.bars[bar];
        let depth = self.guided.offset(details.axis, cell) - self.scene.position(bar);
        if forward.contains(cell) {
            self.shift(plan, bar, true, depth + 1);
        }
        if backward.contains(cell) && !self.has_slack {
            self.shift(plan, bar, false, details.length - depth);
        }
    }

    fn accept(&mut self, plan: Plan<C>) {
        self.found = true;
        self.has_slack |= plan.cost < self.limit || !plan.open.is_empty();
        let mut movers = self.movers;
        while !movers.is_empty() {
            let bar = movers.lowest();
            for (least, travel) in self.least_travel[bar].iter_mut().zip(self.travel[bar]) {
                *least = (*least).min(travel.wrapping_sub(1));
            }
            movers = movers.without_lowest();
        }
    }
}
