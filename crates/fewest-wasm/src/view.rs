//! Puzzles as plain data, for a program that shows them.

use fewest::front;
use fewest_front::settings::notes_with_options;
use fewest_front::{Error, Portable, Saved};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub struct Puzzle {
    family: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    metric: &'static str,
    is_solved: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(flatten)]
    contents: Value,
    saved: Saved,
}

pub fn puzzle(held: &Portable) -> Result<Puzzle, Error> {
    Ok(Puzzle {
        family: held.puzzle().kind(),
        name: held.name().map(str::to_owned),
        metric: held.own_metric().name(),
        is_solved: held.puzzle().is_solved(),
        notes: notes_with_options(held.notes().said()),
        contents: front::view(held.puzzle()),
        saved: held.save()?,
    })
}
