//! The pattern databases that searches share in memory, on any threads.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::search::Meter;

/// Past this many, the oldest record that is not in use is forgotten.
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
pub(super) struct Record<S, H> {
    pub subject: S,
    best: Mutex<Arc<Built<H>>>,
    /// Roughly the nanoseconds that all searches with it have taken.
    pub work: AtomicU64,
}

impl<S, H> Record<S, H> {
    pub fn best(&self) -> Arc<Built<H>> {
        Arc::clone(&lock(&self.best))
    }

    /// Keeps tables in place of the best, if they are larger.
    pub fn offer(&self, built: Built<H>) {
        let mut best = lock(&self.best);
        if built.entries > best.entries {
            *best = Arc::new(built);
        }
    }
}

pub(crate) struct Library<S, H> {
    records: Mutex<Vec<Arc<Record<S, H>>>>,
    /// Held while tables are built, so that two builders never count on the same memory.
    building: Mutex<()>,
}

impl<S, H> Default for Library<S, H> {
    fn default() -> Self {
        Self { records: Mutex::default(), building: Mutex::default() }
    }
}

impl<S, H: Default> Library<S, H> {
    /// The first record that `suits`, or else a new one, with the heuristic that is on it.
    pub(super) fn record(
        &self,
        suits: impl Fn(&S, &H) -> bool,
        subject: impl FnOnce() -> S,
    ) -> (Arc<Record<S, H>>, Arc<Built<H>>) {
        let mut records = lock(&self.records);
        let mut all = records.iter().map(|record| (Arc::clone(record), record.best()));
        all.find(|(record, best)| suits(&record.subject, &best.heuristic)).unwrap_or_else(|| {
            let idle = records.iter().position(|record| Arc::strong_count(record) == 1);
            if let Some(idle) = idle.filter(|_| records.len() >= MOST_SHELVES) {
                records.remove(idle);
            }
            let record =
                Arc::new(Record { subject: subject(), best: Mutex::default(), work: 0.into() });
            records.push(Arc::clone(&record));
            (Arc::clone(&record), record.best())
        })
    }

    /// Counts all tables against a search's memory. If they leave it less than they take, those
    /// that are not in use are dropped.
    pub(super) fn account(&self, meter: &Meter) {
        let mut records = lock(&self.records);
        let bytes = |all: &[Arc<Record<S, H>>]| all.iter().map(|record| record.best().bytes).sum();
        meter.report_shared_memory::<H>(bytes(&records));
        if meter.spare_memory() < bytes(&records) {
            records.retain(|record| Arc::strong_count(record) > 1);
            meter.report_shared_memory::<H>(bytes(&records));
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
