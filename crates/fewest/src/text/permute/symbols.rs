//! A position as a label for each cell, such as `3 1+2 2`, or else as a line of moves.

use std::io::Read;

use super::{Content, Written, scramble};
use crate::permute::{Definition, Draft, MAX_CELLS, Mark, Twist};
use crate::text::ReadError;
use crate::text::error::quote;
use crate::text::lines::{Line, Lines};
use crate::text::tokens::{characters, digits, words};

/// A label, with `+2` for a twist, `+?` if it is ignored, or `+1%2` if it is known modulo 2.
pub(super) fn mark(word: &str) -> Result<Mark, String> {
    let (label, twist) = word.split_once('+').unwrap_or((word, "0"));
    let twist = match twist.split_once('%') {
        _ if twist == "?" => Some(Twist::Modulo(0, 1)),
        Some((twist, modulus)) => twist
            .parse()
            .ok()
            .zip(modulus.parse().ok())
            .map(|(twist, modulus)| Twist::Modulo(twist, modulus)),
        None => twist.parse().ok().map(Twist::Known),
    };
    let is_label = (1..=32).contains(&label.len()) && !label.contains(char::is_control);
    let label = digits(label).filter(|_| label.contains('.')).unwrap_or(label).to_owned();
    twist
        .filter(|_| is_label)
        .map(|twist| Mark { label, twist })
        .ok_or_else(|| format!("{} is not a piece", quote(word)))
}

pub(super) fn says_nothing(line: &Line, draft: &Draft) -> bool {
    let mut words = words(line.code());
    words.next().is_none_or(|word| {
        word.starts_with("//") || word == "0" && !draft.has_label("0") && words.next().is_none()
    })
}

/// The pieces on a line. Labels of one character need no spaces if they are a whole position.
fn pieces<'a>(line: &'a Line, draft: &Draft) -> Vec<&'a str> {
    match words(line.code()).take(MAX_CELLS + 1).collect::<Vec<_>>()[..] {
        [word]
            if word.chars().count() == draft.cells()
                && !draft.has_label(word)
                && !word.contains('+') =>
        {
            characters(word).collect()
        }
        ref words => words.to_vec(),
    }
}

pub(super) fn read_position<R: Read>(
    lines: &mut Lines<R>,
    definition: &Definition,
) -> Option<Result<Written, ReadError>> {
    let draft = definition.draft();
    let is_piece = |word: &&str| mark(word).is_ok_and(|mark| draft.has_label(&mark.label));
    let title =
        lines.peek(0)?.code().trim_end().strip_suffix(':').map(|name| name.trim().to_owned());
    if title.is_some() {
        lines.pop();
        lines.skip_while(|line| says_nothing(line, draft));
    }
    let first = lines.pop()?;
    let mut count = pieces(&first, draft).len();
    let known = pieces(&first, draft).into_iter().filter(is_piece).count();
    if known < count {
        match scramble(definition, std::slice::from_ref(&first)) {
            Ok(position) => {
                return Some(Ok(Written {
                    first,
                    name: title,
                    content: Content::Scrambled(position),
                }));
            }
            Err(error) if known == 0 && count != draft.cells() => return Some(Err(error)),
            Err(_) => {}
        }
    }
    let mut block = vec![first];
    // A short position must not borrow from a whole one.
    let more = |line: &Line| {
        Some(pieces(line, draft).len())
            .filter(|&more| more < draft.cells() && !says_nothing(line, draft))
    };
    while let Some(more) = (count < draft.cells()).then(|| lines.peek(0).and_then(more)).flatten() {
        count += more;
        block.extend(lines.pop());
    }
    Some(sets(&block, draft).map(|content| Written {
        first: block.swap_remove(0),
        name: title,
        content,
    }))
}

fn sets(block: &[Line], draft: &Draft) -> Result<Content, ReadError> {
    let words: Vec<(&Line, &str)> = block
        .iter()
        .flat_map(|line| pieces(line, draft).into_iter().map(move |word| (line, word)))
        .collect();
    if words.len() != draft.cells() {
        let more = if words.len() > MAX_CELLS { " or more" } else { "" };
        return Err(block[0].fault(format!(
            "this position has {} pieces{more}, but the puzzle has {} cells",
            words.len(),
            draft.cells()
        )));
    }
    let set = |words: &[(&Line, &str)]| {
        let marks = words
            .iter()
            .map(|(line, word)| mark(word).map_err(|message| line.error(word, message)));
        Ok(Some((words[0].0.clone(), marks.collect::<Result<_, _>>()?)))
    };
    draft
        .sets()
        .iter()
        .map(|own| set(&words[own.cells.clone()]))
        .collect::<Result<_, _>>()
        .map(Content::Sets)
}
