//! Which solutions to list.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use fewest::{Budget, Metric, Move, Puzzle};
use serde::Deserialize;

use super::Found;

/// Is given each solution as it is found, and may ask for no more.
pub type OnSolution<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(next_help_heading = "Listing"))]
#[serde(default)]
pub struct Listing {
    /// List every shortest solution
    #[cfg_attr(feature = "flags", arg(long))]
    #[serde(skip)]
    all: bool,
    /// List longer solutions too, up to this length
    #[cfg_attr(feature = "flags", arg(long, value_name = "N"))]
    up_to: Option<u32>,
    /// List no more than this many
    #[cfg_attr(feature = "flags", arg(long, value_name = "N"))]
    max_solutions: Option<NonZeroU64>,
    /// List only one order of moves that commute
    #[cfg_attr(feature = "flags", arg(long))]
    one_order: bool,
}

impl Listing {
    /// Whether a command's flags ask for a list.
    pub fn is_wanted(&self) -> bool {
        self.all || self.one_order || self.up_to.is_some() || self.max_solutions.is_some()
    }

    /// The solutions are kept unless there is something to hand them to.
    pub fn list(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        budget: &Budget,
        on_solution: Option<OnSolution>,
    ) -> Found {
        let mut listing = fewest::Listing::default();
        (listing.up_to, listing.most) = (self.up_to, self.max_solutions.map(NonZeroU64::get));
        listing.is_one_order = self.one_order;
        let list = match on_solution {
            Some(on_solution) => puzzle.list_each(metric, listing, budget, on_solution),
            None => puzzle.list(metric, listing, budget),
        };
        let (outcome, (cost, is_good_enough, spill_error, link)) =
            (list.outcome.clone(), Default::default());
        Found { metric, outcome, cost, is_good_enough, spill_error, list: Some(list), link }
    }
}
