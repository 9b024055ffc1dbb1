//! Puzzles on their way to a worker: a line for each, which means the same wherever it is cut from.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use fewest_front::settings::as_flags;
use fewest_front::{Error, Parser, record};
use pyo3::prelude::*;

use crate::reading::encoding;
use crate::work;

/// A puzzle that cannot be read travels as its record, which begins so.
const INVALID: &str = r#"{"status":"invalid""#;

/// Appends the puzzles of one file to another, and counts them.
#[pyfunction]
pub fn pack(
    py: Python,
    input: PathBuf,
    label: Option<&str>,
    options: &str,
    spool: PathBuf,
) -> PyResult<u64> {
    let (input, spool) =
        (File::open(input)?, File::options().append(true).create(true).open(spool)?);
    let mut spool = BufWriter::new(spool);
    work::run(py, options, |request, limits| {
        let (parser, mut count) = (Parser::new(request)?, 0);
        let unwritable =
            |error| Error::argument(format!("cannot write beside the output: {error}"));
        for read in parser.stream(encoding(label)?.decode(input)) {
            let line = match read {
                _ if limits.is_interrupted() => break,
                Ok(puzzle) => record::json(&parser.save(&puzzle)?),
                Err(error) => record::json(&record::invalid(&error.respelled(as_flags))),
            };
            writeln!(spool, "{line}").map_err(unwritable)?;
            count += 1;
        }
        spool.flush().map(|()| count).map_err(unwritable)
    })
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
                let (puzzle, metric) = (held.puzzle(), held.metric(request.counting.metric));
                let found = limits.solve(&request.searching, puzzle, metric).0?;
                let solution = record::solution(puzzle, held.name(), &found, None);
                let notes = Vec::from_iter(
                    held.notes().on_outcome(&found).iter().map(|note| as_flags(note)),
                );
                records += &record::json(&record::noted(solution, &notes));
            }
            records.push('\n');
        }
        Ok(records)
    })
}
