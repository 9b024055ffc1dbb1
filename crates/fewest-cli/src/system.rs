//! What the command asks of the C library, for want of a safe interface.
#![allow(unsafe_code)]

/// Makes glibc give large freed blocks back to the system.
///
/// By default each thread may keep 64 MiB of them, which no budget counts. Four 32x32 boards on four
/// threads take twice the memory without this.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes only numbers, and `main` calls this before it starts any thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

/// SIGHUP, unless the program was started to ignore it, as by `nohup`.
#[cfg(unix)]
pub fn hangup_signal() -> Option<i32> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
pub fn hangup_signal() -> Option<i32> {
    None
}
