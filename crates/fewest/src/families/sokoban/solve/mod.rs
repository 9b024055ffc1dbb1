//! Searches a level: A* for the proof, feature-space search for a first solution, and vicinity search to
//! shorten that.

mod corral;
mod distances;
mod errands;
mod features;
mod fess;
mod finder;
pub(super) mod grid;
mod groups;
mod kernel;
mod matching;
mod optimiser;
mod packing;
mod patterns;
mod space;
mod spelling;
mod subsets;
mod tables;
mod travel;
mod vicinity;

use super::model::Warehouse;
use crate::family::Solver;
use crate::search::{Algorithm, Entry, Method, Outcome, Plan, Rooted, Spelling};
use crate::solve::{Job, Menu};
use crate::{Heuristic, Metric, Move};
use distances::Distances;
use features::Outlook;
use finder::{Aim, Finder};
use grid::{Grid, for_words};
use kernel::Kernel;
use optimiser::Optimiser;
use space::Pushes;
use spelling::Speller;
use tables::Shelf;

impl Solver for Warehouse {
    fn menu(&self, metric: Metric) -> Menu {
        let menu = Menu::new(&[Heuristic::Matching, Heuristic::Pdb], Algorithm::AStar, false);
        // In steps the pushes have costs, which breadth-first search cannot take.
        if metric == Metric::Pushes { menu } else { Menu { blind: &[], ..menu } }
    }

    fn solve(&self, job: Job) -> Outcome<Move> {
        if self.has_stray_part() {
            Outcome::Unsolvable
        } else {
            for_words!(self, search)(job, self)
        }
    }
}

fn search<const W: usize>(job: Job, level: &Warehouse) -> Outcome<Move> {
    let (Job { meter, metric, strategy, .. }, grid) = (job, Grid::<W>::new(level));
    let Ok(_charge) = meter.charge(Distances::bytes(&grid)) else {
        return job.run(Plan::only(None));
    };
    let Some(kernel) = &Kernel::new(grid, level) else { return Outcome::Unsolvable };
    let (shelf, heuristic) = (&Shelf::new(kernel, metric), strategy.heuristic);
    if heuristic == Heuristic::Pdb && shelf.grow(meter).is_err() {
        return job.run(Plan::only(None));
    }
    let space = &Pushes { kernel, shelf, metric, heuristic, vicinity: None, work: 0 };
    let speller = Speller { level, grid: &kernel.grid, metric };
    let spell = &|pushes: Vec<_>| speller.spell(&pushes);
    let prover = |algorithm: Algorithm| {
        Entry::prover(move || {
            Spelling::new(spell).of(algorithm.in_memory(
                meter,
                space.clone(),
                Rooted::at_start(space.clone()),
            ))
        })
    };
    if strategy.algorithm != Algorithm::Auto {
        return job.run(Plan::new([prover(strategy.algorithm)]));
    }
    let finder = |aim, outlook| {
        Entry::finder(move || {
            Some(Finder::new(meter, space.clone(), speller, aim, outlook).boxed())
        })
    };
    let optimiser = Entry::finder(|| Some(Optimiser::new(meter, space.clone(), speller).boxed()));
    let mut entries = vec![prover(Algorithm::AStar), optimiser];
    entries.extend(
        [&Outlook::OPEN, &Outlook::LOOSE, &Outlook::ORDERLY].map(|it| finder(Aim::First, it)),
    );
    if metric == Metric::Pushes {
        entries.extend([&Outlook::ORDERLY, &Outlook::OPEN].map(|it| finder(Aim::Shortest, it)));
    }
    job.run(Plan::new(entries))
}
