//! Runs long work without the interpreter's lock, and within reach of Ctrl-C.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use fewest::levels::LevelError;
use fewest_front::host::Limits;
use fewest_front::request::Request;
use fewest_front::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::failure::shielded;

/// How often the waiting thread lets Python handle signals.
const LISTEN: Duration = Duration::from_millis(50);

/// The work gets a thread of its own, since Python handles signals only on the one that called.
pub fn run<T: Send>(
    py: Python,
    options: &str,
    work: impl FnOnce(&Request, &Limits) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let request = &shielded(|| Request::from_json(options))?;
    let limits = &shielded(|| Ok(Limits::new(&request.budget, Arc::default(), ())))?;
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || {
                sender.send(shielded(|| work(request, limits))).is_ok()
            })?;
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
