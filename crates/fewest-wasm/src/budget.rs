//! A budget, with JavaScript's clock.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest::{Budget, Progress};
use fewest_front::request::BudgetOptions;
use wasm_bindgen::prelude::*;

const USUAL_MEMORY: usize = 512 << 20;
/// The module can address 4 GiB.
const MOST_MEMORY: usize = 3000 << 20;
const REPORT_MILLISECONDS: u64 = 100;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    pub type Watcher;

    /// Returns whether to go on.
    #[wasm_bindgen(method)]
    fn report(this: &Watcher, states: f64, lower_bound: u32, upper_bound: Option<u32>) -> bool;

    /// Whether a report has ever said not to go on.
    #[wasm_bindgen(method, js_name = hasStopped)]
    pub fn has_stopped(this: &Watcher) -> bool;

    /// Takes a list of moves as JSON.
    #[wasm_bindgen(method)]
    pub fn better(this: &Watcher, moves: &str);
}

pub fn seconds() -> f64 {
    now() / 1000.0
}

pub fn budget<'a>(options: &BudgetOptions, watcher: &'a Watcher) -> Budget<'a> {
    let (began, reported) = (now(), AtomicU64::new(0));
    let watch = move |progress: &Progress| {
        let tick = (now() - began) as u64 / REPORT_MILLISECONDS;
        let report = || {
            watcher.report(progress.states() as f64, progress.lower_bound(), progress.upper_bound())
        };
        if reported.swap(tick, Relaxed) == tick || report() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let memory = options.memory.unwrap_or(USUAL_MEMORY).min(MOST_MEMORY);
    // The module's heap never shrinks, so a table that grows leaves about its own size unused.
    let budget = Budget::default().with_memory(memory / 2).with_watcher(watch);
    match options.time_limit {
        Some(time) => budget.with_deadline(move || now() - began >= 1000.0 * time.as_secs_f64()),
        None => budget,
    }
}
