//! Answers a stream of puzzles on several threads.

use crate::answer::{Answer, Status};
use crate::limits::Limits;
use crate::output::Output;

pub fn run<T>(
    mut items: impl Iterator<Item = T> + Send,
    limits: &Limits,
    output: &Output,
    answer: impl Fn(T) -> Answer + Sync,
) -> Status {
    let finish = || if limits.is_interrupted() { output.cut_short() } else { output.finish() };
    let next = || (!limits.is_interrupted()).then(|| items.next())?;
    let ticketed = std::iter::from_fn(next).map(|item| (output.reserve(), item));
    limits.pool.for_each(ticketed, |(ticket, item)| {
        let was_last = output.deliver(ticket, answer(item));
        if was_last && limits.is_interrupted() {
            // Another thread may be waiting for input that will never come.
            std::process::exit(finish().code().into());
        }
    });
    finish()
}
