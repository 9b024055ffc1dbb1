//! Analysis, generation and episodes.

mod episode;
mod maker;
mod numbered;
mod room;

use super::model::{Ground, Warehouse};
use super::solve::grid::for_words;
use crate::Metric;
use crate::family::{Levels, Model};
use crate::levels::level::{Result, refuse};
use crate::levels::{Environment, Maker, Numbered};
use crate::puzzle::geometry::Cell;
use crate::search::Meter;
use episode::Pushing;
use maker::{Pulling, Rooms};
use numbered::number_positions;

impl Levels for Warehouse {
    fn environment(&self, metric: Metric) -> Result<Box<dyn Environment>> {
        Ok(Box::new(Pushing::new(self.clone(), metric)))
    }

    fn number_positions(&self, meter: &Meter, metric: Metric) -> Result<Box<dyn Numbered>> {
        Ok(for_words!(self, number_positions)(meter, self, metric)?)
    }

    /// Most positions are lost, and a search sees that at once.
    fn suits_a_distance_map(&self) -> bool {
        false
    }

    /// It does not tell apart the cells that the player can walk to.
    fn free_outline(&self) -> String {
        let (routes, size) = (self.routes(None), self.size());
        let sign = |cell: Cell| match (routes.reach(cell), self.ground(cell)) {
            (true, Ground::Goal) => '+',
            (true, _) => '@',
            _ => self.sign(cell, '-'),
        };
        let image = |symmetry: u8| {
            let [flips_rows, flips_columns, is_turned] = [1, 2, 4].map(|bit| symmetry & bit != 0);
            let flipped =
                |at: usize, count: usize, flips: bool| if flips { count - 1 - at } else { at };
            let cell = |row, column| {
                Cell::new(
                    flipped(row, size.rows, flips_rows),
                    flipped(column, size.columns, flips_columns),
                )
            };
            let (lines, width) =
                if is_turned { (size.columns, size.rows) } else { (size.rows, size.columns) };
            let line = |line| {
                (0..width)
                    .map(move |at| sign(if is_turned { cell(at, line) } else { cell(line, at) }))
                    .chain(['|'])
            };
            String::from_iter((0..lines).flat_map(line))
        };
        (0..8).map(image).min().unwrap_or_default()
    }

    fn maker(&self, metric: Metric) -> Result<Box<dyn Maker>> {
        self.obstacle().map_or(Ok(()), refuse)?;
        Ok(Box::new(Pulling { rooms: Rooms::Like(self.clone()), metric }))
    }
}
