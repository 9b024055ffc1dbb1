//! Finds the final answer in free text.
//!
//! Only spelling decides what the answer is. Whether its moves are legal, or any good, never does.

mod marks;
mod pictures;
mod prose;

use std::cell::Cell;

use serde_json::{Deserializer, Value};

use super::move_lists::unlisted;
use super::notation::{MOST_MOVES, says_no_moves, scan};
use super::tokens::plain_characters;
use super::{Entry, Options};
use crate::{Metric, Puzzle};
use marks::{Kind, Mark, marks, without_thoughts};
use pictures::without_pictures;
use prose::{
    Item, claims_unsolvable, is_count, is_number, is_remark, is_turn_of_thought, list_item,
    unmarked, without_count,
};

pub(crate) enum Answer {
    /// For [`read_moves`](super::read_moves).
    Moves(String),
    Unsolvable,
}

pub(crate) fn final_answer(puzzle: &Puzzle, reply: &str) -> Option<Answer> {
    let mut text = without_thoughts(&plain_characters(reply));
    if let Puzzle::Slide(board) = puzzle {
        text = without_pictures(&text, board);
    }
    let reader = Extractor { puzzle, moves_seen: Cell::new(0) };
    let (mut mentioned, mut number) = (None, None);
    for mark in marks(&text) {
        match mark.kind {
            // It may be a tile, but is likelier to be the length of an answer that came before.
            _ if is_number(mark.body.trim()) => number = number.or_else(|| reader.marked(&mark)),
            Kind::Mention => mentioned = mentioned.or_else(|| reader.marked(&mark)),
            Kind::Enclosure | Kind::FirmLabel => return reader.marked(&mark).or(mentioned),
            Kind::Fence | Kind::Label => match reader.marked(&mark) {
                Some(answer) => return mentioned.or(Some(answer)),
                None => continue,
            },
        }
    }
    mentioned.or(number).or_else(|| reader.ending(&text))
}

struct Extractor<'a> {
    puzzle: &'a Puzzle,
    /// A few bytes can spell thousands of turns, so the work is bounded by this too.
    moves_seen: Cell<usize>,
}

/// A line less its remarks.
struct Reading {
    text: String,
    /// How many it begins with.
    moves: usize,
    is_whole: bool,
    /// Whether prose ran on from the moves, in the same sentence.
    runs_on: bool,
}

impl Extractor<'_> {
    /// The count of moves that a text begins with, and the length of that beginning.
    fn scan(&self, text: &str) -> (usize, usize) {
        if self.moves_seen.get() > 4 * MOST_MOVES {
            return (1, text.len());
        }
        let (moves, rest) = scan(self.puzzle, text, Metric::Steps);
        self.moves_seen.update(|seen| seen + moves.len());
        (moves.len(), text.len() - rest.len())
    }

    fn marked(&self, &Mark { kind, body, is_key }: &Mark) -> Option<Answer> {
        let is_firm = matches!(kind, Kind::Enclosure | Kind::FirmLabel);
        let mut json = Deserializer::from_str(body.trim_start_matches([' ', '*'])).into_iter();
        let body = match json.next() {
            Some(Ok(Value::String(text))) if is_key => text,
            Some(Ok(list @ (Value::Array(_) | Value::Object(_)))) if self.lists_moves(&list) => {
                return Some(Answer::Moves(list.to_string()));
            }
            _ => body.to_owned(),
        };
        let lines = body.lines().map(unmarked);
        let lines = Vec::from_iter(lines.skip_while(|line| is_blank(line)));
        let head = lines.first()?.trim();
        let first = self.read(head);
        let is_lone = is_number(head) && !lines.get(1).is_some_and(|next| is_number(next));
        let is_doubtful = list_item(head).is_none()
            && first.moves == 1
            && (first.runs_on || !first.is_whole || is_lone);
        let has_moves = first.moves > 0 && !is_count(head);
        if (is_doubtful || !has_moves) && claims_unsolvable(head.split(". ").next()?) {
            return Some(Answer::Unsolvable);
        } else if is_firm && says_no_moves(head) {
            return Some(Answer::Moves(String::new()));
        } else if !has_moves || !is_firm && is_doubtful {
            return None;
        }
        let answer: Vec<String> = match (kind, list_item(head)) {
            (Kind::Fence, _) if self.is_picture(&body) => return None,
            (Kind::Enclosure | Kind::Fence, _) => {
                lines.iter().map(|line| self.read(line).text).collect()
            }
            (_, Some((item, _))) => self.list(&lines, item),
            _ => {
                let more = lines[1..].iter().map(|line| self.read(line));
                let more = more.take_while(|line| line.is_plain());
                [first].into_iter().chain(more).map(|line| line.text).collect()
            }
        };
        Some(Answer::Moves(answer.join("\n")))
    }

    fn lists_moves(&self, list: &Value) -> bool {
        self.scan(&unlisted(list.to_string())).0 > 0
    }

    /// Blank lines may part the items, and indented ones remark on them.
    fn list(&self, lines: &[String], item: Item) -> Vec<String> {
        let is_item = |line: &&String| list_item(line).is_some_and(|(own, _)| own == item);
        let within = lines
            .iter()
            .take_while(|line| is_item(line) || is_blank(line) || line.starts_with("  "));
        within.filter(is_item).map(|line| self.read(line).text).collect()
    }

    /// With no mark, the answer is the lines of bare moves that end the text, or its last sentence.
    fn ending(&self, text: &str) -> Option<Answer> {
        let text = text.trim();
        if let Ok(list @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
            return self.lists_moves(&list).then(|| Answer::Moves(text.into()));
        }
        let lines = text.lines().rev().map(unmarked);
        let last = lines.clone().next()?;
        if claims_unsolvable(last.rsplit(". ").next()?) {
            return Some(Answer::Unsolvable);
        }
        let bare = lines.map(|line| self.read(&line)).take_while(Reading::is_plain);
        let mut bare = Vec::from_iter(bare.map(|line| line.text));
        bare.reverse();
        let answer = bare.join("\n");
        let is_answer = !bare.is_empty() && !self.is_picture(&answer) || says_no_moves(text);
        is_answer.then_some(Answer::Moves(answer))
    }

    /// The letters of a cube's net may pass for moves.
    fn is_picture(&self, text: &str) -> bool {
        let Puzzle::Permute(position) = self.puzzle else { return false };
        let options =
            Options { definition: Some(position.definition().clone()), ..Options::default() };
        text.trim().lines().take(2).count() == 2 && Entry::parse(text, options).is_ok()
    }

    /// Whether a remark goes on to other moves, as a hedge or a second thought does. It then stays,
    /// and makes the answer illegal.
    fn has_more_moves(&self, remark: &str) -> bool {
        let is_move = |word: &str| matches!(self.scan(word), (1.., end) if end == word.len());
        remark.split_whitespace().skip_while(|word| !is_turn_of_thought(word)).skip(1).any(is_move)
    }

    fn read(&self, line: &str) -> Reading {
        let item = list_item(line);
        let mut text =
            self.without_asides(without_count(item.map_or(line, |(_, text)| text).trim()));
        let (moves, end) = self.scan(&text);
        if end == text.len() || moves == 0 {
            return Reading { is_whole: end == text.len(), text, moves, runs_on: false };
        }
        // The first letters of a word may have passed for moves.
        let word = text[..end].trim_end_matches(char::is_alphabetic).len();
        let stops = [". ", "! ", " - ", "—"].map(|stop| text[..end].rfind(stop));
        let is_prose = |&stop: &usize| text[stop..].split_whitespace().take(4).any(is_remark);
        let stop = stops.into_iter().flatten().max().filter(is_prose);
        let cut = stop.or(Some(word).filter(|&word| is_remark(&text[word..])));
        let cut = cut.filter(|&cut| item.is_some() || !self.has_more_moves(&text[cut..]));
        let runs_on = stop.is_none() && text[word..].starts_with(char::is_alphabetic);
        text.truncate(cut.unwrap_or(text.len()));
        let moves = if cut.is_some() || word < end {
            self.scan(&text[..cut.unwrap_or(word)]).0
        } else {
            moves
        };
        Reading { text, moves, is_whole: cut.is_some(), runs_on }
    }

    /// Takes out what stands in round brackets, unless that is moves.
    fn without_asides(&self, line: &str) -> String {
        let keep = |part: &str| match part.strip_suffix(')').and_then(|part| part.rsplit_once('('))
        {
            Some((before, aside))
                if is_count(aside)
                    || self.scan(aside).1 < aside.len() && !self.has_more_moves(aside) =>
            {
                format!("{before} ")
            }
            _ => part.to_owned(),
        };
        line.split_inclusive(')').map(keep).collect::<String>().trim_end().into()
    }
}

impl Reading {
    fn is_plain(&self) -> bool {
        self.moves > 0 && self.is_whole && !self.runs_on && !is_count(&self.text)
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}
