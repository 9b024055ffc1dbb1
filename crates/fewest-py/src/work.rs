//! Runs long work without the interpreter's lock, and within reach of Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use fewest::levels::LevelError;
use fewest_front::host::{Allowance, Limits};
use fewest_front::{Error, ErrorKind};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::failure::shielded;

/// How often the waiting thread lets Python handle signals.
const LISTEN: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spending {
    time_limit: Option<f64>,
    memory: Option<f64>,
    threads: Option<NonZeroUsize>,
    cache: Option<bool>,
}

fn allowance(spending: &str) -> Result<Allowance, Error> {
    let Spending { time_limit, memory, threads, cache } = serde_json::from_str(spending)?;
    if time_limit.into_iter().chain(memory).any(|limit| limit < 0.0) {
        return Err(Error::argument("a limit cannot be negative"));
    }
    Ok(Allowance {
        threads,
        time: time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        memory: memory.map(|bytes| bytes as usize),
        uses_cache: cache.unwrap_or(true),
    })
}

/// The work gets a thread of its own, since Python handles signals only on the one that called.
pub fn run<T: Send>(
    py: Python,
    spending: &str,
    work: impl FnOnce(&Limits) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let limits = &shielded(|| Ok(Limits::new(allowance(spending)?, Arc::default(), ())))?;
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(shielded(|| work(limits))).is_ok())?;
            loop {
                if let Ok(result) = receiver.recv_timeout(LISTEN) {
                    return result;
                }
                let signal = Python::try_attach(|py| py.check_signals());
                signal.transpose().inspect_err(|_| limits.interrupt())?;
            }
        })
    })
}

/// Maps items in order on all the threads that the limits allow. After Ctrl-C some are left out.
pub fn map<T: Sync, R: Send>(limits: &Limits, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if let [item] = items {
        // Most searches end before they want a second thread.
        return vec![job(item)];
    }
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let places = items.iter().zip(&mut results).take_while(|_| !limits.is_interrupted());
    limits.pool.for_each(places, |(item, result)| *result = Some(job(item)));
    results.into_iter().flatten().collect()
}

/// The error of work that may have reached `limit`.
pub fn explain(error: LevelError, limit: impl ToString) -> Error {
    match error {
        LevelError::OverBudget => Error::new(ErrorKind::Limit, &limit.to_string()),
        other => other.into(),
    }
}
