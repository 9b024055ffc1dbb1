//! Turns the budget's flags, Ctrl-C, SIGTERM and SIGHUP into limits, and shows how searches are going.

use std::sync::Arc;
use std::time::Duration;

use fewest::Progress;
use fewest_front::host::Onlooker;
pub use fewest_front::host::{Limit, Limits};
use fewest_front::request::BudgetOptions;
use signal_hook::{consts::SIGINT, consts::SIGTERM, flag};

use crate::output::Output;
use crate::progress::Gauge;
use crate::system;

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

pub fn of<'a>(
    budget: &BudgetOptions,
    usual_time: Option<Duration>,
    output: &'a Output,
) -> Limits<'a> {
    let interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM].into_iter().chain(system::hangup_signal()) {
        // Without these, a signal still ends the program; it only reports nothing.
        let idle = Arc::clone(&output.idle);
        let _ = flag::register_conditional_shutdown(signal, SIGNALLED + signal, idle);
        let _ = flag::register(signal, Arc::clone(&interrupted));
    }
    let budget = BudgetOptions { time_limit: budget.time_limit.or(usual_time), ..*budget };
    Limits::new(&budget, interrupted, Terminal { gauge: Gauge::new(), output })
}
