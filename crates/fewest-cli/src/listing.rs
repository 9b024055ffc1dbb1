//! Prints a puzzle's solutions for a person, each as it is found.

use std::ops::ControlFlow;

use fewest::text::Entry;
use fewest::{ListEnd, Metric, Move};
use fewest_front::request::Listing;
use fewest_front::spelling::counted;

use crate::answer::{Answer, Status};
use crate::limits::Limits;
use crate::output::Output;
use crate::solution::{Style, spell, summary, with_length};

/// Gives what is to be said after the last.
pub fn print(
    listing: &Listing,
    (entry, origin): (&Entry, &str),
    metric: Metric,
    style: &Style,
    limits: &Limits,
    output: &Output,
) -> Answer {
    let (puzzle, mut last_length) = (entry.puzzle(), None);
    let say = |text| output.emit(&Answer { text, ..Answer::default() });
    output.emit(&Answer { text: style.heading(entry), ..Answer::about(entry, origin) });
    let mut print = |moves: &[Move]| {
        let earlier = last_length.replace(moves.len());
        if earlier.is_none() && !moves.is_empty() {
            say(with_length(puzzle, moves, metric) + "\n\n" + &style.boards(puzzle, moves));
        }
        if earlier != last_length && !moves.is_empty() {
            let gap = if earlier.is_some() { "\n" } else { "" };
            say(format!("{gap}Solutions of {}:\n", counted(moves.len() as u32, metric)));
        }
        say(if moves.is_empty() {
            "Already solved.\n".into()
        } else {
            spell(puzzle, moves) + "\n"
        });
        ControlFlow::Continue(())
    };
    let (found, limit) =
        limits.alone(|budget| listing.list(puzzle, metric, budget, Some(&mut print)));
    let (count, end) =
        found.list.as_ref().map_or((0, ListEnd::Limit), |list| (list.count, list.end));
    let solutions = format!("{count} solution{}", if count == 1 { "" } else { "s" });
    let ending = match end {
        _ if found.has_none_so_short() => "No solution is that short.".into(),
        _ if count == 0 => summary(puzzle, &found),
        ListEnd::Complete => format!("\nThat is all: {solutions}."),
        _ => format!("\nStopped after {solutions}: there may be more."),
    };
    let mut answer = Answer { text: ending + "\n\n", ..Style::without_text(entry, origin, &found) };
    if answer.status == Status::Limit {
        answer.reached(entry, origin, limit);
    }
    answer
}
