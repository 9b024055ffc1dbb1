//! Searches of many puzzles.

use std::borrow::Cow;

use fewest::Metric;
use fewest::levels::LevelError;
use fewest_front::host::Limits;
use fewest_front::{Error, Portable, notes_with_options, record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::reading::{Text, parser};
use crate::solutions::{Columns, Row};
use crate::work;

pub enum Input {
    Parsed(Py<Puzzle>),
    Text(String),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(puzzle) = object.cast::<Puzzle>() {
            return Ok(Self::Parsed(puzzle.to_owned().unbind()));
        }
        match object.extract() {
            Ok(Text(text)) => Ok(Self::Text(text)),
            Err(_) => Err(PyTypeError::new_err(format!(
                "expected a Puzzle or its text, not {}",
                object.get_type().name()?
            ))),
        }
    }
}

/// The options for reading and for spending, as JSON, and the metric's name.
#[derive(FromPyObject)]
pub struct Settings(pub String, pub String, pub Option<String>);

/// Reads all before it searches any, so that a bad puzzle wastes no time.
fn answer<T: Send>(
    py: Python,
    inputs: &[Input],
    Settings(reading, spending, metric): &Settings,
    job: impl Fn(usize, &Portable, Metric, &Limits) -> Result<T, Error> + Sync,
) -> PyResult<Vec<T>> {
    work::run(py, spending, |limits| {
        let parser = parser(reading)?;
        let read = work::map(limits, &Vec::from_iter(inputs), |input| match input {
            Input::Parsed(puzzle) => Ok(Cow::Borrowed(&puzzle.get().0)),
            Input::Text(text) => parser.one(text).map(Cow::Owned),
        });
        let number = |(at, read): (usize, Result<_, Error>)| match read {
            Err(error) if inputs.len() > 1 => {
                Err(error.within(&format!("the puzzle at index {at}")))
            }
            read => Ok((at, read?)),
        };
        let puzzles: Vec<_> = read.into_iter().enumerate().map(number).collect::<Result<_, _>>()?;
        work::map(limits, &puzzles, |(at, held)| {
            job(*at, held, held.metric(metric.as_deref())?, limits)
        })
        .into_iter()
        .collect()
    })
}

#[pyfunction]
pub fn solve(py: Python, puzzles: Vec<Input>, settings: Settings) -> PyResult<Columns> {
    let rows = answer(py, &puzzles, &settings, |_, held, metric, limits| {
        Ok(Row::new(held, metric, &limits.search(|budget| held.puzzle().solve(metric, budget)).0))
    })?;
    Columns::new(py, &rows)
}

#[pyfunction]
pub fn verify(py: Python, pairs: Vec<(Input, Text)>, settings: Settings) -> PyResult<Vec<String>> {
    let (puzzles, answers): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    answer(py, &puzzles, &settings, |at, held, metric, limits| {
        let (verdict, _) =
            limits.search(|budget| held.puzzle().verify(&answers[at].0, metric, budget));
        let notes = notes_with_options(&held.notes().on_verdict(&verdict));
        Ok(record::json(&record::noted(record::verdict(held.name(), metric, &verdict), &notes)))
    })
}

#[pyfunction]
pub fn analyze(py: Python, puzzles: Vec<Input>, settings: Settings) -> PyResult<Vec<String>> {
    answer(py, &puzzles, &settings, |_, held, metric, limits| {
        let analysis = match limits.search(|budget| held.puzzle().analyze(metric, budget)).0 {
            Err(LevelError::OverBudget) => None,
            analysis => Some(analysis?),
        };
        let notes = notes_with_options(&held.notes().on_analysis(metric, analysis.as_ref()));
        Ok(record::json(&record::noted(
            record::analysis(held.name(), metric, analysis.as_ref()),
            &notes,
        )))
    })
}
