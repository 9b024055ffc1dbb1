//! The pattern databases that searches share in memory, on any threads.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::search::Meter;

/// Past this many, the oldest shelf that is not in use is forgotten.
const MOST_SHELVES: usize = 32;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(super) struct Built<H> {
    pub heuristic: H,
    pub entries: f64,
    pub bytes: usize,
}

/// The best heuristic so far for some subject, such as a goal.
pub(super) struct Shelf<S, H> {
    pub subject: S,
    best: Mutex<Arc<Built<H>>>,
    /// Roughly the nanoseconds that all searches with it have taken.
    pub work: AtomicU64,
}

impl<S, H> Shelf<S, H> {
    pub fn best(&self) -> Arc<Built<H>> {
        Arc::clone(&lock(&self.best))
    }

    pub fn replace(&self, built: Built<H>) {
        *lock(&self.best) = Arc::new(built);
    }
}

pub(crate) struct Library<S, H> {
    shelves: Mutex<Vec<Arc<Shelf<S, H>>>>,
    /// Held while tables are built, so that two builders never count on the same memory.
    building: Mutex<()>,
}

impl<S, H> Default for Library<S, H> {
    fn default() -> Self {
        Self { shelves: Mutex::default(), building: Mutex::default() }
    }
}

impl<S, H: Default> Library<S, H> {
    /// The first shelf that `suits`, or else a new one, with the heuristic that is on it.
    pub(super) fn shelf(
        &self,
        suits: impl Fn(&S, &H) -> bool,
        subject: impl FnOnce() -> S,
    ) -> (Arc<Shelf<S, H>>, Arc<Built<H>>) {
        let mut shelves = lock(&self.shelves);
        let mut all = shelves.iter().map(|shelf| (Arc::clone(shelf), shelf.best()));
        all.find(|(shelf, best)| suits(&shelf.subject, &best.heuristic)).unwrap_or_else(|| {
            let idle = shelves.iter().position(|shelf| Arc::strong_count(shelf) == 1);
            if let Some(idle) = idle.filter(|_| shelves.len() >= MOST_SHELVES) {
                shelves.remove(idle);
            }
            let shelf =
                Arc::new(Shelf { subject: subject(), best: Mutex::default(), work: 0.into() });
            shelves.push(Arc::clone(&shelf));
            (Arc::clone(&shelf), shelf.best())
        })
    }

    /// Counts all tables against a search's memory. If they leave it less than they take, those
    /// that are not in use are dropped.
    pub(super) fn account(&self, meter: &Meter) {
        let mut shelves = lock(&self.shelves);
        let bytes = |all: &[Arc<Shelf<S, H>>]| all.iter().map(|shelf| shelf.best().bytes).sum();
        meter.report_shared_memory(bytes(&shelves));
        if meter.spare_memory() < bytes(&shelves) {
            shelves.retain(|shelf| Arc::strong_count(shelf) > 1);
            meter.report_shared_memory(bytes(&shelves));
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
