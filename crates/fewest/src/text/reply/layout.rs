//! Tells the items of lists and the rows of tables from prose, and cuts prose into sentences.

use super::words::{first_word, is_among};
use crate::text::tokens::split_digits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Bulleted,
    Numbered(u32),
}

/// The kind of item that a line is, and its text.
pub(super) fn list_item(line: &str) -> Option<(Item, &str)> {
    let bulleted = ["- ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet));
    let numbered = |line| numbered(line).map(|(number, text)| (Item::Numbered(number), text));
    numbered(bulleted.unwrap_or(line)).or(bulleted.map(|text| (Item::Bulleted, text)))
}

fn numbered(line: &str) -> Option<(u32, &str)> {
    let named =
        ["Step ", "Move ", "step ", "move "].iter().find_map(|word| line.strip_prefix(word));
    let (digits, rest) = split_digits(named.map_or(line, |named| named.trim_start_matches('#')));
    // A bare number before a colon may be a tile, and so may the one in "Move 5".
    let text = match named {
        Some(_) if rest == ":" || rest.is_empty() && line.starts_with("Step") => "",
        Some(_) => {
            [". ", ") ", ": ", " - ", " — "].iter().find_map(|mark| rest.strip_prefix(mark))?
        }
        None => [". ", ") "].iter().find_map(|mark| rest.strip_prefix(mark))?,
    };
    Some((digits.parse().ok()?, text))
}

pub(super) fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.trim_matches('|').split('|').map(str::trim)
}

/// Whether a line is the one under a table's header.
pub(super) fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|mark| "|-: ".contains(mark))
}

/// Each keeps its closing mark. A second thought begins a new sentence, even after a comma.
pub(super) fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let (mut rest, mut next_number) = (line.trim(), 1_u32);
    std::iter::from_fn(move || {
        let mut is_end = |at: usize| {
            let (before, after) = rest.split_at(at);
            let Some(stem) = before.strip_suffix(['.', '!', '?']) else {
                let is_paused = before.ends_with([',', '-', '—']) || before.ends_with(" no");
                return is_paused
                    && after[1..].starts_with(['w', 'a'])
                    && is_among(first_word(after).0, "wait actually");
            };
            // In "1. B+2 2. A+2" the dots belong to the numbers of a list.
            let lead = stem.trim_end_matches(|mark: char| mark.is_ascii_digit());
            let may_count =
                lead.is_empty() || lead.ends_with(if next_number == 1 { ": " } else { " " });
            let is_list_number = may_count && stem[lead.len()..].parse() == Ok(next_number);
            next_number += u32::from(is_list_number);
            !is_list_number
        };
        let end = rest.match_indices(' ').map(|(at, _)| at).find(|&at| is_end(at));
        let (sentence, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after.trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}
