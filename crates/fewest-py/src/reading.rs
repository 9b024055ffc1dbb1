//! From Python's text to puzzles.

use std::io::Read;

use fewest::text::Encoding;
use fewest_front::{Error, Parser, Reading};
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

pub fn encoding(label: Option<&str>) -> Result<Encoding, Error> {
    let unknown = || Error::argument("encoding is a label such as latin1, gbk or utf-16le");
    label.map_or(Ok(Encoding::default()), |label| Encoding::for_label(label).ok_or_else(unknown))
}

/// A file's text, as the command would read it.
#[pyfunction]
pub fn decode(data: &[u8], label: Option<&str>) -> PyResult<String> {
    let mut bytes = Vec::new();
    shielded(|| encoding(label))?.decode(data).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub fn parser(options: &str) -> Result<Parser, Error> {
    serde_json::from_str::<Reading>(options)?.parser()
}

#[pyfunction]
pub fn parse(py: Python, text: Text, options: &str) -> PyResult<Puzzle> {
    py.detach(|| shielded(|| parser(options)?.one(&text.0).map(Puzzle)))
}

#[pyfunction]
pub fn read(py: Python, text: Text, options: &str) -> PyResult<Vec<Puzzle>> {
    work::run(py, "{}", |limits| {
        let all = parser(options)?.all(&text.0).take_while(|_| !limits.is_interrupted());
        all.map(|read| read.map(Puzzle)).collect()
    })
}
