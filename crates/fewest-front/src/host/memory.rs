//! How much memory this process can have.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Asking the system takes longer than a small search does.
const FRESH: Duration = Duration::from_secs(1);

pub(super) fn available_memory() -> usize {
    static LAST: Mutex<Option<(Instant, usize)>> = Mutex::new(None);
    // It never waits for the lock, which a forked child may inherit locked.
    let Ok(mut last) = LAST.try_lock() else { return ask_the_system() };
    last.take_if(|(asked, _)| asked.elapsed() > FRESH);
    last.get_or_insert_with(|| (Instant::now(), ask_the_system())).1
}

fn ask_the_system() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
    let bytes = in_machine.min(room_in_cgroups(Path::new("/")).unwrap_or(u64::MAX));
    bytes.try_into().unwrap_or(usize::MAX)
}

/// The least room that this process's control group on Linux, or any group above it, has left.
/// Containers limit the root group, while Slurm and systemd limit a nested one.
fn room_in_cgroups(root: &Path) -> Option<u64> {
    let room = |membership: &str| {
        // A line is `ID:CONTROLLERS:GROUP`, and version 2 names no controllers.
        let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
        let (mount, limit_file, used_key) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ")
            }
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read =
                |name: &str| fs::read_to_string(root.join(mount).join(group).join(name)).ok();
            let limit: u64 = read(limit_file)?.trim().parse().ok()?;
            // Cached files count against the limit too, but make way when memory is needed.
            let statistics = read("memory.stat").unwrap_or_default();
            let used =
                statistics.lines().find_map(|line| line.strip_prefix(used_key)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    };
    fs::read_to_string(root.join("proc/self/cgroup")).ok()?.lines().filter_map(room).min()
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

#[cfg(test)]
mod tests {
    use super::*;

    fn room(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room_in_cgroups(root.path())
    }

    #[test]
    fn the_tightest_group_above_the_process_decides() {
        let nested = [
            ("proc/self/cgroup", "0::/slurm/job_7/step_0\n"),
            ("sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("sys/fs/cgroup/slurm/job_7/memory.max", "1000\n"),
            ("sys/fs/cgroup/slurm/job_7/memory.stat", "anon 300\nfile 600\nanon_thp 0\n"),
            ("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/job_8/memory.max", "5\n"),
        ];
        assert_eq!(room(&nested), Some(700));
        // A container sees its own group as the root.
        let first_version = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/\n4:memory:/docker/1f\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss_huge 0\ntotal_rss 200\n"),
        ];
        assert_eq!(room(&first_version), Some(800));
        assert_eq!(room(&[("proc/self/cgroup", "0::/user.slice\n")]), None);
    }
}
