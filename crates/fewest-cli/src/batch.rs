//! Answers a stream of puzzles on several threads.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fewest_front::record;
use serde::Serialize;

use crate::answer::{Answer, Status};
use crate::limits::Limits;
use crate::output::Output;

pub fn run<T>(
    items: impl Iterator<Item = T> + Send,
    limits: &Limits,
    output: &Output,
    answer: impl Fn(T) -> Answer + Sync,
) -> Status {
    run_and_sum_up(items, limits, output, answer, || None)
}

/// `sum_up` is called after the last answer, unless the run is interrupted.
pub fn run_and_sum_up<T>(
    mut items: impl Iterator<Item = T> + Send,
    limits: &Limits,
    output: &Output,
    answer: impl Fn(T) -> Answer + Sync,
    sum_up: impl FnOnce() -> Option<Answer>,
) -> Status {
    let finish = || if limits.is_interrupted() { output.cut_short() } else { output.finish() };
    let next = || (!limits.is_interrupted()).then(|| items.next())?;
    let ticketed = std::iter::from_fn(next).map(|item| (output.reserve(), item));
    limits.pool.for_each(ticketed, |(ticket, item)| {
        // After a panic the other searches are stopped as by Ctrl-C, and their results are kept.
        let answer = catch_unwind(AssertUnwindSafe(|| answer(item))).unwrap_or_else(|_| {
            limits.interrupt();
            Answer { status: Status::Internal, ..Answer::default() }
        });
        let was_last = output.deliver(ticket, answer);
        if was_last && limits.is_interrupted() {
            // Another thread may be waiting for input that will never come.
            std::process::exit(finish().code().into());
        }
    });
    if let Some(summary) = (!limits.is_interrupted()).then(sum_up).flatten() {
        output.emit(&summary);
    }
    finish()
}

/// A summary is the result if it was asked for alone. Else it keeps out of the results' way.
pub fn summary(text: &impl Display, record: &impl Serialize, is_alone: bool, json: bool) -> Answer {
    match (is_alone, json) {
        (true, true) => Answer { text: record::json(record) + "\n", ..Answer::default() },
        (true, false) => Answer { text: text.to_string(), ..Answer::default() },
        (false, _) => Answer { messages: format!("\n{text}"), ..Answer::default() },
    }
}
