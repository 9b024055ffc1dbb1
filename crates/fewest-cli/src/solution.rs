//! What is printed of a search's result, and the way back from that to its moves.

use std::fmt::Write;

use fewest::front::{self, Remark};
use fewest::text::Entry;
use fewest::{Metric, Move, Outcome, Puzzle};
use fewest_front::request::{Cost, Found};
use fewest_front::spelling::counted;
use fewest_front::{Notes, record};
use indicatif::{HumanBytes, HumanCount};

use crate::answer::{Answer, Status, printable};
use crate::limits::Limit;
use crate::picture;

pub struct Style {
    pub json: bool,
    /// Whether to draw the board after each move.
    pub show: bool,
    pub colour: bool,
}

impl Style {
    pub fn answer(&self, entry: &Entry, origin: &str, found: &Found, limit: Limit) -> Answer {
        let mut answer = Self::without_text(entry, origin, found);
        if self.json {
            answer.record(&record::solution(entry.puzzle(), entry.name(), found));
        } else {
            answer.text = self.heading(entry) + &self.describe(entry, found);
        }
        if answer.status == Status::Limit {
            answer.reached(entry, origin, limit);
        }
        answer
    }

    pub fn without_text(entry: &Entry, origin: &str, found: &Found) -> Answer {
        let mut answer = Answer::noting(entry, origin, &Notes::of(entry).on_outcome(found));
        answer.status = match (found.is_good_enough, found.has_none_so_short()) {
            (true, _) => Status::Success,
            (_, true) => Status::Negative,
            _ => Status::of(&found.outcome),
        };
        answer
    }

    /// The puzzle's name and its picture.
    pub fn heading(&self, entry: &Entry) -> String {
        let name = entry.name().map_or(String::new(), |name| printable(name) + "\n");
        name + &picture::draw(entry.puzzle(), self.colour)
    }

    fn describe(&self, entry: &Entry, found: &Found) -> String {
        let cost = found.cost.map(|Cost { method, expanded, generated, seconds, peak_bytes }| {
            let (expanded, generated, peak) = (HumanCount(expanded), HumanCount(generated), HumanBytes(peak_bytes as u64));
            format!("Method {method}: {expanded} states expanded, {generated} generated, {seconds:.3} s, {peak}.\n")
        });
        let link = found.link.as_ref().map_or(String::new(), |link| format!("{link}\n"));
        let boards = self.boards(entry.puzzle(), found.outcome.best().unwrap_or_default());
        format!("{}\n{link}{}\n{boards}", summary(entry.puzzle(), found), cost.unwrap_or_default())
    }

    /// The board after each move, if that was asked for.
    pub fn boards(&self, puzzle: &Puzzle, moves: &[Move]) -> String {
        let (mut position, mut text) = (puzzle.clone(), String::new());
        for (number, played) in (1..).zip(moves).filter(|_| self.show) {
            if position.play(played).is_ok() {
                let _ =
                    writeln!(text, "{number}. {played}\n{}", picture::draw(&position, self.colour));
            }
        }
        text
    }
}

pub fn summary(puzzle: &Puzzle, found: &Found) -> String {
    let count = |moves: &[Move]| counted(moves.len() as u32, found.metric);
    let list = |moves: &[Move]| with_length(puzzle, moves, found.metric);
    match &found.outcome {
        Outcome::Solved(moves) if moves.is_empty() => "Already solved.".into(),
        Outcome::Solved(moves) => list(moves),
        Outcome::Limit { lower_bound, best, .. } => {
            let best = best.as_deref().map_or("No solution found yet.".into(), |best| {
                let (list, count) = (list(best), count(best));
                format!("Best found, {list}\nNot proved shortest: the fewest is between {lower_bound} and {count}.")
            });
            let end = if found.is_good_enough { "Good enough" } else { "Stopped early" };
            format!("{end}: it takes at least {}.\n{best}", counted(*lower_bound, found.metric))
        }
        _ => "Unsolvable.".into(),
    }
}

/// A solution after its length, with anything more that its family says of it.
pub fn with_length(puzzle: &Puzzle, moves: &[Move], metric: Metric) -> String {
    let remark = front::remark(puzzle, moves).and_then(|Remark { value, lead_in, .. }| {
        Some(format!("\n{} {}", lead_in?, value.as_str()?))
    });
    format!(
        "{}: {}{}",
        counted(moves.len() as u32, metric),
        spell(puzzle, moves),
        remark.unwrap_or_default()
    )
}

pub fn spell(puzzle: &Puzzle, moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(front::move_separator(puzzle))
}

/// The line of moves, if the text has what `solve` prints for this puzzle.
pub fn printed_moves(entry: &Entry, text: &str) -> Option<String> {
    let picture = picture::draw(entry.puzzle(), false);
    let picture = Vec::from_iter(picture.lines().map(str::trim));
    let mut lines = text.lines().map(str::trim);
    while !lines.clone().take(picture.len()).eq(picture.iter().copied()) {
        lines.next()?;
    }
    let summary = lines.skip(picture.len()).take_while(|line| !line.is_empty());
    let remarks = [
        "Stopped early:",
        "Good enough:",
        "The blank goes ",
        "Not proved shortest:",
        "Method ",
        "https://",
    ];
    let summary = summary.filter(|line| !remarks.iter().any(|remark| line.starts_with(remark)));
    let summary: Vec<&str> = summary.map(|line| line.trim_start_matches("Best found, ")).collect();
    let is_summary = |line: &&str| {
        line.contains(": ") && line.starts_with(char::is_numeric) || line.ends_with('.')
    };
    summary.first().is_some_and(is_summary).then(|| summary.join("\n"))
}
