//! The words and the markup round an answer. It knows no puzzle.

const CLAIMS: [&str; 11] = [
    "unsolvable",
    "insoluble",
    "impossible",
    "not solvable",
    "isn't solvable",
    "cannot be solved",
    "can't be solved",
    "no solution",
    "no solutions",
    "no valid solution",
    "no possible solution",
];

/// What may follow a claim in its clause.
const TAILS: [&str; 6] =
    [" this puzzle", " the puzzle", " to solve", " to", " for", " is possible"];

/// Before a claim in its clause.
const DENIALS: [&str; 3] = ["not", "isn't", "don't"];

/// Anywhere in its sentence: the claim is then in doubt, or is only of shorter solutions.
const DOUBTS: [&str; 15] = [
    "if", "but", "though", "unless", "whether", "or", "might", "may", "maybe", "perhaps",
    "probably", "shorter", "fewer", "less", "better",
];

const SHORT_WORDS: [&str; 9] = ["to", "is", "so", "or", "it", "in", "as", "no", "we"];

/// After a direction these are its distance, and no remark.
const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "once", "twice"];

const MARKUP: [(&str, &str); 15] = [
    ("\\(", ""),
    ("\\)", ""),
    ("\\[", ""),
    ("\\]", ""),
    ("^{-1}", "'"),
    ("^{", ""),
    ("~", " "),
    ("__", ""),
    ("<b>", ""),
    ("</b>", ""),
    ("<code>", ""),
    ("</code>", ""),
    ("<br>", " "),
    ("–", "-"),
    (" followed by ", " "),
];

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
        let tails = TAILS.iter().chain(&[" exists"]);
        let clause = tails.fold(clause, |clause, tail| clause.strip_suffix(tail).unwrap_or(clause));
        let mut leads = CLAIMS.iter().filter_map(|claim| clause.strip_suffix(claim));
        leads.any(|lead| !lead.split_whitespace().any(|word| DENIALS.contains(&word)))
    };
    // A reason may have any words in it.
    let claimed = [" because", " since", " as "]
        .iter()
        .fold(&small[..], |text, word| text.split(word).next().unwrap_or(text));
    let is_doubted =
        claimed.split(|mark: char| !mark.is_alphabetic()).any(|word| DOUBTS.contains(&word));
    !small.contains('?') && !is_doubted && clause.lines().any(is_claim)
}

pub(super) fn is_turn_of_thought(word: &str) -> bool {
    let word = word.trim_matches(|mark: char| !mark.is_alphabetic());
    ["or", "but", "wait", "actually", "then", "instead"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(word))
}

pub(super) fn is_number(text: &str) -> bool {
    text.trim_matches([' ', '.', ',', '*']).parse::<u32>().is_ok()
}

/// A line less an ending such as `, 3 moves` or `[3 moves]`.
pub(super) fn without_count(line: &str) -> &str {
    line.rsplit_once([',', '['])
        .filter(|(_, tail)| is_count(tail.trim()))
        .map_or(line, |(moves, _)| moves)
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
    // A bare number before a colon may be a tile.
    let marks = if counted.len() < line.len() { &[". ", ") ", ": "][..] } else { &[". ", ") "] };
    let text = marks.iter().find_map(|mark| after.strip_prefix(mark));
    text.filter(|_| after.len() < counted.len()).map(|text| (Item::Numbered, text))
}

/// A line less its Markdown and its LaTeX.
pub(super) fn unmarked(line: &str) -> String {
    let line = line.strip_prefix("> ").unwrap_or(line);
    let line = line.trim_start().strip_prefix("* ").map_or(line.into(), |item| format!("- {item}"));
    let line = MARKUP.iter().fold(line, |line, (mark, plain)| line.replace(mark, plain));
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
