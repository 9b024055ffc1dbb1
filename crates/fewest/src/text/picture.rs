//! From rows of cells to a board, with each fault traced to its place in the text.

use super::error::quote;
use super::kind::is_letter;
use super::lines::Line;
use super::table::usual;
use super::tokens::digits;
use super::{Entry, Options, ReadError};
use crate::slide::{Axis, Cell, Direction, Draft, Fault, Flaw, MAX_SIDE, Motion, Terrain};

pub(super) struct Row<'a> {
    pub line: &'a Line,
    /// Slices of the line's text.
    pub cells: Vec<&'a str>,
}

/// What a cell's text stands for.
pub(super) enum Mark<'a> {
    Ground(Terrain),
    Piece(&'a str),
}

/// A format's reading of a cell, or why it has none.
pub(super) type Legend = fn(&str) -> Result<Mark<'_>, String>;

const MAX_LABEL: usize = 32;

/// The legend of `line` and `grid`.
pub(super) fn letters(cell: &str) -> Result<Mark<'_>, String> {
    match cell {
        "" | "." | "@" | "o" | "0" | ".." | "..." => Ok(Mark::Ground(Terrain::Floor)),
        "x" | "#" | "##" => Ok(Mark::Ground(Terrain::Wall)),
        _ => label(cell).map(Mark::Piece),
    }
}

pub(super) fn label(text: &str) -> Result<&str, String> {
    if text.len() > MAX_LABEL {
        Err(format!("the label {} is past the limit of {MAX_LABEL} bytes", quote(text)))
    } else if !text.is_empty() && text.chars().all(is_letter) {
        Ok(text)
    } else {
        Err(format!("{} is not a piece, a wall or an empty cell", quote(text)))
    }
}

/// The legend of `numbers`.
pub(super) fn integers(cell: &str) -> Result<Mark<'_>, String> {
    match digits(cell) {
        Some("0") => Ok(Mark::Ground(Terrain::Floor)),
        Some(digits) => label(digits).map(Mark::Piece),
        None if matches!(cell, "" | ".") => Ok(Mark::Ground(Terrain::Floor)),
        None => Err(format!("{} is not a whole number from 0 up", quote(cell))),
    }
}

/// A format's rule for which piece is the target.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Named(&'a str),
    /// `X` where it looks like a course's red car, else `A`.
    XOrA,
}

/// A drawing of a board. It has at least one row, and its rows are even.
pub(super) struct Picture<'a> {
    /// Each cell's line and text, row by row.
    cells: Vec<(&'a Line, &'a str)>,
    columns: usize,
}

impl<'a> Picture<'a> {
    pub fn from_rows(first: &Line, rows: &[Row<'a>]) -> Result<Self, ReadError> {
        let width = usual(rows.iter().map(|row| row.cells.len())).filter(|&width| width > 0);
        let columns = width.ok_or_else(|| first.fault("there is no board here"))?;
        let limit = |what| format!("this board is past the limit of {MAX_SIDE} {what}");
        if let Some(row) = rows
            .iter()
            .find(|row| row.cells.len() > MAX_SIDE.max(columns))
            .or(rows.first().filter(|_| columns > MAX_SIDE))
        {
            return Err(row.line.error(row.cells.get(MAX_SIDE).unwrap_or(&""), limit("columns")));
        }
        if let Some(Row { line, cells }) = rows.iter().find(|row| row.cells.len() != columns) {
            let message =
                format!("this row has {} cells, but the others have {columns}", cells.len());
            let end = cells.last().map_or("", |last| &last[last.len()..]);
            return Err(line.error(cells.get(columns).unwrap_or(&end), message));
        }
        if let Some(row) = rows.get(MAX_SIDE) {
            return Err(row.line.fault(limit("rows")));
        }
        let cells = rows.iter().flat_map(|row| row.cells.iter().map(|&cell| (row.line, cell)));
        Ok(Self { cells: cells.collect(), columns })
    }

    /// `cells` must fill one or more rows.
    pub fn from_cells(cells: Vec<(&'a Line, &'a str)>, columns: usize) -> Self {
        Self { cells, columns }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.columns, self.columns)
    }

    pub fn locate(&self, flaw: Flaw) -> ReadError {
        let index = flaw.cell.map_or(0, |at| at.row as usize * self.columns + at.column as usize);
        let (line, cell) = self.cells[index.min(self.cells.len() - 1)];
        line.error(cell, flaw.message)
    }

    pub fn draft(&self, legend: Legend) -> Result<Draft, ReadError> {
        let (rows, columns) = self.size();
        let mut draft = Draft::new(rows, columns).map_err(|flaw| self.locate(flaw))?;
        for (row, cells) in self.cells.chunks(columns).enumerate() {
            for (column, &(line, text)) in cells.iter().enumerate() {
                let cell = Cell::new(row, column);
                match legend(text).map_err(|message| line.error(text, message))? {
                    Mark::Ground(terrain) => draft.lay(cell, terrain),
                    Mark::Piece(label) => {
                        draft.place(cell, label).map_err(|flaw| self.locate(flaw))?
                    }
                }
            }
        }
        Ok(draft)
    }

    /// A blocks puzzle, with this as its start.
    pub fn blocks(
        &self,
        legend: Legend,
        goal: &Self,
        goal_legend: Legend,
    ) -> Result<Entry, ReadError> {
        match self.draft(legend)?.into_blocks(&goal.draft(goal_legend)?) {
            Ok(board) => Ok(Entry::board(board, Vec::new())),
            Err(Fault::Start(flaw)) => Err(self.locate(flaw)),
            Err(Fault::Goal(flaw)) => Err(goal.locate(flaw)),
        }
    }

    pub fn board(
        &self,
        legend: Legend,
        target: Target,
        options: &Options,
    ) -> Result<Entry, ReadError> {
        if let Some((rows, columns)) = options.size.filter(|&size| size != self.size()) {
            let (found_rows, found_columns) = self.size();
            let message = format!(
                "this board is {found_rows}x{found_columns}, but --size says {rows}x{columns}"
            );
            return Err(self.locate(Flaw { message, cell: None }));
        }
        finish(self.draft(legend)?, target, options).map_err(|flaw| self.locate(flaw))
    }
}

/// Finishes a board that has no picture of its goal, with what the options override.
pub(super) fn finish(draft: Draft, target: Target, options: &Options) -> Result<Entry, Flaw> {
    let blocks =
        |draft: Draft, goal: Draft, notes| Ok(Entry::board(draft.into_blocks(&goal)?, notes));
    let may_be_klotski =
        options.rules != Some(Motion::Lanes) && options.exit.is_none() && options.target.is_none();
    if let Some(goal) = may_be_klotski.then(|| draft.klotski_goal()).flatten() {
        return blocks(draft, goal, Vec::new());
    }
    let exit = options.exit.unwrap_or(Direction::Right);
    let has_capitals =
        || draft.pieces().iter().any(|piece| piece.label().contains(char::is_uppercase));
    let find = |label: &str| {
        let small = || draft.find(&label.to_lowercase()).filter(|_| !has_capitals());
        draft.find(label).or_else(small).map(|piece| &draft.pieces()[piece])
    };
    let mut notes = Vec::new();
    let wanted = match (&options.target, target) {
        (Some(label), _) => label,
        (None, Target::Named(label)) => label,
        (None, Target::XOrA) => {
            let lies =
                |label, axis: Axis| find(label).is_some_and(|piece| piece.axis() == Some(axis));
            let (x, a) = (lies("X", exit.axis()), lies("A", exit.axis()));
            let chosen =
                if x && (draft.pieces().len() < 24 || find("A").is_none()) { "X" } else { "A" };
            if x && a {
                notes.push(format!(
                    "both X and A could be the target: took {chosen} (see --target)"
                ));
            }
            chosen
        }
    };
    let by_number = || find("1").filter(|_| options.target.is_none());
    let label = find(wanted).or_else(by_number).map_or(wanted, |piece| piece.label()).to_owned();
    if options.rules == Some(Motion::Blocks) {
        let (goal, side) = (draft.exit_goal(&label, exit)?, exit.side());
        notes.push(format!("the goal is {label} moved straight to the {side} edge; for another, use the toml format"));
        return blocks(draft, goal, notes);
    }
    let board = draft.into_lanes(&label, exit, options.finish.unwrap_or_default())?;
    Ok(Entry::board(board, notes))
}
