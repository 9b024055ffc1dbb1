//! The player's steps as people write them: LURD, also with counts, or in words.
//!
//! A step into a box pushes it, so a letter's case says nothing more, and is ignored.

use crate::IllegalMove;
use crate::families::sokoban::model::{Walk, Warehouse};
use crate::puzzle::geometry::Direction;
use crate::text::Stop;
use crate::text::fillers::after_whole_number;
use crate::text::notation::{Cursor, Notation};
use crate::text::playing::Playing;
use crate::text::tokens::{Read, split_digits, strip_word};

/// These may come before a direction, and add nothing to it.
const VERBS: [&str; 7] = ["push", "walk", "go", "the", "box", "crate", "player"];

const MOST_BRACKETS: usize = 8;

pub(super) struct Lurd;

pub(super) enum Steps {
    /// So many in one direction.
    Straight(Direction, usize),
    /// A word of letters, in which a count repeats the letter or the bracket after it. Its text is
    /// expanded only as it is played.
    Letters,
}

fn count(digits: &str) -> usize {
    if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) }
}

/// A direction in a word, with any count before or after it: `left`, `push left 2`, `2 left`, `left x2`.
fn read_word(mut text: &str) -> Read<'_, Steps> {
    for _ in VERBS {
        text =
            VERBS.iter().find_map(|verb| strip_word(text, verb)?.strip_prefix(' ')).unwrap_or(text);
    }
    let (before, rest) = split_digits(text);
    let rest = if before.is_empty() {
        rest
    } else {
        rest.trim_start_matches(['x', '×']).trim_start_matches(' ')
    };
    let (way, rest) =
        Direction::ALL.iter().find_map(|&way| Some((way, strip_word(rest, way.word())?)))?;
    let (after, after_count) =
        split_digits(rest.strip_prefix(' ').unwrap_or(rest).trim_start_matches(['x', '×', ',']));
    let is_numbering = [". ", ") ", ":"].iter().any(|mark| after_count.starts_with(mark));
    match before.is_empty()
        && !after.is_empty()
        && !is_numbering
        && !after_count.starts_with(char::is_alphabetic)
    {
        true => Some((Steps::Straight(way, count(after)), after_whole_number(text, after_count)?)),
        false => Some((Steps::Straight(way, count(before)), rest)),
    }
}

/// A word of letters. One letter may have its count after it, as in `R3`.
fn read_letters(text: &str) -> Read<'_, Steps> {
    let (mut depth, mut last) = (0, ' ');
    let end = text.find(|sign: char| {
        let is_part = match sign {
            '(' if last.is_ascii_digit() && depth < MOST_BRACKETS => {
                depth += 1;
                true
            }
            ')' if depth > 0 && !last.is_ascii_digit() && last != '(' => {
                depth -= 1;
                true
            }
            _ => sign.is_ascii_digit() || Direction::of_letter(sign).is_some(),
        };
        last = sign;
        !is_part
    });
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    if word.is_empty() || depth > 0 || rest.starts_with(char::is_alphanumeric) {
        return None;
    } else if !word.ends_with(|sign: char| sign.is_ascii_digit()) {
        return Some((Steps::Letters, rest));
    }
    let (way, (digits, more)) =
        (Direction::of_letter(word.chars().next()?)?, split_digits(&word[1..]));
    Some((Steps::Straight(way, count(digits)), after_whole_number(text, rest)?))
        .filter(|_| more.is_empty())
}

fn step(way: Direction, times: usize, playing: &mut Playing<Warehouse>) -> Result<(), Stop> {
    if times == 0 {
        return playing
            .make(Err::<Option<_>, _>(IllegalMove("the player goes no distance".into())));
    }
    (0..times).try_for_each(|_| {
        let position = &playing.player.position;
        let walk = Walk::of_step(way, position.has_box(position.player().step(way)));
        playing.make(Ok([walk]))
    })
}

/// Plays a word up to the bracket that closes it, and gives the text after that.
fn play_letters<'t>(mut word: &'t str, playing: &mut Playing<Warehouse>) -> Result<&'t str, Stop> {
    loop {
        let (digits, rest) = split_digits(word);
        let Some(sign) = rest.chars().next() else { return Ok(rest) };
        word = &rest[1..];
        match (sign, Direction::of_letter(sign), count(digits)) {
            (_, Some(way), times) => step(way, times, playing)?,
            ('(', _, 0) => step(Direction::Up, 0, playing)?,
            ('(', _, times) => {
                word = (0..times).try_fold(word, |_, _| play_letters(&rest[1..], playing))?
            }
            _ => return Ok(word),
        }
    }
}

impl Notation<Warehouse> for Lurd {
    type Written = Steps;

    const HAS_DIRECTIONS: bool = true;

    fn read<'t>(&self, cursor: &mut Cursor<'t>) -> Read<'t, Steps> {
        read_letters(cursor.rest).or_else(|| read_word(cursor.rest))
    }

    fn play(
        &mut self,
        steps: Steps,
        spelled: &str,
        playing: &mut Playing<Warehouse>,
    ) -> Result<(), Stop> {
        match steps {
            Steps::Straight(way, times) => step(way, times, playing),
            Steps::Letters => play_letters(spelled, playing).map(drop),
        }
    }
}
