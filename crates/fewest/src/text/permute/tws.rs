//! The definitions and positions of twsearch and ksolve: blocks of numbers, each closed by `End`.

use std::io::Read;

use super::{Content, MAX_BYTES, Notation, Written, add_move, derived_move, scramble, spend};
use crate::permute::{Definition, Draft, Mark, Shuffle, Twist};
use crate::text::ReadError;
use crate::text::error::quote;
use crate::text::lines::{Line, Lines};
use crate::text::tokens::{number, words};

/// The blocks that give a position as numbers, and the number of the first piece in each.
const STATES: [(&str, usize); 4] =
    [("solved", 1), ("scramble", 1), ("startstate", 0), ("scramblestate", 0)];

const UNSUPPORTED: [&str; 3] = ["block", "ignore", "illegal"];

/// A line's first word in small letters, and the rest.
fn keyword(line: &Line) -> (String, &str) {
    let (word, rest) =
        line.code().trim().split_once(char::is_whitespace).unwrap_or((line.code().trim(), ""));
    (word.to_ascii_lowercase(), rest.trim())
}

fn first_piece(keyword: &str) -> Option<usize> {
    STATES.iter().find(|(name, _)| *name == keyword).map(|&(_, first)| first)
}

fn is_end(line: &Line) -> bool {
    line.code().trim().eq_ignore_ascii_case("end")
}

pub(super) fn has_sets(lines: &[Line]) -> bool {
    lines.iter().any(|line| keyword(line).0 == "set" && !line.code().contains('='))
}

fn names_set(lines: &[Line], name: &Line) -> bool {
    lines
        .iter()
        .map(keyword)
        .any(|(keyword, rest)| keyword == "set" && rest.starts_with(name.code().trim()))
}

pub(super) fn begins_position(line: &Line) -> bool {
    let (keyword, _) = keyword(line);
    first_piece(&keyword).is_some() || matches!(&keyword[..], "scramblealg" | "randomscramble")
}

/// One set's part of a block: a number for each cell, and perhaps a twist for each.
struct Part<'a> {
    set: usize,
    line: &'a Line,
    words: Vec<(&'a Line, &'a str)>,
}

fn parts<'a>(draft: &Draft, body: &'a [Line]) -> Result<Vec<Part<'a>>, ReadError> {
    let mut parts: Vec<Part> = Vec::new();
    for line in body.iter().filter(|line| words(line.code()).next().is_some()) {
        let name = line.code().split_whitespace().collect::<Vec<_>>().join(" ");
        let is_numbers =
            name.starts_with(|mark: char| mark.is_ascii_digit() || "?-".contains(mark));
        match (draft.sets().iter().position(|set| set.name == name), parts.last_mut()) {
            (None, Some(part)) if is_numbers => {
                part.words.extend(words(line.code()).map(|word| (line, word)))
            }
            (None, _) => {
                return Err(line.fault(format!(
                    "expected the name of a set or `End`, but found {}",
                    quote(&name)
                )));
            }
            (Some(set), _) => {
                if parts.iter().any(|part| part.set == set) {
                    return Err(line.fault(format!("the set {name} is given twice")));
                }
                parts.push(Part { set, line, words: Vec::new() });
            }
        }
    }
    for Part { set, line, words } in &parts {
        let (name, cells) = (&draft.sets()[*set].name, draft.sets()[*set].cells.len());
        if ![cells, 2 * cells].contains(&words.len()) {
            let count = words.len();
            return Err(line.fault(format!("the set {name} has {count} numbers here, but needs {cells}, and {cells} more for twists")));
        }
    }
    Ok(parts)
}

/// A whole number, less `first`.
fn offset(&(line, word): &(&Line, &str), first: usize) -> Result<usize, ReadError> {
    let offset = number(word)
        .filter(|&number| number < 1 << 20)
        .and_then(|number| number.checked_sub(first));
    offset.ok_or_else(|| {
        line.error(word, format!("expected a whole number from {first}, but found {}", quote(word)))
    })
}

impl Part<'_> {
    fn marks(&self, draft: &Draft, first: usize) -> Result<Vec<Mark>, ReadError> {
        let (pieces, twists) = self.words.split_at(draft.sets()[self.set].cells.len());
        let mark = |(cell, piece)| {
            let twist = match twists.get(cell) {
                None => Twist::Unsaid,
                Some((_, "?")) => Twist::Modulo(0, 1),
                Some(twist) => Twist::Known(offset(twist, 0)?.try_into().unwrap_or(u8::MAX)),
            };
            Ok(Mark { label: (offset(piece, first)? + draft.first_label).to_string(), twist })
        };
        pieces.iter().enumerate().map(mark).collect()
    }

    /// A `Move` counts from 1, and lists twists by where each piece comes from.
    fn arrange(
        &self,
        draft: &Draft,
        shuffle: &mut Shuffle,
        is_move: bool,
    ) -> Result<(), ReadError> {
        let (sources, twists) = self.words.split_at(draft.sets()[self.set].cells.len());
        let sources = sources
            .iter()
            .map(|word| offset(word, is_move.into()))
            .collect::<Result<Vec<_>, _>>()?;
        let twist = |(cell, &source): (usize, &usize)| {
            twists.get(if is_move { source } else { cell }).map_or(Ok(0), |word| offset(word, 0))
        };
        let twists = sources.iter().enumerate().map(twist).collect::<Result<Vec<_>, _>>()?;
        draft
            .arrange(shuffle, self.set, &sources, &twists)
            .map_err(|message| self.line.fault(message))
    }
}

fn unended(line: &Line) -> ReadError {
    line.fault("this block has no `End`")
}

fn unsupported(line: &Line) -> ReadError {
    let word = line.code().split_whitespace().next().unwrap_or_default();
    line.fault(format!(
        "{} is not supported here, and passing over it could give a wrong answer",
        quote(word)
    ))
}

pub(super) fn read_definition(mut lines: &[Line]) -> Result<Draft, ReadError> {
    // A file that needs these cannot be mended, so they are named before any lesser fault.
    let first_use = |word: &&str| lines.iter().find(|line| keyword(line).0 == *word);
    if let Some(line) =
        UNSUPPORTED.iter().filter_map(first_use).find(|line| !names_set(lines, line))
    {
        return Err(unsupported(line));
    }
    let (mut draft, mut spent) = (Draft::new(1), 0);
    while let Some((line, later)) = lines.split_first() {
        lines = later;
        let (keyword, rest) = keyword(line);
        let mut body = || {
            let end = later.iter().position(is_end).ok_or_else(|| unended(line))?;
            lines = &later[end + 1..];
            parts(&draft, &later[..end])
        };
        match (&keyword[..], first_piece(&keyword)) {
            ("", _) => {}
            ("name", _) => draft.name = Some(rest.into()),
            ("set", _) => add_set(&mut draft, rest).map_err(|message| line.fault(message))?,
            ("solved" | "startstate", Some(first)) => {
                for part in body()? {
                    let marks = part.marks(&draft, first)?;
                    draft
                        .set_solved(part.set, &marks)
                        .map_err(|message| part.line.fault(message))?;
                }
            }
            ("move" | "movetransformation", _) => {
                let mut shuffle = draft.identity();
                body()?
                    .iter()
                    .try_for_each(|part| part.arrange(&draft, &mut shuffle, keyword == "move"))?;
                add_move(&mut draft, rest, shuffle).map_err(|message| line.fault(message))?;
            }
            ("movealias" | "movesequence", _) => {
                let (name, moves) = rest
                    .split_once(char::is_whitespace)
                    .ok_or_else(|| line.fault("expected a name and moves"))?;
                let turns = Notation::new(draft.names()).turns(moves);
                let turns =
                    turns.map_err(|(offset, message)| line.error(&moves[offset..], message))?;
                let named =
                    spend(&mut spent, &turns).and_then(|()| derived_move(&draft, name, &turns));
                named
                    .and_then(|named| draft.add_move(named))
                    .map_err(|message| line.fault(message))?;
            }
            _ => return Err(unsupported(line)),
        }
    }
    Ok(draft)
}

fn add_set(draft: &mut Draft, text: &str) -> Result<(), String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let set = words.split_last_chunk().filter(|(name, _)| !name.is_empty());
    let set = set.and_then(|(name, [cells, twists])| {
        Some((name.join(" "), number(cells)?, number(twists)?))
    });
    let (name, cells, twists) = set.ok_or("expected `Set NAME COUNT TWISTS`")?;
    draft.add_set(&name, cells, twists)
}

pub(super) fn read_position<R: Read>(
    lines: &mut Lines<R>,
    definition: &Definition,
) -> Option<Result<Written, ReadError>> {
    let (first, mut body, mut bytes) = (lines.pop()?, Vec::new(), 0);
    lines.skip_while(|line| {
        let is_body = !is_end(line) && !begins_position(line);
        bytes += line.text.len() + size_of::<Line>();
        body.extend((is_body && bytes <= MAX_BYTES).then(|| line.clone()));
        is_body
    });
    if !lines.peek(0).is_some_and(is_end) {
        return Some(Err(unended(&first)));
    }
    lines.pop();
    let (keyword, name) = keyword(&first);
    let content = match first_piece(&keyword) {
        _ if bytes > MAX_BYTES => Err(first.fault("this block is past the limit of 4 MiB")),
        Some(first) => sets(definition.draft(), &body, first),
        None if keyword == "scramblealg" => scramble(definition, &body).map(Content::Scrambled),
        None => Err(unsupported(&first)),
    };
    let name = Some(name.to_owned()).filter(|name| !name.is_empty());
    Some(content.map(|content| Written { first, name, content }))
}

fn sets(draft: &Draft, body: &[Line], first: usize) -> Result<Content, ReadError> {
    let mut sets = vec![None; draft.sets().len()];
    for part in parts(draft, body)? {
        sets[part.set] = Some((part.line.clone(), part.marks(draft, first)?));
    }
    Ok(Content::Sets(sets))
}
