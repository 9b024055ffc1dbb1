//! Search algorithms. Nothing here knows a puzzle: each is generic over a [`Space`].

mod a_star;
mod algorithm;
mod beam;
mod bidirectional;
mod breadth_first;
mod budget;
mod cache;
mod closed_set;
mod depth_first;
mod expander;
mod explore;
mod hashed;
mod ida_star;
mod meter;
mod method;
mod nearest;
mod outcome;
mod parent_links;
mod portfolio;
mod ranked;
mod registry;
mod search_tree;
mod space;
mod store;

pub use algorithm::Algorithm;
pub use budget::{Budget, Progress};
pub use cache::Cache;
pub use meter::Stats;
pub use outcome::Outcome;

pub(crate) use a_star::AStar;
pub(crate) use breadth_first::BreadthFirst;
pub(crate) use closed_set::ClosedSet;
pub(crate) use depth_first::{Node, Tally, Tree, Wanted};
pub(crate) use expander::{Edge, Expander, Rooted};
pub(crate) use explore::{Explored, UNREACHED, distances};
pub(crate) use hashed::Hashed;
pub(crate) use ida_star::IdaStar;
pub(crate) use meter::{Charge, Halt, Meter, Result};
pub(crate) use method::{AnyMethod, Finding, Method};
pub(crate) use nearest::Nearest;
pub(crate) use portfolio::Portfolio;
pub(crate) use ranked::Ranked;
pub(crate) use registry::{Key, Registry, mix};
pub(crate) use space::{Ordinal, Probe, Space, Survey};
pub(crate) use store::Store;
