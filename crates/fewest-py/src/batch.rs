//! Searches of many puzzles.

use std::borrow::Cow;
use std::sync::OnceLock;

use fewest::levels::LevelError;
use fewest::{Metric, Move};
use fewest_front::host::Limits;
use fewest_front::request::{Improving, Request};
use fewest_front::settings::{as_options, notes_with_options};
use fewest_front::{Error, Parser, Portable, record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::solutions::{Columns, Row};
use crate::text::Text;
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

/// Reads all before it searches any, so that a bad puzzle wastes no time.
pub fn answer<T: Send>(
    py: Python,
    inputs: &[Input],
    options: &str,
    job: impl Fn(usize, &Portable, Metric, &Request, &Limits) -> Result<T, Error> + Sync,
) -> PyResult<Vec<T>> {
    work::run(py, options, |request, limits| {
        let parser = Parser::new(request)?;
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
            job(*at, held, held.metric(request.counting.metric)?, request, limits)
        })
        .into_iter()
        .collect()
    })
}

#[pyfunction]
pub fn solve<'py>(py: Python<'py>, puzzles: Vec<Input>, options: &str) -> PyResult<Columns<'py>> {
    let rows = answer(py, &puzzles, options, |_, held, metric, request, limits| {
        Ok(Row::new(held, &limits.solve(&request.searching, held.puzzle(), metric).0?))
    })?;
    Columns::new(py, &rows)
}

/// An exception from `on_better` ends the search, and is raised here.
#[pyfunction]
pub fn improve<'py>(
    py: Python<'py>,
    puzzle: Input,
    known: Option<Text>,
    on_better: Option<Py<PyAny>>,
    options: &str,
) -> PyResult<Columns<'py>> {
    let raised = OnceLock::new();
    let rows = answer(py, &[puzzle], options, |_, held, metric, request, limits| {
        let call = |moves: &[Move]| {
            let moves = Vec::from_iter(moves.iter().map(ToString::to_string));
            let callback = on_better.as_ref().filter(|_| !limits.is_interrupted());
            let called = callback.and_then(|callback| {
                Python::try_attach(|py| callback.call1(py, (moves,)).map(drop))
            });
            if let Some(Err(error)) = called {
                raised.get_or_init(|| error);
                limits.interrupt();
            }
        };
        let (known, on_better) =
            (known.as_ref().map(|text| &text.0[..]), on_better.as_ref().map(|_| &call as _));
        let found = limits.improve(
            &request.searching,
            held.puzzle(),
            metric,
            Improving { known, on_better },
        );
        Ok(Row::new(held, &found.0?))
    });
    raised.into_inner().map_or_else(|| Columns::new(py, &rows?), Err)
}

#[pyfunction]
pub fn verify(py: Python, pairs: Vec<(Input, Text)>, options: &str) -> PyResult<Vec<String>> {
    let (puzzles, answers): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    answer(py, &puzzles, options, |at, held, metric, request, limits| {
        let (stated, answer) = (held.notes().stated_length(metric), &answers[at].0);
        let (grade, _) = limits
            .search(|budget| request.grading.grade(held.puzzle(), stated, answer, metric, budget));
        let grade = grade?;
        let notes = notes_with_options(&held.notes().on_grade(metric, &grade));
        Ok(record::json(&record::noted(
            record::verdict(held.name(), metric, &grade, None, as_options),
            &notes,
        )))
    })
}

#[pyfunction]
pub fn analyze(py: Python, puzzles: Vec<Input>, options: &str) -> PyResult<Vec<String>> {
    answer(py, &puzzles, options, |_, held, metric, _, limits| {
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
