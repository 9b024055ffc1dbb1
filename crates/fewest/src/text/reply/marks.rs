//! Finds the places where a text says that an answer follows. It knows no puzzle.

const TAGS: [&str; 3] = ["<answer>", "<final_answer>", "<solution>"];
const ENDS: [&str; 3] = ["</answer", "</final_answer", "</solution"];
const BOX: &str = "\\boxed{";
const FENCE: &str = "```";
const LABELS: [&str; 7] =
    ["answer", "correction", "solution", "sequence", "moves", "steps", "pushes"];

/// After one of these, a label is of something else than the answer.
const OTHER_LISTS: [&str; 13] = [
    "legal",
    "possible",
    "available",
    "valid",
    "allowed",
    "other",
    "total",
    "remaining",
    "shorter",
    "fewer",
    "less",
    "better",
    "alternative",
];

/// After one of these, a label counts wherever it stands.
const FINAL: [&str; 7] = ["final", "correct", "corrected", "revised", "actual", "real", "updated"];

const EMPHASIS: [char; 6] = ['*', '_', '"', '\'', '#', ' '];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A tag or a box: all that is in it is the answer, whatever it is.
    Enclosure,
    /// A block of code, which may hold something else.
    Fence,
    /// `Answer:` at the head of a line, or `final answer:`.
    FirmLabel,
    /// `Solution:` at the head of a line, or `the answer is`.
    Label,
    /// Words such as `the sequence is`, which a recap has too.
    Mention,
}

pub(super) struct Mark<'a> {
    pub kind: Kind,
    /// It ends at the next mark if not before, so that no text is read twice.
    pub body: &'a str,
    /// Whether the label is a key in JSON.
    pub is_key: bool,
}

/// The text less what is in `<think>` tags. Either tag may have been cut off.
pub(super) fn without_thoughts(text: &str) -> String {
    let (mut said, mut is_thinking, mut from) = (String::new(), false, 0);
    for (at, _) in text.match_indices('<') {
        let tags = ["<think>", "<thinking>", "</think>", "</thinking>"];
        let Some(tag) = tags.into_iter().find(|tag| text[at..].starts_with(tag)) else { continue };
        match (is_thinking, tag.starts_with("</")) {
            (false, false) => said.extend([&text[from..at], "\n"]),
            (false, true) => said.clear(),
            (true, _) => {}
        }
        (is_thinking, from) = (!tag.starts_with("</"), at + tag.len());
    }
    if is_thinking { said } else { said + &text[from..] }
}

/// The last comes first.
pub(super) fn marks(text: &str) -> impl Iterator<Item = Mark<'_>> {
    let small = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for opening in TAGS.into_iter().chain([BOX]) {
        let places = small.match_indices(opening);
        found.extend(places.map(|(at, _)| (at, at + opening.len(), Kind::Enclosure)));
    }
    for (at, _) in small.match_indices(FENCE).step_by(2) {
        let rest = &small[at + FENCE.len()..];
        let language = rest.trim_start_matches(|mark: char| mark.is_ascii_lowercase());
        let is_named = language.starts_with(['\n', '\r'])
            && !text[at + FENCE.len()..].starts_with(char::is_uppercase);
        found.push((at, small.len() - if is_named { language } else { rest }.len(), Kind::Fence));
    }
    for word in LABELS {
        found.extend(small.match_indices(word).filter_map(|(at, _)| label(&small, at, word)));
    }
    found.sort_by_key(|&(start, ..)| start);
    let mut next = text.len();
    found.into_iter().rev().map(move |(start, end, kind)| {
        let span = end..std::mem::replace(&mut next, start).max(end);
        let body = &small[span.clone()];
        let closings = [
            ENDS.iter().filter_map(|tag| body.find(tag)).min(),
            body.find(FENCE),
            text[..end].ends_with(BOX).then(|| unmatched_brace(body)).flatten(),
        ];
        let body = &text[span][..closings.into_iter().flatten().min().unwrap_or(body.len())];
        Mark { kind, body, is_key: text[..end].ends_with("\":") }
    })
}

fn unmatched_brace(text: &str) -> Option<usize> {
    let mut depth = 0_i32;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth < 0
    })
}

/// Where a word that is used as a label starts, with any count before it, and where it ends.
fn label(small: &str, at: usize, word: &str) -> Option<(usize, usize, Kind)> {
    let (before, after) = (&small[..at], &small[at + word.len()..]);
    let qualified = before.trim_end_matches(EMPHASIS);
    let is_after = |word: &&str| qualified.ends_with(word);
    let is_joined = before.ends_with(|mark: char| mark.is_alphanumeric() || "</".contains(mark));
    if is_joined || after.starts_with(char::is_alphanumeric) || OTHER_LISTS.iter().any(is_after) {
        return None;
    }
    let lead = ["final", "the", "my"].iter().fold(qualified, |lead, word| {
        lead.strip_suffix(word).unwrap_or(lead).trim_end_matches(EMPHASIS)
    });
    let heads_a_line = lead.is_empty() || lead.ends_with(['\n', '\r', '{', '>']);
    let rest = past_aside(after.trim_start_matches(EMPHASIS)).trim_start_matches(EMPHASIS);
    let verb = ["is", "are", "should be"].iter().find_map(|verb| rest.strip_prefix(verb));
    let verb = verb.filter(|rest| !rest.starts_with(char::is_alphanumeric));
    let body = match (verb.unwrap_or(rest).strip_prefix([':', '=']), verb) {
        (Some(body), _) | (None, Some(body)) => body,
        _ if heads_a_line && rest.starts_with(['\n', '\r']) => rest,
        _ => return None,
    };
    let is_quoted = before.ends_with(['"', '“']) && !after.starts_with('"');
    let is_prominent = FINAL.iter().any(is_after) || heads_a_line && verb.is_none();
    let kind = match (is_prominent, word == "answer" && verb.is_none()) {
        _ if is_quoted => return None,
        (true, true) => Kind::FirmLabel,
        (true, false) => Kind::Label,
        (false, _) if word == "answer" => Kind::Label,
        (false, _) => Kind::Mention,
    };
    let uncounted = qualified.trim_end_matches(|mark: char| mark.is_ascii_digit());
    let is_counted = word.ends_with('s') && uncounted.ends_with([' ', '\n', '*', '(']);
    let start = if is_counted { uncounted.len() } else { at };
    Some((start, small.len() - body.len(), kind))
}

/// The text after a short remark such as `(3 moves)`.
fn past_aside(text: &str) -> &str {
    let end =
        text.strip_prefix('(').and_then(|_| text.bytes().take(40).position(|byte| byte == b')'));
    end.map_or(text, |end| &text[end + 1..])
}
