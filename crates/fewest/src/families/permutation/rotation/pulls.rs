//! The moves of a case as people and judges write them: letters in any case, which need no spaces,
//! and perhaps the symbol that they bring to the centre.

use super::symbols::{Pull, Symbols};
use crate::IllegalMove;
use crate::families::permutation::model::{Position, Turn};
use crate::text::fillers::{after_filler, after_whole_number};
use crate::text::tokens::{Read, split_digits};

pub(crate) fn read(text: &str) -> Read<'_, Turn> {
    let letter = text.bytes().next().filter(u8::is_ascii)?.to_ascii_uppercase();
    let (digits, rest) = split_digits(&text[1..]);
    let pull = Pull::new(letter, if digits.is_empty() { 1 } else { digits.parse().ok()? })?;
    after_filler(text).is_none().then_some((pull.turn(), after_whole_number(text, rest)?))
}

pub(crate) fn are_pulls(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|mark| ('A'..='H').contains(&mark))
}

pub(crate) fn is_symbol(text: &str) -> bool {
    ["1", "2", "3"].contains(&text)
}

/// Refuses a symbol other than the one that fills the centre.
pub(crate) fn check_symbol(position: &Position, stated: &str) -> Result<(), IllegalMove> {
    match Symbols::of(position).and_then(|symbols| symbols.centre()) {
        Some(centre) if centre.to_string() != stated => {
            Err(IllegalMove(format!("the symbol in the centre is {centre}, not {stated}")))
        }
        _ => Ok(()),
    }
}
