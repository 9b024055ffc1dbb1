//! A line on the terminal that shows how a long search is going.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use fewest::Progress;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};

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
        let best = progress.upper_bound().map_or("none".into(), |length| length.to_string());
        let message = format!(
            "{} s  depth {} (lower bound)  best {best}  {} states  {}",
            elapsed.as_secs(),
            progress.lower_bound(),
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
