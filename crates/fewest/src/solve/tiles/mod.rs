//! The solver for numbered tiles: parity, and then IDA* on pattern databases that grow with the work.

mod abstraction;
mod additive;
mod combinations;
mod heuristic;
mod maximum;
mod numbered;
mod partition;
mod pushes;
mod regions;
mod shape;
mod space;
mod steps;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::bits::MANY_WIDTHS;
use super::{Heuristic, Job, Menu, Strategy};
use crate::pdb::Growth;
use crate::puzzle::Memo;
use crate::puzzle::slide::{Board, Direction, Slide, Tiles};
use crate::search::{Algorithm, AnyMethod, IdaStar, Method, Outcome, Portfolio, Result};
use abstraction::{Databases, LARGE, SMALL};
pub(super) use numbered::number_positions;
use pushes::Pushes;
use shape::Shape;
use space::{Arrangements, pack};
use steps::Steps;

/// Tables that are asked for by name are built at once, as if for a search of so many nanoseconds.
const ASKED_FOR: u64 = 50_000_000;

pub(super) const MENU: Menu = Menu {
    heuristics: &[
        Heuristic::Misplaced,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::Pdb,
    ],
    informed: Algorithm::IdaStar,
    has_one_goal: true,
};

/// By default, the blank's way is the first among the shortest, in the order up, down, left, right.
pub(super) fn solve(job: Job, board: &Board, tiles: &Tiles) -> Outcome<Slide> {
    if tiles.obstacle().is_some() {
        job.meter.credit("parity");
        return Outcome::Unsolvable;
    }
    let method = match tiles.homes.len() {
        ..=16 if MANY_WIDTHS => method::<16, { SMALL.1 }>(job, tiles),
        cells if cells <= SMALL.0 => method::<{ SMALL.0 }, { SMALL.1 }>(job, tiles),
        _ => method::<{ LARGE.0 }, { LARGE.1 }>(job, tiles),
    };
    Portfolio::run_alone(job.meter, method).map(|path| slides(board, tiles, &path))
}

fn method<'m, const N: usize, const G: usize>(
    job: Job<'m>,
    tiles: &Tiles,
) -> Result<AnyMethod<'m, u8>> {
    let Job { meter, metric, strategy: Strategy { algorithm, heuristic } } = job;
    let (rules, start) = (Databases::of(tiles, metric), &tiles.homes);
    let library = || if meter.may_share() { Memo::common().get() } else { Arc::default() };
    let has_tables = matches!(heuristic, Heuristic::Auto | Heuristic::Pdb);
    let mut growth = has_tables.then(|| Growth::new(meter, rules, library()));
    if let (Some(growth), Heuristic::Pdb) = (&mut growth, heuristic) {
        growth.improve(meter, 0, Some(ASKED_FOR))?;
    }
    match (algorithm, growth) {
        (Algorithm::Auto | Algorithm::IdaStar, Some(growth)) => Ok(match rules.is_by_pushes {
            true => IdaStar::new(meter, Pushes::new(growth, start, tiles.blank)).boxed(),
            false => IdaStar::new(meter, Steps::<N, G>::new(growth, start)).boxed(),
        }),
        (_, growth) => {
            algorithm.on(meter, Arrangements::<N> { rules, start: pack(start), heuristic, growth })
        }
    }
}

/// `path` has the cells that the blank takes.
fn slides(board: &Board, tiles: &Tiles, path: &[u8]) -> Vec<Slide> {
    let (shape, mut blank) = (Shape::of(tiles), tiles.blank);
    let mut pieces =
        Vec::from_iter((0..shape.count()).map(|cell| board.piece_at(tiles.size.cell(cell))));
    let slide = |&to: &u8| {
        let (from, to) = (std::mem::replace(&mut blank, to.into()), usize::from(to));
        let is_nearer = |cell| tiles.size.distance(cell, from) < tiles.size.distance(to, from);
        let way =
            (0..Direction::ALL.len()).find(|&way| shape.beside(to, way).is_some_and(is_nearer))?;
        let piece = pieces[to]?;
        shape.push(&mut pieces, from, to);
        Slide::along(&board.pieces()[piece], vec![Direction::ALL[way]])
    };
    path.iter().map_while(slide).collect()
}
