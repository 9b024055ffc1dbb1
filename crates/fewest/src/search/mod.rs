//! Search algorithms. Nothing here knows a puzzle: each is generic over a [`Space`].

mod a_star;
mod algorithm;
pub(crate) mod anytime;
mod automaton;
mod beam;
mod bidirectional;
mod breadth_first;
mod budget;
mod cache;
mod closed_set;
mod depth_first;
mod effort;
mod expander;
mod explore;
mod fingerprint;
mod hashed;
mod hints;
mod ida_star;
mod meter;
mod method;
mod nearest;
mod outcome;
mod parent_links;
mod portfolio;
mod ranked;
mod registry;
mod relay;
mod sat;
mod search_tree;
mod sorted;
mod space;
mod spelled;
mod spill;
mod store;
mod vectors;

pub use algorithm::Algorithm;
pub use budget::{Budget, Progress};
pub use cache::Cache;
pub use meter::Stats;
pub use outcome::Outcome;

pub(crate) use a_star::AStar;
pub(crate) use automaton::{Alphabet, Automaton, Onward};
pub(crate) use breadth_first::BreadthFirst;
pub(crate) use closed_set::ClosedSet;
pub(crate) use depth_first::{Node, Tally, Tree, Wanted};
pub(crate) use expander::{Edge, Expander, Rooted, follow_each};
pub(crate) use explore::{Explored, UNREACHED, distances};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use hashed::Hashed;
pub(crate) use hints::{prefer_huge_pages, prefetch};
pub(crate) use ida_star::IdaStar;
pub(crate) use meter::{Charge, Halt, Meter, Result};
pub(crate) use method::{AnyMethod, Finding, Method};
pub(crate) use nearest::Nearest;
pub(crate) use portfolio::Portfolio;
pub(crate) use ranked::Ranked;
pub(crate) use registry::{Key, Registry, mix};
pub(crate) use sat::{CoreGuided, Encoding, Event, Literal, Solver};
pub(crate) use sorted::{Flat, Lookahead, SortedLayers, Storable};
pub(crate) use space::{Ordinal, Probe, Space, Survey};
pub(crate) use spelled::Spelling;
pub(crate) use store::Store;
pub(crate) use vectors::vectorised;
pub(crate) fn knob(name: &str, d: usize) -> usize {
    std::env::var(name).map_or(d, |s| s.parse().unwrap())
}
