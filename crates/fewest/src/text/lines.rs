//! Numbered lines, with a look ahead that waits for no more input than it is asked for.

use std::collections::VecDeque;
use std::io::Read;

use super::ReadError;
use super::decode::Decode;
use super::kind::Kind;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// The bytes at the start that belonged to an earlier puzzle.
    used: usize,
    comment: usize,
}

impl Line {
    pub fn new(number: usize, text: String) -> Self {
        let comment = memchr::memchr(b'#', text.as_bytes()).unwrap_or(text.len());
        Self { number, text, used: 0, comment }
    }

    /// The text that no earlier puzzle has used.
    pub fn rest(&self) -> &str {
        &self.text[self.used..]
    }

    /// The same, before any comment.
    pub fn code(&self) -> &str {
        &self.text[self.used..self.comment.max(self.used)]
    }

    /// A fault in `part`, which is a slice of this line's text.
    pub fn error(&self, part: &str, message: impl Into<String>) -> ReadError {
        ReadError::at(self, self.offset(part), message)
    }

    /// A fault in the line as a whole.
    pub fn fault(&self, message: impl Into<String>) -> ReadError {
        self.error(self.rest().trim_start(), message)
    }

    pub fn offset(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if offset <= self.text.len() { offset } else { 0 }
    }
}

/// The most bytes that a look ahead holds. Lines past them seem not to exist yet.
const MOST_AHEAD: usize = 4 << 20;

pub(super) struct Lines<R> {
    input: Option<Decode<R>>,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    count: usize,
    /// What ended the input, if not its end.
    failure: Option<ReadError>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let input = Some(Decode::new(input));
        Self { input, ahead: VecDeque::new(), bytes_ahead: 0, count: 0, failure: None }
    }

    /// The line that follows the next `skipped`.
    pub fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.ahead.len() <= skipped && self.bytes_ahead < MOST_AHEAD {
            match self.input.as_mut()?.line() {
                Ok(Some(text)) => self.push(text),
                Ok(None) => self.input = None,
                Err(error) => {
                    self.failure = Some(ReadError::on_line(self.count + 1, error.to_string()));
                    self.input = None;
                }
            }
        }
        self.ahead.get(skipped)
    }

    fn push(&mut self, mut text: String) {
        let start = text.trim_ascii_start();
        let is_fence = ["```", "~~~"].iter().any(|fence| start.starts_with(fence));
        if is_fence || start.starts_with("sep=") {
            text.clear();
        }
        self.count += 1;
        self.bytes_ahead += text.len() + size_of::<Line>();
        self.ahead.push_back(Line::new(self.count, text));
    }

    /// Why the input ended early, once all the lines before that are used up.
    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take_if(|_| self.ahead.is_empty())
    }

    pub fn kind(&mut self, skipped: usize) -> Option<Kind> {
        self.peek(skipped).map(Kind::of)
    }

    /// How many lines come before the first one, from `skipped` on, that says something.
    pub fn next_content(&mut self, mut skipped: usize) -> Option<usize> {
        while self.kind(skipped)?.is_silent() {
            skipped += 1;
        }
        Some(skipped)
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead
            .pop_front()
            .inspect(|line| self.bytes_ahead -= line.text.len() + size_of::<Line>())
    }

    /// Uses up the next line as far as the word at `offset`.
    pub fn consume(&mut self, offset: usize) {
        if let Some(line) = self.ahead.front_mut() {
            line.used = offset;
        }
    }

    pub fn take(&mut self, count: usize) -> Vec<Line> {
        (0..count).map_while(|_| self.pop()).collect()
    }

    /// The next `count` lines, which have been peeked at.
    pub fn front(&mut self, count: usize) -> &[Line] {
        let ahead = self.ahead.make_contiguous();
        &ahead[..count.min(ahead.len())]
    }

    /// Reads no more, where there is no telling where the next puzzle begins.
    pub fn abandon(&mut self) {
        self.input = None;
        self.ahead.clear();
    }

    pub fn skip_while(&mut self, mut skips: impl FnMut(&Line) -> bool) {
        while self.peek(0).is_some_and(&mut skips) {
            self.pop();
        }
    }
}
