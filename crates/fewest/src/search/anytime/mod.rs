//! Anytime search: methods that find a solution early and shorten it, and prove nothing.
//!
//! They see a puzzle as a [`Graph`], whose states are runs of words of any one length. So each is
//! compiled once for all families and sizes.

mod attempts;
mod beam_pass;
mod best_first;
mod corridor;
mod finder;
mod graph;
mod greedy_beam;
mod neighbourhood;
mod perimeter;
mod states;

pub(crate) use attempts::LazyGraph;
pub(crate) use beam_pass::{Guide, HOPELESS};
pub(crate) use finder::{Attempt, Finder};
pub(crate) use graph::{Graph, Notation, Path, Pieces};
pub(crate) use greedy_beam::{GreedyBeam, Guides};
