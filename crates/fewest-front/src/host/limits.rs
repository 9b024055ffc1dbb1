//! Makes a budget for each of several searches that share a machine.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, RwLock};
use std::time::{Duration, Instant};

use fewest::{Budget, Progress};

use super::cache::Folder;
use super::memory::{address_space, available_memory};

/// More threads than this only cost memory.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// A search that holds less than this is too small to be worth accounting for.
const MEMORY_UNIT: usize = 1 << 18;

const REPORT_MILLISECONDS: usize = 20;

/// What the user allows. Whatever is `None` has the machine's default.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub threads: Option<NonZeroUsize>,
    pub time: Option<Duration>,
    pub memory: Option<usize>,
    pub uses_cache: bool,
}

/// Is told of long searches as they go.
pub trait Onlooker: Sync {
    /// Some time has passed. There is no progress to show if the caller shows its own.
    fn tick(&self, _progress: Option<&Progress>, _elapsed: Duration) {}

    /// A search that ticked has ended.
    fn clear(&self) {}
}

impl Onlooker for () {}

pub struct Limits<'a> {
    pub threads: NonZeroUsize,
    time: Option<Duration>,
    began: Option<Instant>,
    memory: usize,
    /// What all running searches hold, in units.
    held: AtomicUsize,
    /// Held for reading by each search, and for writing by one that needs all the memory.
    floor: RwLock<()>,
    interrupted: Arc<AtomicBool>,
    cache: Option<Folder>,
    onlooker: Box<dyn Onlooker + 'a>,
}

impl<'a> Limits<'a> {
    /// Setting `interrupted` ends all searches.
    pub fn new(
        allowance: Allowance,
        interrupted: Arc<AtomicBool>,
        onlooker: impl Onlooker + 'a,
    ) -> Self {
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        let memory = allowance.memory.unwrap_or_else(|| available_memory() / 2);
        Self {
            threads: allowance.threads.unwrap_or_else(|| *CORES).min(MOST_THREADS),
            time: allowance.time,
            began: None,
            memory: memory.min(address_space() / 2),
            held: AtomicUsize::new(0),
            floor: RwLock::new(()),
            interrupted,
            cache: allowance.uses_cache.then(Folder::of_user).flatten(),
            onlooker: Box::new(onlooker),
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Makes the time limit count from now, for all searches together.
    pub fn for_the_whole_run(self) -> Self {
        Self { began: Some(Instant::now()), ..self }
    }

    /// Ends all searches, as Ctrl-C does.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// Runs work whose progress the caller shows, and which cannot be started again.
    pub fn quietly<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        Attempt {
            is_quiet: true,
            ..Attempt::new(self, self.began.map_or(Duration::ZERO, |began| began.elapsed()))
        }
        .run(work)
    }

    /// Runs a search within the limits. One that is crowded out of memory by others starts again
    /// alone, so that no result depends on the number of threads.
    pub fn search<T>(&self, search: impl Fn(&Budget) -> T) -> T {
        let shared = self.floor.read();
        let first = Attempt::new(self, Duration::ZERO);
        let result = first.run(&search);
        drop(shared);
        if !first.crowded_out.load(Relaxed) {
            return result;
        }
        let spent = first.started.elapsed();
        let _alone = self.floor.write();
        Attempt::new(self, spent).run(&search)
    }
}

struct Attempt<'a> {
    limits: &'a Limits<'a>,
    started: Instant,
    time: Option<Duration>,
    held: AtomicUsize,
    crowded_out: AtomicBool,
    is_quiet: bool,
    /// The time since the start at the last report, in milliseconds.
    reported: AtomicUsize,
}

impl<'a> Attempt<'a> {
    fn new(limits: &'a Limits<'a>, spent: Duration) -> Self {
        let time = limits.time.map(|time| time.saturating_sub(spent));
        let (held, crowded_out, reported) = Default::default();
        Self { limits, started: Instant::now(), time, held, crowded_out, is_quiet: false, reported }
    }

    fn run<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let Limits { memory, threads, .. } = *self.limits;
        let mut budget = Budget::default().with_memory(memory).with_threads(threads);
        if let Some(time) = self.time {
            budget = budget.with_deadline(move || self.started.elapsed() >= time);
        }
        if let Some(cache) = &self.limits.cache {
            budget = budget.with_cache(cache);
        }
        let result = search(&budget.with_watcher(|progress| self.watch(progress)));
        self.hold(0);
        if self.reported.load(Relaxed) > 0 {
            self.limits.onlooker.clear();
        }
        result
    }

    fn watch(&self, progress: &Progress) -> ControlFlow<()> {
        if !self.is_quiet && !self.hold(progress.memory() / MEMORY_UNIT) {
            self.crowded_out.store(true, Relaxed);
        }
        let elapsed = self.started.elapsed();
        if elapsed.as_millis() as usize >= self.reported.load(Relaxed) + REPORT_MILLISECONDS {
            self.reported.store(elapsed.as_millis() as usize, Relaxed);
            self.limits.onlooker.tick(Some(progress).filter(|_| !self.is_quiet), elapsed);
        }
        let stop = self.limits.is_interrupted() || self.crowded_out.load(Relaxed);
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Records this search's memory, and says whether there is room for it beside the others.
    fn hold(&self, units: usize) -> bool {
        let before = self.held.load(Relaxed);
        if units == before {
            return true;
        }
        self.held.store(units, Relaxed);
        let change = units.wrapping_sub(before);
        let total = self.limits.held.fetch_add(change, Relaxed).wrapping_add(change);
        units < before || total <= self.limits.memory / MEMORY_UNIT
    }
}
