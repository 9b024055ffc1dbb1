//! Puzzles on their way to a worker: a line for each, which means the same wherever it is cut from.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use fewest_front::{Error, record};
use pyo3::prelude::*;

use crate::batch::Settings;
use crate::reading::{encoding, parser};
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
    work::run(py, "{}", |limits| {
        let (parser, mut count) = (parser(options)?, 0);
        let unwritable =
            |error| Error::argument(format!("cannot write beside the output: {error}"));
        for read in parser.stream(encoding(label)?.decode(input)) {
            let line = match read {
                _ if limits.is_interrupted() => break,
                Ok(puzzle) => record::json(&puzzle.save_bare()?),
                Err(error) => record::json(&record::invalid(&error)),
            };
            writeln!(spool, "{line}").map_err(unwritable)?;
            count += 1;
        }
        spool.flush().map(|()| count).map_err(unwritable)
    })
}

/// What the command prints for these lines.
#[pyfunction]
pub fn solve_packed(py: Python, lines: &str, settings: Settings) -> PyResult<String> {
    let Settings(reading, spending, metric) = &settings;
    work::run(py, spending, |limits| {
        let (parser, mut records) = (parser(reading)?, String::new());
        for line in lines.lines().take_while(|_| !limits.is_interrupted()) {
            if line.starts_with(INVALID) {
                records += line;
            } else {
                let held = parser.restore(serde_json::from_str(line)?)?;
                let (puzzle, metric) = (held.puzzle(), held.metric(metric.as_deref())?);
                let (outcome, _) = limits.alone(|budget| puzzle.solve(metric, budget));
                let solution = record::solution(puzzle, held.name(), metric, &outcome, None);
                let notes = held.notes().on_outcome(metric, &outcome);
                records += &record::json(&record::noted(solution, &notes));
            }
            records.push('\n');
        }
        Ok(records)
    })
}
