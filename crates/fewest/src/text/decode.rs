//! Bytes to lines of plain text, whatever saved them.

use std::borrow::Cow;
use std::io::{self, Read};

use super::encodings::{Utf16, from_windows_1252};

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 20;

enum Encoding {
    Unknown,
    /// UTF-8, or else Latin-1, as each line turns out.
    Bytes,
    Utf16(Utf16),
}

pub(super) struct Decode<R> {
    input: R,
    encoding: Encoding,
    /// Text from `start` on is not yet given out, and up to `searched` has no line end.
    buffer: Vec<u8>,
    start: usize,
    searched: usize,
    after_return: bool,
    ended: bool,
}

impl<R: Read> Decode<R> {
    pub fn new(input: R) -> Self {
        let (encoding, buffer) = (Encoding::Unknown, Vec::new());
        Self { input, encoding, buffer, start: 0, searched: 0, after_return: false, ended: false }
    }

    /// The next line, as soon as its end has arrived.
    pub fn line(&mut self) -> io::Result<Option<String>> {
        loop {
            let unsearched = &self.buffer[self.searched..];
            let known = self.ended || !matches!(self.encoding, Encoding::Unknown);
            let found = memchr::memchr2(b'\n', b'\r', unsearched).filter(|_| known);
            let end = found.map_or(self.buffer.len(), |at| self.searched + at);
            if end - self.start > MAX_LINE {
                return Err(io::Error::other("this line is past the limit of 1 MiB"));
            }
            if found.is_none() && !self.ended {
                self.searched = if known { end } else { 0 };
                self.refill()?;
                continue;
            }
            let (line, ending) = (&self.buffer[self.start..end], self.buffer.get(end).copied());
            let is_half_of_crlf = self.after_return && line.is_empty() && ending == Some(b'\n');
            self.after_return = ending == Some(b'\r');
            self.start = self.buffer.len().min(end + 1);
            self.searched = self.start;
            if !is_half_of_crlf {
                return Ok((ending.is_some() || !line.is_empty()).then(|| plain(line)));
            }
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.searched -= std::mem::take(&mut self.start);
        let mut fresh_from = self.buffer.len();
        let room = if matches!(self.encoding, Encoding::Unknown) { 1 << 10 } else { 1 << 15 };
        self.buffer.resize(fresh_from + room, 0);
        let count = loop {
            match self.input.read(&mut self.buffer[fresh_from..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.buffer.truncate(fresh_from + count);
        self.ended = count == 0;
        if let (Encoding::Unknown, &[first, second, ..]) = (&self.encoding, &self.buffer[..]) {
            fresh_from = 0;
            self.encoding = match (first, second) {
                (0xFF, 0xFE) | (1.., 0) => Encoding::Utf16(Utf16::new(u16::from_le_bytes)),
                (0xFE, 0xFF) | (0, 1..) => Encoding::Utf16(Utf16::new(u16::from_be_bytes)),
                _ => Encoding::Bytes,
            };
        }
        if let Encoding::Utf16(decoder) = &mut self.encoding {
            let fresh = self.buffer.split_off(fresh_from);
            self.buffer.extend(decoder.decode(&fresh).bytes());
        }
        Ok(())
    }
}

/// Decodes a line, and undoes what editors do to plain characters.
fn plain(bytes: &[u8]) -> String {
    let text = match str::from_utf8(bytes) {
        Ok(text) => Cow::from(text),
        Err(_) => from_windows_1252(bytes).into(),
    };
    let text = text.trim_matches(['\x1A', '\x0C']);
    if text.is_ascii() { text.into() } else { plain_characters(text) }
}

pub(super) fn plain_characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' => {}
            '…' => plain.push_str("..."),
            '−' => plain.push('-'),
            '！'..='～' => plain.extend(char::from_u32(u32::from(character) - 0xFEE0)),
            _ if character.is_whitespace() && !character.is_ascii() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}
