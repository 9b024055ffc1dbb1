//! Moves as programs list them, in JSON or as Python prints them, turned into plain text.

use serde_json::{Map, Value, json};

/// For the piece, its direction and its distance: the keys that give it, and one that gives it only
/// for want of those, since it may number the move instead.
const PARTS: [(&[&str], &str); 3] = [
    (&["piece", "car", "label", "vehicle", "block"], "id"),
    (&["direction", "dir"], "path"),
    (&["distance", "steps", "cells", "spaces", "squares", "amount"], "move"),
];

const REMARKS: [&str; 4] = ["reason", "explanation", "comment", "note"];

/// Any other text is left as it is.
pub(super) fn unlisted(text: String) -> String {
    // One move of a piece such as `1E` would pass for a number.
    let json = serde_json::from_str(&text).ok().filter(|value: &Value| !value.is_number());
    json.or_else(|| python_list(&text)).map_or(text, |value| spell(&value))
}

/// Its closing quotes would pass for primes.
fn python_list(text: &str) -> Option<Value> {
    let items = text.trim().strip_prefix('[')?.strip_suffix(']')?.split(',').map(str::trim);
    let unquoted = items.map(|item| {
        ['\'', '"'].iter().find_map(|&mark| item.strip_prefix(mark)?.strip_suffix(mark))
    });
    unquoted.collect()
}

/// What cannot be spelled stays JSON, which is no move.
fn spell(value: &Value) -> String {
    match value {
        // A comment ends with its string.
        Value::String(text) if text.contains('#') => format!("{text}\n"),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let is_one_move = items.iter().any(Value::is_number);
            Vec::from_iter(items.iter().map(spell)).join(if is_one_move { "," } else { " " })
        }
        Value::Object(object) => match object.get("moves").or(object.get("best")) {
            Some(moves) => {
                spell(moves)
                    + &object.get("symbol").map_or(String::new(), |symbol| format!(" {symbol}"))
            }
            None => spell_move(object).unwrap_or_else(|doubtful| format!("{doubtful}\n")),
        },
        other => other.to_string(),
    }
}

/// Gives the field that is in doubt, rather than a move other than the one that was meant.
fn spell_move(object: &Map<String, Value>) -> Result<String, Value> {
    let fields = || object.iter().map(|(key, value)| (key.to_lowercase(), value));
    let (mut parts, mut used) = (Vec::new(), Vec::new());
    for (keys, fallback) in PARTS {
        let mut given = fields().filter(|(key, _)| keys.contains(&key.as_str()));
        let first = given.next().or_else(|| fields().find(|(key, _)| key == fallback));
        if let Some((key, value)) = given.next() {
            return Err(json!({ key: value }));
        } else if let Some((key, value)) = first {
            parts.push(spell(value));
            used.push(key);
        }
    }
    // Beside a move that is spelled whole, `step` can only be its number.
    let is_idle = |key: &str| REMARKS.contains(&key) || (key == "step" && used == ["move"]);
    match fields().find(|(key, _)| !used.contains(key) && !is_idle(key)) {
        Some((key, value)) if parts.len() < PARTS.len() => Err(json!({ key: value })),
        _ if parts.is_empty() => Err(object.clone().into()),
        _ => Ok(parts.join(",")),
    }
}
