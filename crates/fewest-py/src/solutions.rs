//! Solutions as a column for each field. Decoding JSON would take a fifth as long as a batch does.

use std::collections::HashMap;
use std::fmt::Write;

use fewest::{Metric, Move};
use fewest_front::request::Found;
use fewest_front::settings::notes_with_options;
use fewest_front::{Portable, record};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// One solution. The thread that found it spells its moves, a line for each.
pub struct Row {
    status: &'static str,
    metric: Metric,
    moves: Option<String>,
    lower_bound: Option<u32>,
    best: Option<String>,
    symbol: Option<u8>,
    blank: Option<String>,
    lurd: Option<String>,
    name: Option<String>,
    notes: Vec<String>,
    /// As JSON.
    stats: Option<String>,
}

fn spell(moves: &[Move]) -> String {
    let mut lines = String::new();
    moves.iter().for_each(|played| _ = writeln!(lines, "{played}"));
    lines
}

impl Row {
    pub fn new(held: &Portable, found: &Found) -> Self {
        let Found { metric, cost, .. } = *found;
        let record::Standing { status, answer, lower_bound, best } = record::Standing::of(found);
        let remark = answer.or(best).and_then(|moves| fewest::front::remark(held.puzzle(), moves));
        let said =
            |key| remark.as_ref().filter(|remark| remark.key == key).map(|remark| &remark.value);
        let text = |key| said(key)?.as_str().map(String::from);
        Self {
            status,
            metric,
            moves: answer.map(spell),
            lower_bound,
            best: best.map(spell),
            symbol: answer.and(said("symbol")).and_then(|symbol| symbol.as_u64()?.try_into().ok()),
            blank: answer.and(text("blank")),
            lurd: text("lurd"),
            name: held.name().map(str::to_owned),
            notes: notes_with_options(&held.notes().on_outcome(found)),
            stats: cost.as_ref().map(record::json),
        }
    }
}

#[derive(Default, IntoPyObject)]
pub struct Columns<'py> {
    status: Vec<Bound<'py, PyString>>,
    metric: Vec<Bound<'py, PyString>>,
    length: Vec<Option<usize>>,
    moves: Vec<Option<Bound<'py, PyList>>>,
    lower_bound: Vec<Option<u32>>,
    best: Vec<Option<Bound<'py, PyList>>>,
    symbol: Vec<Option<u8>>,
    blank: Vec<Option<String>>,
    lurd: Vec<Option<String>>,
    name: Vec<Option<String>>,
    notes: Vec<Vec<String>>,
    stats: Vec<Option<String>>,
}

/// Makes each string once, since a batch has few different ones.
struct Words<'a, 'py>(Python<'py>, HashMap<&'a str, Bound<'py, PyString>>);

impl<'a, 'py> Words<'a, 'py> {
    fn get(&mut self, word: &'a str) -> Bound<'py, PyString> {
        self.1.entry(word).or_insert_with(|| PyString::new(self.0, word)).clone()
    }

    fn list(&mut self, lines: Option<&'a str>) -> PyResult<Option<Bound<'py, PyList>>> {
        let words = lines.map(|lines| Vec::from_iter(lines.lines().map(|word| self.get(word))));
        words.map(|words| PyList::new(self.0, words)).transpose()
    }
}

impl<'py> Columns<'py> {
    pub fn new(py: Python<'py>, rows: &[Row]) -> PyResult<Self> {
        let (mut columns, mut words) = (Self::default(), Words(py, HashMap::new()));
        for row in rows {
            let moves = words.list(row.moves.as_deref())?;
            columns.status.push(words.get(row.status));
            columns.metric.push(words.get(row.metric.name()));
            columns.length.push(moves.as_ref().map(PyListMethods::len));
            columns.moves.push(moves);
            columns.lower_bound.push(row.lower_bound);
            columns.best.push(words.list(row.best.as_deref())?);
            columns.symbol.push(row.symbol);
            columns.blank.push(row.blank.clone());
            columns.lurd.push(row.lurd.clone());
            columns.name.push(row.name.clone());
            columns.notes.push(row.notes.clone());
            columns.stats.push(row.stats.clone());
        }
        Ok(columns)
    }
}
