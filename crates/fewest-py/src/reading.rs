//! From Python's text to puzzles.

use std::io::Read;

use fewest::text::Encoding;
use fewest_front::{Error, ErrorKind, Parser, Portable, Reading, record};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::failure::shielded;
use crate::puzzle::Puzzle;
use crate::work;

/// A string, with a question mark for each half of a surrogate pair that stands alone.
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let string = object.cast::<PyString>()?;
        if let Ok(text) = string.to_str() {
            return Ok(Self(text.into()));
        }
        let bytes = string.call_method1("encode", ("utf-8", "replace"))?;
        Ok(Self(String::from_utf8_lossy(bytes.extract()?).into()))
    }
}

/// A file's text, as the command would read it.
#[pyfunction]
pub fn decode(data: &[u8], label: Option<&str>) -> PyResult<String> {
    let unknown = || Error::argument("encoding is a label such as latin1, gbk or utf-16le");
    let encoding =
        shielded(|| label.map(|label| Encoding::for_label(label).ok_or_else(unknown)).transpose())?;
    let mut bytes = Vec::new();
    encoding.unwrap_or_default().decode(data).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub fn parser(options: &str) -> Result<Parser, Error> {
    serde_json::from_str::<Reading>(options)?.parser()
}

#[pyfunction]
pub fn parse(py: Python, text: Text, options: &str) -> PyResult<Puzzle> {
    py.detach(|| shielded(|| parser(options)?.one(&text.0).map(Puzzle)))
}

fn read_with<T: Send>(
    py: Python,
    text: &str,
    options: &str,
    keep: fn(Result<Portable, Error>) -> Result<T, Error>,
) -> PyResult<Vec<T>> {
    work::run(py, "{}", |limits| {
        parser(options)?.all(text).take_while(|_| !limits.is_interrupted()).map(keep).collect()
    })
}

#[pyfunction]
pub fn read(py: Python, text: Text, options: &str) -> PyResult<Vec<Puzzle>> {
    read_with(py, &text.0, options, |read| read.map(Puzzle))
}

#[derive(IntoPyObject)]
pub enum Found {
    Puzzle(Puzzle),
    /// What `fewest solve --json` prints for a bad puzzle.
    Record(String),
}

#[pyfunction]
pub fn read_leniently(py: Python, text: Text, options: &str) -> PyResult<Vec<Found>> {
    read_with(py, &text.0, options, |read| match read {
        Err(error @ Error { kind: ErrorKind::Text { .. }, .. }) => {
            Ok(Found::Record(record::json(&record::invalid(&error))))
        }
        read => read.map(Puzzle).map(Found::Puzzle),
    })
}
