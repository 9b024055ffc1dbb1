//! What is printed of a search's result, and the way back from that to its moves.

use std::fmt::Write;

use fewest::front::{self, Remark};
use fewest::text::Entry;
use fewest::{Move, Outcome, Puzzle};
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
    /// `all` is every shortest solution, if they were asked for.
    pub fn answer(
        &self,
        entry: &Entry,
        origin: &str,
        found: &Found,
        all: Option<&[Vec<Move>]>,
        limit: Limit,
    ) -> Answer {
        let puzzle = entry.puzzle();
        let mut answer = Answer::noting(entry, origin, &Notes::of(entry).on_outcome(found));
        answer.status =
            if found.is_good_enough { Status::Success } else { Status::of(&found.outcome) };
        if self.json {
            answer.record(&record::solution(puzzle, entry.name(), found, all));
        } else {
            answer.text = self.describe(entry, found);
            if let Some(all) = all {
                let lines: String = all.iter().map(|moves| spell(puzzle, moves) + "\n").collect();
                let _ = writeln!(answer.text, "Shortest solutions: {}\n{lines}", all.len());
            }
        }
        if answer.status == Status::Limit {
            answer.reached(entry, origin, limit);
        }
        answer
    }

    fn describe(&self, entry: &Entry, found: &Found) -> String {
        let mut text = entry.name().map_or(String::new(), |name| printable(name) + "\n");
        text += &picture::draw(entry.puzzle(), self.colour);
        let cost = found.cost.map(|Cost { method, expanded, generated, seconds, peak_bytes }| {
            let (expanded, generated, peak) = (HumanCount(expanded), HumanCount(generated), HumanBytes(peak_bytes as u64));
            format!("Method {method}: {expanded} states expanded, {generated} generated, {seconds:.3} s, {peak}.\n")
        });
        let _ = writeln!(text, "{}\n{}", summary(entry.puzzle(), found), cost.unwrap_or_default());
        let (mut position, moves) = (entry.puzzle().clone(), found.outcome.best());
        for (number, played) in (1..).zip(moves.filter(|_| self.show).into_iter().flatten()) {
            if position.play(played).is_ok() {
                let _ =
                    writeln!(text, "{number}. {played}\n{}", picture::draw(&position, self.colour));
            }
        }
        text
    }
}

fn summary(puzzle: &Puzzle, found: &Found) -> String {
    let count = |moves: &[Move]| counted(moves.len() as u32, found.metric);
    let list = |moves: &[Move]| {
        let remark = front::remark(puzzle, moves).and_then(|Remark { value, lead_in, .. }| {
            Some(format!("\n{} {}", lead_in?, value.as_str()?))
        });
        format!("{}: {}{}", count(moves), spell(puzzle, moves), remark.unwrap_or_default())
    };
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

fn spell(puzzle: &Puzzle, moves: &[Move]) -> String {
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
    let remarks =
        ["Stopped early:", "Good enough:", "The blank goes ", "Not proved shortest:", "Method "];
    let summary = summary.filter(|line| !remarks.iter().any(|remark| line.starts_with(remark)));
    let summary: Vec<&str> = summary.map(|line| line.trim_start_matches("Best found, ")).collect();
    let is_summary = |line: &&str| {
        line.contains(": ") && line.starts_with(char::is_numeric) || line.ends_with('.')
    };
    summary.first().is_some_and(is_summary).then(|| summary.join("\n"))
}
