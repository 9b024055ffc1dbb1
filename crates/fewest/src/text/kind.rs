//! What a line looks like on its own.
//!
//! When in doubt a line counts as cells: a title taken for a row gives an error, but a mistyped
//! row taken for a title would give the answer to another puzzle.

use super::lines::Line;
use super::tokens::{DELIMITERS, digits, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Only delimiters: blank, or an empty row of a spreadsheet's grid.
    EmptyFields,
    Comment,
    /// Starts with `#`: a row if it has the board's width, else a comment.
    WallOrComment,
    /// Mostly whole numbers.
    Numbers,
    /// A row or a whole board, perhaps mistyped.
    Cells,
    /// One word such as `Easy`: a title, unless the board has small letters or its width.
    Word,
    Prose,
}

/// No word in a title is as long as this, and no board on one line that needs a title is shorter.
pub(super) const LONG: usize = 16;

impl Kind {
    pub fn of(line: &Line) -> Self {
        let text = line.rest().trim();
        if words(text).next().is_none() {
            return if line.text.contains(DELIMITERS) { Self::EmptyFields } else { Self::Blank };
        }
        if text.len() >= 3 && text.chars().all(|character| "-=+".contains(character)) {
            return Self::Blank;
        }
        if text.starts_with("//") {
            return Self::Comment;
        }
        if words(line.code()).next().is_some() {
            return Self::of_words(line.code());
        }
        let before_remark = text.split_once(" # ").map_or(text, |(row, _)| row);
        let walls_and_cells = [text, before_remark]
            .into_iter()
            .any(|row| row.len() > 1 && !matches!(Self::of_words(row), Self::Prose | Self::Word));
        if walls_and_cells { Self::WallOrComment } else { Self::Comment }
    }

    fn of_words(text: &str) -> Self {
        let (mut count, mut numbers, mut first) = (0, 0, "");
        for word in words(text).take(64) {
            if word.len() >= LONG && !is_foreign_heavy(word) && digits(word).is_none() {
                return Self::Cells;
            }
            first = if count == 0 { word } else { first };
            count += 1;
            numbers += usize::from(digits(word.trim_start_matches('-')).is_some());
        }
        if numbers == count || (count >= 3 && numbers + 1 == count && !is_wordy(first)) {
            Self::Numbers
        } else if words(text).any(shows_empty_cells) && !words(text).any(is_capitalised) {
            Self::Cells
        } else if count == 1 {
            Self::of_word(first)
        } else if words(text).zip(words(text).skip(1)).any(|(word, next)| word == next) {
            Self::Cells
        } else {
            let (short, even) =
                (|word: &str| word.len() <= 3, |word: &str| word.len() == first.len());
            let like_cells = words(text).all(short) || (count > 2 && words(text).all(even));
            let foreign = words(text).map(foreign_characters).sum::<usize>();
            let is_row = like_cells && foreign <= count / 4 && !words(text).any(is_wordy);
            if is_row { Self::Cells } else { Self::Prose }
        }
    }

    fn of_word(word: &str) -> Self {
        let is_numbering = word.strip_suffix(['.', ')']).and_then(digits).is_some();
        match foreign_characters(word) {
            _ if is_numbering || word.ends_with(':') => Self::Prose,
            0 | 1 if is_wordy(word) && !word.contains(['.', '/']) => Self::Word,
            0 => Self::Cells,
            1 if !word.ends_with(|last: char| last.is_ascii_digit()) => Self::Cells,
            _ => Self::Prose,
        }
    }

    /// Whether the line can be passed over wherever a puzzle has not begun.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::Blank | Self::EmptyFields | Self::Comment)
    }
}

/// Whether a character can be part of a label.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphanumeric()
}

/// A small letter that is neither a wall nor an empty cell.
pub(super) fn is_small_label(character: char) -> bool {
    character.is_lowercase() && !matches!(character, 'x' | 'o')
}

fn foreign_characters(word: &str) -> usize {
    word.chars().filter(|&character| !is_letter(character) && !".#/@".contains(character)).count()
}

fn is_foreign_heavy(word: &str) -> bool {
    word.contains("://") || (foreign_characters(word) > 0 && is_wordy(word) && !word.contains(".."))
}

fn is_wordy(word: &str) -> bool {
    let mut small = word.chars().filter(|&character| is_small_label(character));
    let is_script = |character: char| character.is_alphabetic() && !character.is_ascii();
    let varied = small.next().is_some_and(|first| small.any(|other| other != first));
    (varied && word.len() >= 3) || (!word.contains('.') && word.chars().any(is_script))
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.trim_end_matches('.').chars();
    is_wordy(word)
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}

fn shows_empty_cells(word: &str) -> bool {
    word.starts_with('.') || word.contains("..") || word == "o"
}
