//! The words and the markup round an answer. It knows no puzzle.

const CLAIMS: [&str; 11] = [
    "unsolvable",
    "insoluble",
    "impossible",
    "impossible to solve",
    "not solvable",
    "isn't solvable",
    "cannot be solved",
    "can't be solved",
    "no solution",
    "no solutions",
    "no solution exists",
];

const DOUBTS: [&str; 10] =
    ["not", "isn't", "if", "whether", "unless", "or", "might", "may", "maybe", "perhaps"];

const SHORT_WORDS: [&str; 7] = ["to", "is", "so", "or", "it", "in", "as"];

/// After a direction these are its distance, and no remark.
const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "once", "twice"];

const COMMANDS: [(&str, &str); 5] =
    [("prime", "'"), ("uparrow", "↑"), ("downarrow", "↓"), ("leftarrow", "←"), ("rightarrow", "→")];

/// Whether a sentence says, with no doubt, that there is no solution.
pub(super) fn claims_unsolvable(sentence: &str) -> bool {
    let small = sentence.to_lowercase().replace('’', "'");
    let clause = [",", ";", ":", "(", " - ", "—", " because", " since", " as "]
        .iter()
        .fold(small.clone(), |text, mark| text.replace(mark, "\n"));
    let is_claim = |clause: &str| {
        let clause = clause.trim_end_matches(|mark: char| !mark.is_alphanumeric());
        CLAIMS
            .iter()
            .filter_map(|claim| clause.strip_suffix(claim))
            .any(|lead| !lead.split_whitespace().any(|word| DOUBTS.contains(&word)))
    };
    let is_supposed = small.split_whitespace().any(|word| ["if", "but", "unless"].contains(&word));
    !small.contains('?') && !is_supposed && clause.lines().any(is_claim)
}

/// Whether a text begins with a word or a sign that can be part of no move.
pub(super) fn is_remark(text: &str) -> bool {
    let word = text.split(|mark: char| !mark.is_alphanumeric()).next().unwrap_or_default();
    let is_word = word.len() > 2 && word.chars().skip(1).all(char::is_lowercase);
    let is_sign = text.starts_with(|mark: char| {
        "!=".contains(mark) || !mark.is_ascii() && !mark.is_alphanumeric()
    });
    is_sign || SHORT_WORDS.contains(&word) || is_word && !NUMBERS.contains(&word)
}

/// Whether a text only says how long something is, as `3 moves` does.
pub(super) fn is_count(text: &str) -> bool {
    let unit = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let is_unit =
        [" move", " step", " slide", " push", " turn"].iter().any(|own| unit.starts_with(own));
    unit.len() < text.len() && is_unit
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Bulleted,
    Numbered,
}

/// The kind of list that a line is an item of, and its text.
pub(super) fn list_item(line: &str) -> Option<(Item, &str)> {
    let line = line.trim_start();
    if let Some(text) = ["- ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)) {
        return Some((Item::Bulleted, text));
    }
    let counted =
        ["Step ", "Move "].iter().find_map(|word| line.strip_prefix(word)).unwrap_or(line);
    let after = counted.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let text = [". ", ") ", ": "].iter().find_map(|mark| after.strip_prefix(mark));
    text.filter(|_| after.len() < counted.len()).map(|text| (Item::Numbered, text))
}

/// A line less its Markdown and its LaTeX.
pub(super) fn unmarked(line: &str) -> String {
    let line = line.trim_start().strip_prefix("* ").map_or(line.into(), |item| format!("- {item}"));
    let line =
        ["\\(", "\\)", "\\[", "\\]", "^{"].iter().fold(line, |line, mark| line.replace(mark, ""));
    let mut pieces = line.split('\\');
    let first = pieces.next().unwrap_or_default().to_owned();
    let spelled = pieces.fold(first, |text, piece| {
        let rest = piece.trim_start_matches(|mark: char| mark.is_ascii_alphabetic());
        let known = COMMANDS.iter().find(|(name, _)| *name == &piece[..piece.len() - rest.len()]);
        let gap = if rest.starts_with('{') { "" } else { " " };
        text + known.map_or(gap, |(_, sign)| sign) + rest
    });
    spelled.replace(['*', '`', '$', '{', '}'], "").replace("^'", "'").replace("^2", "2")
}
