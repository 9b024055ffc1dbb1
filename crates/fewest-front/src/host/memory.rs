//! How much memory this process can have.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Asking the system takes longer than a small search does.
const FRESH: Duration = Duration::from_secs(1);

pub(super) fn available_memory() -> usize {
    static LAST: Mutex<Option<(Instant, usize)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(asked, _)| asked.elapsed() > FRESH);
    last.get_or_insert_with(|| (Instant::now(), ask_the_system())).1
}

fn ask_the_system() -> usize {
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
pub(super) fn address_space() -> usize {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
pub(super) fn address_space() -> usize {
    usize::MAX
}
