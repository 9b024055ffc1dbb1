//! Anytime search: methods that find a solution early and shorten it, and prove nothing.
//!
//! They see a puzzle as a [`Graph`](super::Graph).

mod ancestry;
mod attempts;
mod beam_pass;
mod best_first;
mod corridor;
mod finder;
mod greedy_beam;
mod layer;
mod neighbourhood;
mod perimeter;
mod pieces;
mod translate;

pub(crate) use attempts::LazyGraph;
pub(crate) use beam_pass::{Guide, HOPELESS};
pub(crate) use finder::{Attempt, Finder};
pub(crate) use greedy_beam::{GreedyBeam, Guides};
pub(crate) use layer::Quotas;
pub(crate) use pieces::Pieces;
pub(crate) use translate::{SpaceGraph, Translate};
