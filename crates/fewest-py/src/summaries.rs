//! What a whole batch comes to.

use fewest_front::summary::{Answers, Levels, Marks};
use fewest_front::{Error, record};
use pyo3::prelude::*;

use crate::batch::{Input, answer};
use crate::failure::shielded;

/// Its record, and its text.
type Summary = (String, String);

#[pyfunction]
pub fn summarize_levels(py: Python, puzzles: Vec<Input>, options: &str) -> PyResult<Summary> {
    let rated = answer(py, &puzzles, options, |_, held, metric, _, limits| {
        Ok((held.name().map(String::from), limits.profile(held.puzzle(), metric)))
    })?;
    let mut levels = Levels::default();
    (1..).zip(rated).for_each(|(number, (name, own))| levels.add(number, name.as_deref(), own));
    Ok((record::json(&levels.record()), levels.to_string()))
}

#[pyfunction]
pub fn summarize_verdicts(rows: &str, by: Vec<String>) -> PyResult<Summary> {
    shielded(|| {
        let mut answers = Answers::by(by);
        serde_json::from_str::<Vec<Marks>>(rows)?.iter().for_each(|marks| answers.add(marks));
        match answers.unknown_field() {
            Some(field) => Err(Error::argument(format!("no answer has the field {field}"))),
            None => Ok((record::json(&answers.record()), answers.to_string())),
        }
    })
}
