//! Lanes as a state space, with its heuristics.

use super::layout::{Layout, Step};
use super::relaxation::Relaxation;
use super::scene::Footprints;
use crate::search::{BoundTest, Evaluation, Fingerprint, Space, Storable};
use crate::solve::Heuristic;

#[derive(Clone)]
pub(super) struct Lanes<const K: usize, const C: usize> {
    pub bars: Footprints<K, C>,
    heuristic: Heuristic,
}

impl<const K: usize, const C: usize> Lanes<K, C> {
    pub fn new(layout: &Layout, heuristic: Heuristic) -> Self {
        Self { bars: Footprints::new(layout), heuristic }
    }

    fn is_relaxed(&self) -> bool {
        matches!(self.heuristic, Heuristic::Auto | Heuristic::Relaxation)
    }
}

impl<const K: usize, const C: usize> Space for Lanes<K, C> {
    type State = [u64; K];
    type Step = Step;
    type Ordinal = u16;

    const IS_REVERSIBLE: bool = true;

    const CAN_FOCUS: bool = true;

    fn start(&self) -> [u64; K] {
        let bars = self.bars.fields.iter().zip(&self.bars.layout.bars);
        bars.fold([0; K], |key, (field, bar)| field.set(key, bar.start))
    }

    #[inline]
    fn is_goal(&self, state: &[u64; K]) -> bool {
        self.bars.fields[self.bars.layout.target].position(state) == self.bars.layout.goal
    }

    fn steps(&self, state: &[u64; K], steps: &mut Vec<Step>) {
        let scene = self.bars.scene(state);
        (0..self.bars.fields.len()).for_each(|bar| self.bars.add_slides(&scene, bar, steps));
    }

    #[inline]
    fn after(&self, state: &[u64; K], step: Step) -> [u64; K] {
        self.bars.fields[usize::from(step.bar)].set(*state, step.to.into())
    }

    /// Each bar in the target's way must move, and so must the target.
    fn heuristic(&self, state: &[u64; K]) -> Option<u32> {
        if self.heuristic == Heuristic::None {
            return Some(0);
        }
        let Layout { target, goal, cell_by_cell, .. } = self.bars.layout;
        let scene = self.bars.scene(state);
        let way = self.bars.sweep(target, scene.position(target), goal);
        let is_in_way = |&bar: &usize| !(self.bars.body(bar, scene.position(bar)) & way).is_empty();
        let blockers = (0..self.bars.fields.len()).filter(is_in_way).count() - 1;
        let targets_moves = if cell_by_cell { goal.abs_diff(scene.position(target)) } else { 1 };
        Some((blockers + targets_moves) as u32)
    }

    fn test_bound(
        &self,
        state: &[u64; K],
        limit: u32,
        promising: Option<&mut Vec<Step>>,
        work: &mut u64,
    ) -> BoundTest {
        if self.is_relaxed() {
            Relaxation::explore(&self.bars, &self.bars.scene(state), limit).report(promising, work)
        } else {
            *work += Self::HEURISTIC_WORK;
            self.test_plain_bound(state, limit, promising)
        }
    }

    fn evaluate(&self, state: &[u64; K], limit: u32, is_focused: bool) -> Evaluation<Step> {
        let (mut promising, mut others, mut work) = (Vec::new(), Vec::new(), 0);
        if !self.is_relaxed() {
            let test = self.test_bound(state, limit, Some(&mut promising), &mut work);
            return Evaluation { test, promising, others, work };
        }
        let scene = self.bars.scene(state);
        let relaxation = Relaxation::explore(&self.bars, &scene, limit);
        let test = relaxation.report(Some(&mut promising), &mut work);
        let bars =
            (0..self.bars.fields.len()).filter(|_| matches!(test, BoundTest::Possible { .. }));
        for bar in bars.filter(|&bar| !is_focused || relaxation.touches(bar)) {
            self.bars.add_slides(&scene, bar, &mut others);
        }
        Evaluation { test, promising, others, work }
    }
}

impl<const K: usize, const C: usize> Storable for Lanes<K, C> {
    fn describe(&self, print: &mut Fingerprint) {
        let Layout { ref bars, target, goal, cell_by_cell, .. } = self.bars.layout;
        print.bytes(b"lanes").numbers(&[target, goal, cell_by_cell.into()]);
        print.list(bars, |print, bar| {
            print.numbers(&[
                bar.cell(0),
                bar.cell(1),
                bar.length,
                bar.low,
                bar.high,
                bar.stops as usize,
            ])
        });
    }
}
