//! Turns the budget's flags and Ctrl-C into limits, and shows how searches are going.

use std::sync::Arc;
use std::time::Duration;

use fewest::Progress;
pub use fewest_front::host::Limits;
use fewest_front::host::{Allowance, Onlooker};
use signal_hook::{consts::SIGINT, flag};

use crate::flags::Spending;
use crate::output::Output;
use crate::progress::Gauge;

/// The status of a process that Ctrl-C ends while it has nothing to report.
const INTERRUPTED: i32 = 130;

struct Terminal<'a> {
    gauge: Gauge,
    output: &'a Output,
}

impl Onlooker for Terminal<'_> {
    fn tick(&self, progress: Option<&Progress>, elapsed: Duration) {
        self.output.tick();
        if let Some(progress) = progress {
            self.gauge.show(progress, elapsed);
        }
    }

    fn clear(&self) {
        self.gauge.clear();
    }
}

impl Spending {
    pub fn limits<'a>(&self, default_time: Option<Duration>, output: &'a Output) -> Limits<'a> {
        let interrupted = Arc::default();
        // Without these, Ctrl-C still ends the program; it only reports nothing.
        let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::clone(&output.idle));
        let _ = flag::register(SIGINT, Arc::clone(&interrupted));
        let Self { threads, time_limit, memory, no_cache } = *self;
        let allowance =
            Allowance { threads, time: time_limit.or(default_time), memory, uses_cache: !no_cache };
        Limits::new(allowance, interrupted, Terminal { gauge: Gauge::new(), output })
    }
}
