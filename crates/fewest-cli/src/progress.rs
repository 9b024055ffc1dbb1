//! A line on the terminal that shows how a long search is going.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use fewest::Progress;
use indicatif::{
    HumanBytes, HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle,
};

/// Searches shorter than this show nothing.
const DELAY: Duration = Duration::from_millis(500);

/// It is drawn only if standard error is a terminal.
pub struct Gauge(Mutex<Option<ProgressBar>>);

impl Gauge {
    pub fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn show(&self, progress: &Progress, elapsed: Duration) {
        if elapsed < DELAY {
            return;
        }
        let least = progress.lower_bound();
        let bounds = match progress.upper_bound() {
            Some(best) => format!("between {least} and {best} {}", progress.unit()),
            None => format!("at least {least} {}", progress.unit()),
        };
        let disk = match progress.spilled() {
            0 => String::new(),
            bytes => format!(", and {} on disk", HumanBytes(bytes)),
        };
        let message = format!(
            "{} s  {bounds}  {} states  {}{disk}",
            elapsed.as_secs(),
            HumanCount(progress.states()),
            HumanBytes((progress.memory() + progress.shared_memory()) as u64),
        );
        let style = || {
            ProgressStyle::with_template("{wide_msg}").unwrap_or(ProgressStyle::default_spinner())
        };
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()))
            .set_message(message);
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }
}

/// A count of things done, with the time that is left. Likewise drawn only on a terminal.
pub struct Tally(ProgressBar);

impl Tally {
    pub fn new(things: &str, done: u64, total: u64) -> Self {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} left"
        ));
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()))
            .with_position(done);
        bar.reset_eta();
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }

    /// Takes the line off the terminal while something else is written.
    pub fn hiding(&self, write: impl FnOnce()) {
        self.0.suspend(write);
    }

    pub fn hide(&self) {
        self.0.set_draw_target(ProgressDrawTarget::hidden());
    }
}
