//! Puzzles on their way to a worker: a line for each, which means the same wherever it is cut from.

use std::io::{self, Read};

use fewest_front::request::Request;
use fewest_front::settings::as_flags;
use fewest_front::{Error, ErrorKind, Parser, record};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::failure::shielded;
use crate::reading::encoding;
use crate::work;

/// A puzzle that cannot be read travels as its record, which begins so.
const INVALID: &str = r#"{"status":"invalid""#;

/// Python's `read(size)` as a reader. An exception ends the input, and is kept to be raised.
struct Source<'a, 'py> {
    read: &'a Bound<'py, PyAny>,
    raised: &'a mut Option<PyErr>,
}

impl Read for Source<'_, '_> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        if self.raised.is_some() {
            return Ok(0);
        }
        let bytes =
            self.read.call1((buffer.len(),)).and_then(|bytes| Ok(bytes.cast_into::<PyBytes>()?));
        let bytes = bytes.map_err(|error| *self.raised = Some(error));
        bytes.map_or(Ok(0), |bytes| io::Write::write(&mut buffer, bytes.as_bytes()))
    }
}

fn invalid(error: Error) -> String {
    record::json(&record::invalid(&error.respelled(as_flags)))
}

/// Calls `write` with a line for each puzzle in the bytes that `read` gives, and counts the lines.
#[pyfunction]
pub fn pack(
    read: &Bound<PyAny>,
    write: &Bound<PyAny>,
    label: Option<&str>,
    options: &str,
) -> PyResult<u64> {
    let (parser, encoding) =
        shielded(|| Ok((Parser::new(&Request::from_json(options)?)?, encoding(label)?)))?;
    let (mut raised, mut count) = (None, 0);
    let mut puzzles = parser.stream(encoding.decode(Source { read, raised: &mut raised }));
    let to_line = |puzzle| match puzzle {
        Ok(puzzle) => Ok(record::json(&parser.save(&puzzle)?) + "\n"),
        Err(error) => Ok(invalid(error) + "\n"),
    };
    while let Some(line) = shielded(|| puzzles.next().map(to_line).transpose())? {
        write.call1((PyBytes::new(write.py(), line.as_bytes()),))?;
        write.py().check_signals()?;
        count += 1;
    }
    drop(puzzles);
    raised.map_or(Ok(count), Err)
}

/// What the command prints for these lines.
#[pyfunction]
pub fn solve_packed(py: Python, lines: &str, options: &str) -> PyResult<String> {
    work::run(py, options, |request, limits| {
        let (parser, mut records) = (Parser::new(request)?, String::new());
        for line in lines.lines().take_while(|_| !limits.is_interrupted()) {
            if line.starts_with(INVALID) {
                records += line;
            } else {
                let held = parser.load(serde_json::from_str(line)?)?;
                let (puzzle, metric) = (held.puzzle(), held.metric(request.counting.metric)?);
                records += &match limits.solve(&request.searching, puzzle, metric).0 {
                    Ok(found) => {
                        let solution = record::solution(puzzle, held.name(), &found);
                        let notes = held.notes().on_outcome(&found);
                        let notes = Vec::from_iter(notes.iter().map(|note| as_flags(note)));
                        record::json(&record::noted(solution, &notes))
                    }
                    Err(error) if error.kind == ErrorKind::Internal => return Err(error),
                    // The algorithm or the heuristic cannot serve this puzzle, but may serve others.
                    Err(refusal) => invalid(refusal),
                };
            }
            records.push('\n');
        }
        Ok(records)
    })
}
