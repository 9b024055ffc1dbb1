//! Beam search, again and again with a wider beam. It proves nothing, but finds short solutions
//! long before a proof could.

use super::index::mix;
use super::store::Store;
use super::tree::{Id, Tree};
use super::{Finding, Halt, Informed, Meter, Method, Probe};

const FIRST_WIDTH: usize = 16;

/// Candidates handed to a thread at once.
const CHUNK: usize = 16;

/// The most work to put in one batch, so that a deadline is noticed.
const BATCH_WORK: u64 = 8_000_000;

/// Roughly the nanoseconds to queue a candidate and to draw it.
const CANDIDATE_WORK: u64 = 15;

#[derive(Clone, Copy)]
struct Candidate<Step> {
    parent: Id,
    step: Step,
    /// Set once the candidate is in the tree.
    id: Option<Id>,
}

/// Candidates for one layer, by the least that their bound might be.
struct Pool<'m, Step> {
    meter: &'m Meter<'m>,
    by_bound: Vec<Store<'m, Candidate<Step>>>,
}

impl<'m, Step: Copy> Pool<'m, Step> {
    fn new(meter: &'m Meter<'m>) -> Self {
        Self { meter, by_bound: Vec::new() }
    }

    fn add(&mut self, bound: u32, candidate: Candidate<Step>) -> Result<(), Halt> {
        while self.by_bound.len() <= bound as usize {
            self.by_bound.push(Store::new(self.meter));
        }
        self.by_bound[bound as usize].push(candidate)
    }

    /// Up to `count` of the lowest candidates, at random, with their bound.
    fn draw(&mut self, count: usize, seed: &mut u64) -> Option<(u32, Vec<Candidate<Step>>)> {
        let bound = self.by_bound.iter().position(|candidates| !candidates.is_empty())?;
        let candidates = &mut self.by_bound[bound];
        let drawn = (0..count.min(candidates.len())).map(|_| {
            *seed += 1;
            let (at, last) = (mix(*seed) % candidates.len() as u64, candidates.len() - 1);
            let drawn = candidates[at as usize];
            candidates[at as usize] = candidates[last];
            candidates.truncate(last);
            drawn
        });
        Some((bound as u32, drawn.collect()))
    }
}

pub(crate) struct Beam<'m, S: Informed> {
    meter: &'m Meter<'m>,
    space: &'m S,
    start: S::State,
    width: usize,
    run: Option<Run<'m, S>>,
    seed: u64,
    probes: u64,
    work: u64,
}

/// One pass at one width.
struct Run<'m, S: Informed> {
    tree: Tree<'m, S>,
    depth: u32,
    /// How many candidates this layer has accepted.
    accepted: usize,
    pool: Pool<'m, S::Step>,
    next_pool: Pool<'m, S::Step>,
    /// The lowest bound seen and the depth at which it was first seen.
    record: (u32, u32),
}

impl<'m, S: Informed> Run<'m, S> {
    fn new(meter: &'m Meter<'m>, space: &'m S, start: S::State) -> Result<Self, Halt> {
        let (mut pool, mut steps) = (Pool::new(meter), Vec::new());
        space.steps(&start, &mut steps);
        for step in steps {
            pool.add(0, Candidate { parent: 0, step, id: None })?;
        }
        let (tree, next_pool) = (Tree::new(meter, space, start)?, Pool::new(meter));
        Ok(Self { tree, depth: 1, accepted: 0, pool, next_pool, record: (u32::MAX, 0) })
    }

    /// Moves to the next layer, unless the beam has died out or lost its way.
    fn descend(&mut self, width: usize) -> bool {
        let patience = 8 * width.ilog2();
        let alive = self.accepted > 0 && self.depth - self.record.1 < patience;
        self.pool = std::mem::replace(&mut self.next_pool, Pool::new(self.pool.meter));
        self.depth += 1;
        self.accepted = 0;
        alive
    }
}

impl<'m, S: Informed> Beam<'m, S> {
    /// A search from `start`, which is not a goal.
    pub fn new(meter: &'m Meter<'m>, space: &'m S, start: S::State) -> Self {
        Self { meter, space, start, width: FIRST_WIDTH, run: None, seed: 0, probes: 1, work: 1 }
    }

    /// Tests a batch of the best candidates. Returns the goal if one is among them.
    fn select(
        &mut self,
        run: &mut Run<'m, S>,
        bound: u32,
        drawn: Vec<Candidate<S::Step>>,
    ) -> Result<Option<Id>, Halt> {
        let space = self.space;
        let end = |drawn: &Candidate<_>| space.after(run.tree.state(drawn.parent), drawn.step);
        let states: Vec<_> = drawn.iter().map(end).collect();
        run.tree.prepare(states.iter())?;
        let mut batch = Vec::new();
        for (candidate, state) in drawn.into_iter().zip(states) {
            let known = candidate.id.map(|id| Ok(Some(id)));
            let Some(id) = known.unwrap_or_else(|| run.tree.reach(candidate.parent, state))? else {
                continue;
            };
            if space.is_goal(&state) {
                return Ok(Some(id));
            }
            batch.push((id, candidate, state));
        }
        self.probes += batch.len() as u64;
        let appraisals = self.meter.map(batch.chunks(CHUNK).collect(), |chunk| {
            chunk.iter().map(|(.., state)| appraise(space, state, bound)).collect::<Vec<_>>()
        });
        for (&(id, candidate, _), appraisal) in batch.iter().zip(appraisals.into_iter().flatten()) {
            self.work += appraisal.work + CANDIDATE_WORK * appraisal.steps.len() as u64;
            match appraisal.probe {
                Probe::Possible => {
                    run.accepted += 1;
                    run.record = run.record.min((bound, run.depth));
                    for (at, step) in appraisal.steps.into_iter().enumerate() {
                        let least = bound - u32::from(at < appraisal.promising);
                        run.next_pool.add(least, Candidate { parent: id, step, id: None })?;
                    }
                }
                Probe::AtLeast(more) => {
                    run.pool.add(more, Candidate { id: Some(id), ..candidate })?;
                }
                Probe::Unsolvable => {}
            }
        }
        Ok(None)
    }
}

struct Appraisal<Step> {
    probe: Probe,
    /// The promising steps, then all of them.
    steps: Vec<Step>,
    promising: usize,
    work: u64,
}

fn appraise<S: Informed>(space: &S, state: &S::State, bound: u32) -> Appraisal<S::Step> {
    let (mut steps, mut work) = (Vec::new(), 0);
    let probe = space.probe(state, bound, &mut steps, &mut work);
    let promising = steps.len();
    if probe == Probe::Possible {
        space.steps(state, &mut steps);
    }
    Appraisal { probe, steps, promising, work }
}

impl<S: Informed> Method<S::Step> for Beam<'_, S> {
    fn advance(&mut self, to_beat: Option<u32>) -> Result<Finding<S::Step>, Halt> {
        let mut run = match self.run.take() {
            Some(run) => run,
            None => Run::new(self.meter, self.space, self.start)?,
        };
        let affordable = (BATCH_WORK * self.probes / self.work).clamp(4, 2048) as usize;
        let count = (self.width - run.accepted).min(affordable);
        let drawn = run.pool.draw(count, &mut self.seed);
        self.work += CANDIDATE_WORK * count as u64;
        let useful = |bound: u32| to_beat.is_none_or(|best| run.depth + bound < best);
        let mut finding = Finding::Nothing;
        let goes_on = match drawn.filter(|&(bound, _)| useful(bound)) {
            None => run.descend(self.width),
            Some((bound, drawn)) => match self.select(&mut run, bound, drawn)? {
                Some(goal) => {
                    finding = Finding::Solution(run.tree.path_to(goal));
                    false
                }
                None => run.accepted < self.width || run.descend(self.width),
            },
        };
        if goes_on {
            self.run = Some(run);
        } else {
            self.width = self.width.saturating_mul(2);
        }
        Ok(finding)
    }

    fn lower_bound(&self) -> Option<u32> {
        None
    }

    fn work(&self) -> u64 {
        self.work
    }
}
