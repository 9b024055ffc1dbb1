//! Answers a stream of puzzles on several threads.

use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};

use crate::answer::{Answer, Status};
use crate::limits::Limits;
use crate::output::{Output, Ticket};

struct Batch<'a, I, F> {
    items: Mutex<I>,
    answer: F,
    limits: &'a Limits<'a>,
    output: &'a Output,
}

pub fn run<T>(
    items: impl Iterator<Item = T> + Send,
    limits: &Limits,
    output: &Output,
    answer: impl Fn(T) -> Answer + Sync,
) -> Status {
    let batch = Batch { items: Mutex::new(items.fuse()), answer, limits, output };
    thread::scope(|scope| batch.work(scope, limits.threads.get() - 1));
    batch.finish()
}

impl<I: Iterator + Send, F: Fn(I::Item) -> Answer + Sync> Batch<'_, I, F> {
    /// Each worker starts the next once it has work, so a single puzzle starts only one more.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut more_workers: usize) {
        while let Some((ticket, item)) = self.take() {
            if let Some(rest) = std::mem::take(&mut more_workers).checked_sub(1) {
                // If no thread can be had, those that exist do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, rest));
            }
            let was_last = self.output.deliver(ticket, (self.answer)(item));
            if was_last && self.limits.is_interrupted() {
                // Another worker may be waiting for input that will never come.
                std::process::exit(self.finish().code().into());
            }
        }
    }

    fn take(&self) -> Option<(Ticket, I::Item)> {
        let going = || !self.limits.is_interrupted();
        let mut items =
            going().then(|| self.items.lock().unwrap_or_else(PoisonError::into_inner))?;
        let item = going().then(|| items.next())??;
        Some((self.output.reserve(), item))
    }

    fn finish(&self) -> Status {
        let status = self.output.finish();
        if self.limits.is_interrupted() { status.max(Status::Limit) } else { status }
    }
}
