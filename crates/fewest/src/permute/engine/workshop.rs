//! What the searches of one definition share, on any threads: each aim's chain and best tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use super::chain::Chain;
use super::guide::Guide;
use super::problem::{Aim, Problem};
use super::turns::Turns;
use crate::search::Meter;

/// Past this many, the oldest bench that is not in use is forgotten.
const MOST_BENCHES: usize = 32;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(in crate::permute) struct Workshop {
    benches: Mutex<Vec<Arc<Bench>>>,
    /// Held while tables are built, so that two builders never count on the same memory.
    building: Mutex<()>,
}

pub(super) struct Bench {
    is_by_steps: bool,
    aim: Aim,
    chain: Mutex<Chain>,
    guide: Mutex<Arc<Guide>>,
    /// Roughly the nanoseconds that all searches for this aim have taken.
    work: AtomicU64,
}

impl Workshop {
    pub(super) fn bench(&self, turns: &Turns, aim: &Aim, chain_room: usize) -> Arc<Bench> {
        let mut benches = lock(&self.benches);
        let is_it =
            |bench: &&Arc<Bench>| bench.is_by_steps == turns.is_by_steps && bench.aim == *aim;
        benches.iter().find(is_it).cloned().unwrap_or_else(|| {
            let idle = benches.iter().position(|bench| Arc::strong_count(bench) == 1);
            if let Some(idle) = idle.filter(|_| benches.len() >= MOST_BENCHES) {
                benches.remove(idle);
            }
            let (chain, (guide, work)) =
                (Mutex::new(Chain::new(turns, aim, chain_room)), Default::default());
            let bench = Arc::new(Bench {
                is_by_steps: turns.is_by_steps,
                aim: aim.clone(),
                chain,
                guide,
                work,
            });
            benches.push(Arc::clone(&bench));
            bench
        })
    }

    /// Counts all tables against a search's memory. If they leave it less than they take, those
    /// that are not in use are dropped.
    pub(super) fn account(&self, meter: &Meter) {
        let mut benches = lock(&self.benches);
        let bytes =
            |benches: &[Arc<Bench>]| benches.iter().map(|bench| bench.guide().bytes()).sum();
        meter.report_shared_memory(bytes(&benches));
        if meter.spare_memory() < bytes(&benches) {
            benches.retain(|bench| Arc::strong_count(bench) > 1);
            meter.report_shared_memory(bytes(&benches));
        }
    }

    /// The right to build, unless another search has it.
    pub(super) fn try_building(&self) -> Option<MutexGuard<'_, ()>> {
        match self.building.try_lock() {
            Ok(guard) => Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

impl Bench {
    pub fn guide(&self) -> Arc<Guide> {
        Arc::clone(&lock(&self.guide))
    }

    /// Keeps a guide if it is the largest so far, and says whether it did.
    pub fn offer(&self, guide: &Arc<Guide>) -> bool {
        let mut best = lock(&self.guide);
        let is_better = guide.entries > best.entries;
        if is_better {
            *best = Arc::clone(guide);
        }
        is_better
    }

    /// Adds to the work done, and gives the total.
    pub fn add_work(&self, work: u64) -> u64 {
        self.work.fetch_add(work, Relaxed) + work
    }

    /// See [`Chain::admits`].
    pub fn admits(&self, problem: &Problem, work: usize) -> Option<bool> {
        lock(&self.chain).admits(problem, work)
    }
}
