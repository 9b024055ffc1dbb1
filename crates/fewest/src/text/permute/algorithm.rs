//! Sequences of named moves, as cubers write them: `R U2 F'`, `(A)n`, `[A: B]` and `[A, B]`.
//!
//! Where a definition has cubing.js's names for them, also `R++`, `UR3-` and `(3, 0) /`.

use crate::puzzle::permute::{Draft, Transformation};
use crate::text::error::quote;
use crate::text::tokens::glance;

const MOST_TURNS: usize = 1 << 16;
const MOST_TIMES: i32 = 9999;
const MOST_DEPTH: usize = 32;
const LONGEST_NAME: usize = 64;

const PRIMES: [char; 4] = ['\'', '’', '′', '´'];

/// Each move's name, and how many times it is made.
type Turns<'n> = Vec<(&'n str, i32)>;

/// The byte where a text goes wrong, and how.
pub(super) type Fault = (usize, String);

/// The names that a sequence may use.
pub(in crate::text) struct Notation<'n>(Vec<&'n str>);

struct Parser<'a, 'n> {
    names: &'a [&'n str],
    text: &'a str,
    rest: &'a str,
}

impl<'n> Notation<'n> {
    pub fn new(names: impl Iterator<Item = &'n str>) -> Self {
        Self(names.collect())
    }

    /// The move or group that the text begins with, and the text after it.
    pub fn first_item<'t>(&self, text: &'t str) -> Option<(Turns<'n>, &'t str)> {
        let mut parser = Parser { names: &self.0, text, rest: text };
        Some((parser.item(0).ok()?, &text[text.len() - parser.rest.len()..]))
    }

    pub(super) fn turns(&self, text: &str) -> Result<Turns<'n>, Fault> {
        let mut parser = Parser { names: &self.0, text, rest: text };
        let turns = parser.sequence(0)?;
        let stray = || parser.fault("this bracket or colon has no place here".into());
        if parser.rest.is_empty() { Ok(turns) } else { Err(stray()) }
    }
}

/// What a whole sequence does.
pub(super) fn effect(draft: &Draft, turns: &[(&str, i32)]) -> Result<Transformation, String> {
    turns.iter().try_fold(draft.identity(), |so_far, &(name, times)| {
        let undefined = || format!("it needs {name} to be defined first");
        let effect = draft.effect(name, times).ok_or_else(undefined)?;
        Ok(so_far.then(&effect))
    })
}

fn inverse<'n>(turns: &[(&'n str, i32)]) -> Turns<'n> {
    turns.iter().rev().map(|&(name, times)| (name, -times)).collect()
}

impl<'n> Parser<'_, 'n> {
    fn fault(&self, message: String) -> Fault {
        (self.text.len() - self.rest.len(), message)
    }

    fn too_long(&self) -> Fault {
        self.fault(format!("this is past the limit of {MOST_TURNS} moves, {MOST_TIMES} times or {MOST_DEPTH} brackets"))
    }

    fn take(&mut self, marks: &[char]) -> bool {
        self.rest.strip_prefix(marks).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self, bracket: char) -> Result<(), Fault> {
        self.take(&[bracket])
            .then_some(())
            .ok_or_else(|| self.fault(format!("expected `{bracket}`")))
    }

    fn sequence(&mut self, depth: usize) -> Result<Turns<'n>, Fault> {
        let mut turns = Vec::new();
        loop {
            let is_gap = |mark: char| {
                mark.is_whitespace() || ".;".contains(mark) || mark == ',' && depth == 0
            };
            self.rest = self.rest.trim_start_matches(is_gap);
            if self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|mark| mark != '\n');
            } else if self.rest.is_empty() || self.rest.starts_with([')', ']', ',', ':']) {
                return Ok(turns);
            } else {
                turns.extend(self.item(depth)?);
                (turns.len() <= MOST_TURNS).then_some(()).ok_or_else(|| self.too_long())?;
            }
        }
    }

    fn item(&mut self, depth: usize) -> Result<Turns<'n>, Fault> {
        let turns = if depth > MOST_DEPTH {
            return Err(self.too_long());
        } else if let Some(turns) = self.square_one().or_else(|| self.signed()) {
            return Ok(turns);
        } else if self.take(&['(']) {
            self.sequence(depth + 1).and_then(|turns| self.close(')').map(|()| turns))?
        } else if self.take(&['[']) {
            self.bracket(depth + 1)?
        } else {
            let names = self.names.iter().filter(|&name| self.rest.starts_with(name));
            let name = names.max_by_key(|name| name.len());
            let word = || quote(glance(self.rest).split_whitespace().next().unwrap_or_default());
            let name = name.ok_or_else(|| self.fault(format!("{} is not a move", word())))?;
            self.rest = &self.rest[name.len()..];
            vec![(*name, 1)]
        };
        self.repeat(turns)
    }

    fn find(&self, name: &str) -> Option<&'n str> {
        self.names.iter().copied().find(|&known| known == name)
    }

    /// A slice, or a turn of the top and the bottom.
    fn square_one(&mut self) -> Option<Turns<'n>> {
        if let Some(rest) = self.rest.strip_prefix('/') {
            let slash = self.find("_SLASH_")?;
            self.rest = rest;
            return Some(vec![(slash, 1)]);
        }
        let layers = [self.find("U_SQ_")?, self.find("D_SQ_")?];
        let (pair, _) = glance(self.rest).strip_prefix('(')?.split_once(')')?;
        let rest = &self.rest[pair.len() + 2..];
        let (top, bottom) = pair.split_once(',')?;
        let [top, bottom] = [top, bottom].map(|times| times.trim().parse::<i8>().ok());
        let turns = layers.into_iter().zip([top?, bottom?].map(i32::from));
        self.rest = rest;
        Some(turns.filter(|&(_, times)| times != 0).collect())
    }

    /// Megaminx's `R++` and `R--`, and the Clock's `UR3+` and `UR3-`.
    fn signed(&mut self) -> Option<Turns<'n>> {
        let letters = self.rest.bytes().take(LONGEST_NAME).take_while(u8::is_ascii_alphabetic);
        let after_name = &self.rest[letters.count()..];
        let signs = after_name.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let sign = signs.chars().next().filter(|sign| "+-".contains(*sign))?;
        let rest = signs.trim_start_matches(sign);
        let family = &self.rest[..self.rest.len() - after_name.len()];
        let count = &after_name[..after_name.len() - signs.len()];
        let (name, times) = match signs.len() - rest.len() {
            1 => (format!("{family}_PLUS_"), count.parse::<i8>().ok()?.into()),
            2 if count.is_empty() => (format!("{family}_PLUSPLUS_"), 1),
            _ => return None,
        };
        let turn = (self.find(&name)?, if sign == '+' { times } else { -times });
        self.rest = rest;
        Some(vec![turn])
    }

    fn bracket(&mut self, depth: usize) -> Result<Turns<'n>, Fault> {
        let first = self.sequence(depth)?;
        let is_commutator = self.take(&[',']);
        if !is_commutator {
            self.close(':')?;
        }
        let second = self.sequence(depth)?;
        self.close(']')?;
        let undone = [inverse(&first), if is_commutator { inverse(&second) } else { Vec::new() }];
        Ok([first, second].into_iter().chain(undone).flatten().collect())
    }

    /// Applies the count and the primes that follow.
    fn repeat(&mut self, turns: Turns<'n>) -> Result<Turns<'n>, Fault> {
        let mut is_inverse = self.take(&PRIMES);
        let rest = self.rest.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        let count = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        let count = count.filter(|&count| count <= MOST_TIMES);
        let count = count.ok_or_else(|| self.too_long())?;
        self.rest = rest;
        while self.take(&PRIMES) {
            is_inverse ^= true;
        }
        let turns = if is_inverse { inverse(&turns) } else { turns };
        match turns[..] {
            [(name, times)] if (times * count).abs() <= MOST_TIMES => {
                Ok(vec![(name, times * count)])
            }
            _ if turns.len() * count as usize <= MOST_TURNS => Ok(turns.repeat(count as usize)),
            _ => Err(self.too_long()),
        }
    }
}
