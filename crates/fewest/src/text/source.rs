//! A TOML or JSON document, with each fault traced to its place.

use serde::de::DeserializeOwned;

use super::error::quote;
use super::lines::Line;
use super::{ReadError, Result};

/// The lines that a document was parsed from, in which to find its values again for messages.
/// There is at least one.
pub(crate) struct Source<'a>(pub &'a [Line]);

impl<'a> Source<'a> {
    pub fn bytes(&self) -> usize {
        joined_length(self.0.iter())
    }

    /// The lines joined as they were parsed.
    fn text(&self, most_bytes: usize) -> Result<String> {
        if self.bytes() > most_bytes {
            return Err(self.0[0]
                .fault(format!("this document is past the limit of {} KiB", most_bytes >> 10)));
        }
        Ok(self.0.iter().flat_map(|line| [&line.text, "\n"]).collect())
    }

    /// A fault at a byte of the joined text.
    fn error_at(&self, mut offset: usize, message: &str) -> ReadError {
        let mut lines = self.0.iter();
        let line = lines.find(|line| {
            offset.checked_sub(line.text.len() + 1).map(|rest| offset = rest).is_none()
        });
        let message: String = message.chars().take(300).collect();
        let line = line.unwrap_or(&self.0[self.0.len() - 1]);
        ReadError::at(line.number, &line.text, offset, message)
    }

    /// The line with a key, and the text from the key on.
    pub fn key(&self, key: &str) -> (usize, &'a str) {
        let is_key = |rest: &&str| {
            rest[key.len()..]
                .trim_start_matches(['"', '\'', ' ', '\t'])
                .starts_with(['=', ':', ']'])
        };
        let found = self.0.iter().enumerate().find_map(|(at, Line { text, .. })| {
            Some((at, text.match_indices(key).map(|(from, _)| &text[from..]).find(is_key)?))
        });
        found.unwrap_or((0, &self.0[0].text))
    }

    pub fn fault(&self, key: &str, message: String) -> ReadError {
        let (at, rest) = self.key(key);
        self.0[at].error(rest, message)
    }

    /// Looks for a part in the rest of a line, and then in the later lines. Gives its line, and the text from
    /// the part on.
    pub fn find_from(&self, (at, rest): (usize, &'a str), part: &str) -> Option<(usize, &'a str)> {
        let later = self.0.iter().map(|line| &line.text[..]).enumerate().skip(at + 1);
        let mut texts = [(at, rest)].into_iter().chain(later);
        texts.find_map(|(at, text)| Some((at, &text[text.find(part)?..])))
    }

    /// A fault within the value of a key. Each part of `path` is looked for after the one before it.
    pub fn fault_within<'p>(
        &self,
        key: &str,
        path: impl IntoIterator<Item = &'p str>,
        message: String,
    ) -> ReadError {
        let ((mut at, mut rest), mut passed) = (self.key(key), 0);
        for part in path {
            let Some(found) = self.find_from((at, &rest[passed..]), part) else { break };
            ((at, rest), passed) = (found, part.len());
        }
        self.0[at].error(rest, message)
    }

    pub fn toml<T: DeserializeOwned>(&self, most_bytes: usize) -> Result<T> {
        toml::from_str(&self.text(most_bytes)?).map_err(|error| {
            self.error_at(error.span().map_or(0, |span| span.start), error.message())
        })
    }

    pub fn json<T: DeserializeOwned>(&self, most_bytes: usize) -> Result<T> {
        serde_json::from_str(self.text(most_bytes)?.trim_end()).map_err(|error| {
            let before = joined_length(self.0.iter().take(error.line().saturating_sub(1)));
            self.error_at(before + error.column().saturating_sub(1), &cause(&error))
        })
    }

    pub fn require_format(&self, stated: Option<u32>, known: u32) -> Result<()> {
        let Some(stated) = stated.filter(|&stated| stated != known) else { return Ok(()) };
        let message = format!("this is format {stated}, but this release reads format {known}");
        Err(self.fault("format", message))
    }

    /// The choice that a key names, in any case.
    pub fn choose<T: Copy>(
        &self,
        key: &str,
        value: Option<&str>,
        choices: &[(&str, T)],
    ) -> Result<Option<T>> {
        let choose = |value: &str| {
            let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value.trim()));
            chosen.map(|&(_, choice)| choice).ok_or_else(|| {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                let names = names.join(", ");
                let message = format!("`{key}` is {}, but must be one of: {names}", quote(value));
                // A key of a table may stand in the text many times.
                match self.key(key).1.contains(value) {
                    true => self.fault(key, message),
                    false => self.fault_within(key, [value], message),
                }
            })
        };
        value.map(choose).transpose()
    }
}

fn joined_length<'a>(lines: impl Iterator<Item = &'a Line>) -> usize {
    lines.map(|line| line.text.len() + 1).sum()
}

/// The JSON parser's message, without its own idea of the place.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    cause.chars().take(300).collect()
}

/// The choices that a key has, each with its name.
pub(crate) fn named<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<(&'static str, T)> {
    all.iter().map(|&value| (name(value), value)).collect()
}
