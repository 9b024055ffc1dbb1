//! The one pool of threads that a run has, for its puzzles and within each search.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

/// A thread that has waited so long behind another for an item goes to help the searches instead.
const PATIENCE: Duration = Duration::from_millis(5);

/// It starts when it is first needed.
pub struct Pool {
    threads: NonZeroUsize,
    started: OnceLock<Option<ThreadPool>>,
}

impl Pool {
    pub(super) fn new(threads: NonZeroUsize) -> Self {
        Self { threads, started: OnceLock::new() }
    }

    /// If the system would not give the threads, the caller's does all the work.
    pub(super) fn threads(&self) -> NonZeroUsize {
        if matches!(self.started.get(), Some(None)) { NonZeroUsize::MIN } else { self.threads }
    }

    fn start(&self) -> Option<&ThreadPool> {
        let threads = Some(self.threads.get()).filter(|&threads| threads > 1);
        let build = || ThreadPoolBuilder::new().num_threads(threads?).build().ok();
        self.started.get_or_init(build).as_ref()
    }

    /// Runs work whose searches are all to share these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.start() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does a job for each item, as they come. A thread that has none helps the searches of others.
    pub fn for_each<T>(&self, items: impl Iterator<Item = T> + Send, job: impl Fn(T) + Sync) {
        let Some(pool) = self.start() else { return items.for_each(job) };
        let vacancies = AtomicUsize::new(self.threads.get() - 1);
        let batch = Batch { items: Mutex::new(items.fuse()), job, vacancies };
        pool.scope(|scope| batch.work(scope));
    }
}

struct Batch<I, F> {
    items: Mutex<I>,
    job: F,
    /// How many more threads may take items.
    vacancies: AtomicUsize,
}

impl<I: Iterator + Send, F: Fn(I::Item) + Sync> Batch<I, F> {
    /// Whoever gets an item calls for another worker. Whoever holds the items never leaves, so
    /// they are all taken.
    fn work<'scope>(&'scope self, scope: &Scope<'scope>) {
        thread_local!(static IS_WORKING: Cell<bool> = const { Cell::new(false) });
        // A search that waits for its helpers is handed other work, but must not be buried by it.
        if !IS_WORKING.replace(true) {
            let take = || self.items.try_lock_for(PATIENCE)?.next();
            while let Some(item) = take() {
                if self.vacancies.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
                {
                    scope.spawn(|scope| self.work(scope));
                }
                (self.job)(item);
            }
            IS_WORKING.set(false);
        }
        self.vacancies.fetch_add(1, Relaxed);
    }
}
