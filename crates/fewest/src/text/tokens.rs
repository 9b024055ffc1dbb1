//! Splits a line into the things on it. Every token is a slice of the line, so it knows its place.

/// Two of these in a row have an empty field between them.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Quotes, brackets and bars are only packaging.
fn is_padding(character: char) -> bool {
    matches!(character, ' ' | '"' | '\'' | '[' | ']' | '|' | '`' | '“' | '”' | '‘' | '’')
}

fn is_separator(character: char) -> bool {
    is_padding(character) || DELIMITERS.contains(&character)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The words, and an empty token for each empty field.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(DELIMITERS)
        .flat_map(|field| words(field).chain(words(field).next().is_none().then(|| &field[..0])))
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.char_indices().map(|(at, character)| &word[at..at + character.len_utf8()])
}

/// The digits of a whole number, which a spreadsheet may have written as `3.0`.
pub(super) fn digits(word: &str) -> Option<&str> {
    let whole = match word.split_once('.') {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
        _ => word,
    };
    let significant = whole.trim_start_matches('0');
    let valid = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    valid.then(|| if significant.is_empty() { &whole[whole.len() - 1..] } else { significant })
}

/// A whole number. One that is too large to hold stays too large.
pub(super) fn number(word: &str) -> Option<usize> {
    digits(word).map(|digits| digits.parse().unwrap_or(usize::MAX))
}

/// The line's numbers, if it has exactly `N` words and all are numbers.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    words(text).take(N + 1).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}
