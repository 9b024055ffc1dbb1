//! What a whole batch comes to.

use fewest_front::summary::{Answers, Levels};
use fewest_front::{Error, record};
use pyo3::prelude::*;
use serde_json::Map;

use crate::batch::{Input, answer};
use crate::failure::shielded;

/// Its record, and its text.
type Summary = (String, String);

/// An answer's verdict, optimum, score and other fields.
type Row = (String, Option<u32>, Option<f64>, Map<String, serde_json::Value>);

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
        for (verdict, optimum, score, extra) in serde_json::from_str::<Vec<Row>>(rows)? {
            answers.add(&verdict, optimum, score, &extra);
        }
        match answers.unknown_field() {
            Some(field) => Err(Error::argument(format!("no answer has the field {field}"))),
            None => Ok((record::json(&answers.record()), answers.to_string())),
        }
    })
}
