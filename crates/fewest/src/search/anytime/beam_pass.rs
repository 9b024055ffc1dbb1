//! One pass of beam search on any estimate, ending in a perimeter.
//!
//! The beam of `search/beam.rs` is complete: it needs a lower bound, takes it lazily and keeps every
//! state. This one keeps a layer of states, and a link and a lossy mark for each earlier one.

use super::finder::Attempt;
use super::perimeter::Perimeter;
use crate::search::{Graph, Key, Meter, Path, Result, Store, mix, prefetch};

/// The estimate of a state that is not worth keeping.
pub(crate) const HOPELESS: u32 = u32::MAX;

/// The work between looks at the budget, and the shares that threads get of it.
const ROUND_WORK: u64 = 4_000_000;
const SHARES: usize = 8;

/// Fewer nanoseconds than this are not worth a second thread.
const LEAST_SHARED: u64 = 200_000;

/// Marks of earlier states, for each state of a layer.
const MARKS: usize = 64;

/// A beam is given up once its best estimate has not fallen for this many layers.
const PATIENCE: u32 = 48;

/// Roughly the nanoseconds for a state that makes the cut.
const KEEP_WORK: u64 = 75;

/// An estimate of the way to a goal. Its states are a graph's, perhaps with more words after.
pub(crate) trait Guide: Sync {
    fn start(&self) -> Vec<u64>;

    /// Appends the graph's successors, and an estimate for each. Only those from which a goal may be
    /// `left` more steps away are of use.
    fn expand(&self, state: &[u64], left: u32, children: &mut Vec<u64>, estimates: &mut Vec<u32>);

    /// Roughly the nanoseconds for each successor.
    fn work(&self) -> u64;
}

/// Candidates for a layer. Each is a rank, a link to its parent and a state.
struct Layer<'m> {
    records: Store<'m, u64>,
    stride: usize,
    /// No candidate with a higher rank can be among the best.
    cutoff: u64,
}

impl Layer<'_> {
    fn len(&self) -> usize {
        self.records.len() / self.stride
    }

    fn keep_best(&mut self, count: usize) -> Result {
        if self.len() <= count {
            return Ok(());
        }
        let (mut ranks, mut kept) = (Store::new(self.records.meter()), 0);
        ranks.extend(self.records.iter().step_by(self.stride).copied())?;
        self.cutoff = *ranks.select_nth_unstable(count - 1).1;
        for at in (0..self.records.len()).step_by(self.stride) {
            if self.records[at] <= self.cutoff {
                self.records.copy_within(at..at + self.stride, kept);
                kept += self.stride;
            }
        }
        self.records.truncate(kept);
        Ok(())
    }
}

/// One pass from the start.
pub(super) struct Pass<'a> {
    pub meter: &'a Meter<'a>,
    pub graph: &'a dyn Graph,
    pub guide: &'a dyn Guide,
    pub perimeter: Option<&'a Perimeter<'a>>,
    pub width: usize,
    /// It breaks ties.
    pub seed: u64,
}

impl Pass<'_> {
    /// Looks for a solution of fewer steps than `to_beat`.
    pub fn run(&self, mut to_beat: u32) -> Result<Attempt> {
        let (meter, start, words) = (self.meter, self.guide.start(), self.graph.start().len());
        let stride = start.len() + 2;
        let mut layer = Layer { records: Store::new(meter), stride, cutoff: u64::MAX };
        layer.records.extend([vec![0; 2], start].concat().into_iter())?;
        // The two layers take turns, since fresh memory for each would cost more than filling it.
        let mut next = Layer { records: Store::new(meter), ..layer };
        let mut marks = Store::filled(meter, MARKS * self.width.max(64), 0)?;
        let (mut links, mut attempt) =
            (Store::new(meter), Attempt { solution: None, work: 2 * marks.len() as u64 });
        let (radius, mut record) =
            (self.perimeter.map_or(0, |perimeter| perimeter.radius), (u64::MAX, 0));
        for depth in 0.. {
            let first = links.len();
            links.extend(layer.records.chunks(stride).map(|record| record[1]))?;
            let states = layer.records.chunks(stride).map(|record| &record[2..][..words]);
            if let Some((at, rest)) = self.nearest(states, to_beat.saturating_sub(depth)) {
                let mut path = path_to(&links, first + at);
                path.extend(rest);
                (to_beat, attempt.solution) = (path.len() as u32, Some(path));
            }
            let Some(least) = layer.records.iter().step_by(stride).min() else { break };
            record = record.min((if depth == 0 { u64::MAX } else { least >> 32 }, depth));
            if depth + radius + 1 >= to_beat || depth > record.1 + PATIENCE {
                break;
            }
            attempt.work += self.fill(&mut next, &layer, first, to_beat - depth - 2, &mut marks)?;
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(attempt)
    }

    /// The state with the shortest known way to a goal, if that has fewer than `to_beat` steps.
    fn nearest<'s>(
        &self,
        mut states: impl Iterator<Item = &'s [u64]> + Clone,
        to_beat: u32,
    ) -> Option<(usize, Path)> {
        if let Some(goal) = states.clone().position(|state| self.graph.is_goal(state)) {
            return (to_beat > 0).then_some((goal, Vec::new()));
        }
        let known = &self.perimeter?.states;
        let found =
            states.by_ref().enumerate().filter_map(|(at, state)| Some((at, known.find(state)?)));
        let (at, id) = found.min_by_key(|&(_, id)| known.depth(id))?;
        (known.depth(id) < to_beat).then(|| (at, self.graph.path_along(&known.ancestry(id))))
    }

    /// Makes `next` the best new children of a layer whose first state has the number `first`. Gives
    /// the work that this took.
    fn fill(
        &self,
        next: &mut Layer,
        layer: &Layer,
        first: usize,
        left: u32,
        marks: &mut [u32],
    ) -> Result<u64> {
        let (meter, stride, mut work) = (self.meter, layer.stride, 0);
        next.records.clear();
        next.cutoff = u64::MAX;
        let slot = |rank: u64, count: usize| (((rank & 0xFFFF_FFFF) * count as u64) >> 32) as usize;
        let (mut done, mut each, words) = (0, ROUND_WORK, self.graph.start().len());
        while done < layer.len() {
            meter.poll()?;
            let count = ((ROUND_WORK / each) as usize).clamp(1, layer.len() - done);
            let share =
                if count as u64 * each < LEAST_SHARED { count } else { count.div_ceil(SHARES) };
            let parents = layer.records[done * stride..][..count * stride].chunks(share * stride);
            let (guide, selection) = (
                self.guide,
                Selection { left, cutoff: next.cutoff, seed: self.seed, words, stride },
            );
            let shares = (first + done..).step_by(share).zip(parents).collect();
            let mut generated = 0;
            for (records, all) in
                meter.map(shares, |(first, records)| selection.expand(guide, first, records))
            {
                generated += all;
                work += KEEP_WORK * (records.len() / stride) as u64;
                records
                    .iter()
                    .step_by(stride)
                    .for_each(|&rank| prefetch(marks, slot(rank, marks.len())));
                for record in records.chunks(stride) {
                    let mark = mix(record[0]) as u32;
                    if std::mem::replace(&mut marks[slot(record[0], marks.len())], mark) != mark {
                        next.records.extend(record.iter().copied())?;
                    }
                }
            }
            meter.count_expansions(count, generated);
            each = (generated as u64 * self.guide.work()).div_ceil(count as u64).max(1);
            (done, work) = (done + count, work + each * count as u64);
            if next.len() >= 2 * self.width {
                next.keep_best(self.width)?;
            }
        }
        next.keep_best(self.width).map(|()| work)
    }
}

/// What a thread needs to know of a layer.
struct Selection {
    left: u32,
    cutoff: u64,
    seed: u64,
    /// Of the graph's states, and of records.
    words: usize,
    stride: usize,
}

impl Selection {
    /// The records of the children that make the cut, and a count of all. The parents are numbered
    /// from `first`.
    fn expand(&self, guide: &dyn Guide, first: usize, parents: &[u64]) -> (Vec<u64>, usize) {
        let (mut records, mut generated) = (Vec::with_capacity(2 * parents.len()), 0);
        let (mut children, mut estimates) = (Vec::new(), Vec::new());
        for (number, parent) in (first as u64..).zip(parents.chunks(self.stride)) {
            guide.expand(&parent[2..], self.left, &mut children, &mut estimates);
            generated += estimates.len();
            let rated = (0..).zip(children.chunks(self.stride - 2)).zip(estimates.drain(..));
            for ((step, child), estimate) in rated {
                if estimate != HOPELESS && u64::from(estimate) <= self.cutoff >> 32 {
                    let rank = u64::from(estimate) << 32
                        | mix(u64::hash_run(&child[..self.words]) ^ self.seed) >> 32;
                    if rank <= self.cutoff {
                        records.extend([rank, number << 24 | step]);
                        records.extend(child);
                    }
                }
            }
            children.clear();
        }
        (records, generated)
    }
}

/// A link has the parent's number, and the step in 24 bits.
fn path_to(links: &[u64], number: usize) -> Path {
    let numbers = std::iter::successors(Some(number), |&at| Some((links[at] >> 24) as usize));
    let mut path =
        Vec::from_iter(numbers.take_while(|&at| at > 0).map(|at| links[at] as u32 & 0xFF_FFFF));
    path.reverse();
    path
}
