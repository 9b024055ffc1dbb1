//! A budget, with JavaScript's clock.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest::{Budget, Progress};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

const USUAL_MEMORY: f64 = (512 << 20) as f64;
/// The module can address 4 GiB.
const MOST_MEMORY: f64 = (3000_u32 << 20) as f64;
/// The module's heap never shrinks, so a table that grows leaves about its own size unused.
const USABLE_SHARE: f64 = 0.5;
const REPORT_MILLISECONDS: u64 = 100;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    pub type Watcher;

    /// Returns whether to go on.
    #[wasm_bindgen(method)]
    fn report(this: &Watcher, states: f64, lower_bound: u32, upper_bound: Option<u32>) -> bool;
}

/// `web/package` has checked these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spending {
    pub metric: Option<String>,
    time_limit: Option<f64>,
    memory: Option<f64>,
}

impl Spending {
    pub fn budget<'a>(&self, watcher: &'a Watcher) -> Budget<'a> {
        let (began, reported) = (now(), AtomicU64::new(0));
        let watch = move |progress: &Progress| {
            let tick = (now() - began) as u64 / REPORT_MILLISECONDS;
            let report = || {
                watcher.report(
                    progress.states() as f64,
                    progress.lower_bound(),
                    progress.upper_bound(),
                )
            };
            if reported.swap(tick, Relaxed) == tick || report() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let memory = self.memory.unwrap_or(USUAL_MEMORY).min(MOST_MEMORY) * USABLE_SHARE;
        let budget = Budget::default().with_memory(memory as usize).with_watcher(watch);
        match self.time_limit {
            Some(seconds) => budget.with_deadline(move || now() - began >= 1000.0 * seconds),
            None => budget,
        }
    }
}
