//! Turns the budget's flags, the clock and Ctrl-C into a budget for each search.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use fewest::{Budget, Progress};
use signal_hook::{consts::SIGINT, flag};

use crate::cache::Folder;
use crate::flags::Spending;
use crate::output::Output;
use crate::progress::Gauge;

/// More threads than this only cost memory.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// A search that holds less than this is too small to be worth accounting for.
const MEMORY_UNIT: usize = 1 << 18;

const REPORT_MILLISECONDS: usize = 20;

/// The status of a process that Ctrl-C ends while it has nothing to report.
const INTERRUPTED: i32 = 130;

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
    gauge: Gauge,
    output: &'a Output,
}

impl<'a> Limits<'a> {
    pub fn new(flags: &Spending, default_time: Option<Duration>, output: &'a Output) -> Self {
        let interrupted = Arc::default();
        // Without these, Ctrl-C still ends the program; it only reports nothing.
        let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::clone(&output.idle));
        let _ = flag::register(SIGINT, Arc::clone(&interrupted));
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let memory = flags.memory.unwrap_or_else(|| available_memory() / 2);
        Self {
            threads: flags.threads.unwrap_or_else(cores).min(MOST_THREADS),
            time: flags.time_limit.or(default_time),
            began: None,
            memory: memory.min(address_space() / 2),
            held: AtomicUsize::new(0),
            floor: RwLock::new(()),
            interrupted,
            cache: (!flags.no_cache).then(Folder::of_user).flatten(),
            gauge: Gauge::new(),
            output,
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
            self.limits.gauge.clear();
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
            self.limits.output.tick();
            if !self.is_quiet {
                self.limits.gauge.show(progress, elapsed);
            }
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

fn available_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory().min(in_container) {
        0 => 2 << 30,
        bytes => bytes.try_into().unwrap_or(usize::MAX),
    }
}

/// What `ulimit -v` and `ulimit -d` allow.
#[cfg(unix)]
fn address_space() -> usize {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn address_space() -> usize {
    usize::MAX
}
