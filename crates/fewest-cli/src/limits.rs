//! Turns the budget's flags, Ctrl-C and SIGTERM into limits, and shows how searches are going.

use std::sync::Arc;
use std::time::Duration;

use fewest::Progress;
use fewest_front::host::{Allowance, Onlooker};
pub use fewest_front::host::{Limit, Limits};
use signal_hook::{consts::SIGINT, consts::SIGTERM, flag};

use crate::flags::Spending;
use crate::output::Output;
use crate::progress::Gauge;

/// A process that a signal ends with nothing to report has the signal's number plus this.
const SIGNALLED: i32 = 128;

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
        for signal in [SIGINT, SIGTERM] {
            // Without these, a signal still ends the program; it only reports nothing.
            let idle = Arc::clone(&output.idle);
            let _ = flag::register_conditional_shutdown(signal, SIGNALLED + signal, idle);
            let _ = flag::register(signal, Arc::clone(&interrupted));
        }
        let Self { threads, time_limit, memory, no_cache } = *self;
        let allowance =
            Allowance { threads, time: time_limit.or(default_time), memory, uses_cache: !no_cache };
        Limits::new(allowance, interrupted, Terminal { gauge: Gauge::new(), output })
    }
}
