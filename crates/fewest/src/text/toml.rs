//! The project's own format in TOML. A blank line and a repeated key begin the next puzzle.

use super::Options;
use super::form::Reading;
use super::lines::{Ahead, End, Line};
use super::record::{RULE_KEYS, Record};
use super::source::Source;

/// The longest document, in bytes.
const MAX_BYTES: usize = 1 << 17;

pub(crate) fn key(line: &Line) -> Option<&'static str> {
    let name = line.code().split_once('=')?.0.trim().trim_matches(['"', '\'']);
    let mut keys = ["format", "name", "length", "start"].into_iter().chain(RULE_KEYS);
    keys.find(|key| key.eq_ignore_ascii_case(name))
}

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    let Some(line) = lines.peek(0) else { return false };
    let is_assignment = || {
        let (name, value) = line.code().split_once('=').unwrap_or_default();
        !name.trim().contains(' ') && value.trim_start().starts_with(['"', '\''])
    };
    key(line).is_some() || is_assignment()
}

/// How many of the next lines make one document.
fn extent(lines: &mut Ahead) -> usize {
    let (mut keys, mut in_string, mut last_blank, mut bytes) = (Vec::new(), false, None, 0);
    let mut count = 0;
    while let Some(line) = lines.peek(count).filter(|_| bytes <= MAX_BYTES) {
        if !in_string {
            if line.text.trim().is_empty() {
                last_blank = Some(count).filter(|_| keys.contains(&"start"));
            } else if let Some(key) = key(line) {
                if let Some(blank) = last_blank.filter(|_| keys.contains(&key)) {
                    return blank;
                }
                keys.push(key);
            }
        }
        let quotes = line.text.matches("\"\"\"").count() + line.text.matches("'''").count();
        in_string ^= quotes % 2 == 1;
        bytes += line.text.len() + 1;
        count += 1;
    }
    count
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let extent = extent(lines);
    let mut block = lines.front(extent).to_vec();
    for line in &mut block {
        // Keys are keywords, in which case is ignored.
        if let Some(end) = line.text.find('=').filter(|_| key(line).is_some()) {
            line.text[..end].make_ascii_lowercase();
        }
    }
    let source = Source(&block);
    let end = if source.bytes() > MAX_BYTES { End::Unknown } else { End::After(extent) };
    let document = source.toml::<Record>(MAX_BYTES);
    Reading { entry: document.and_then(|document| document.read(&source, options)), end }
}
