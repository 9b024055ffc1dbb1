//! From Python's text to puzzles.

use std::io::Read;

use fewest::text::Encoding;
use fewest_front::request::Request;
use fewest_front::{Error, Parser};
use pyo3::prelude::*;

use crate::failure::shielded;
use crate::puzzle::Puzzle;
use crate::text::Text;
use crate::work;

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

#[pyfunction]
pub fn parse(py: Python, text: Text, options: &str) -> PyResult<Puzzle> {
    py.detach(|| shielded(|| Parser::new(&Request::from_json(options)?)?.one(&text.0).map(Puzzle)))
}

/// Reads with the definition of a model, if that has one.
#[pyfunction]
pub fn read_like(text: Text, model: Option<&Puzzle>) -> PyResult<Vec<Puzzle>> {
    shielded(|| {
        Parser::like(model.map(|model| &model.0))?
            .all(&text.0)
            .map(|read| read.map(Puzzle))
            .collect()
    })
}

#[pyfunction]
pub fn read(py: Python, text: Text, options: &str) -> PyResult<Vec<Puzzle>> {
    work::run(py, options, |request, limits| {
        let all = Parser::new(request)?.all(&text.0).take_while(|_| !limits.is_interrupted());
        all.map(|read| read.map(Puzzle)).collect()
    })
}
