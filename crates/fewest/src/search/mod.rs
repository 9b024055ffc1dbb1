//! Search algorithms. Nothing here knows a puzzle: each is generic over a state space.

mod a_star;
mod beam;
mod breadth_first;
mod budget;
mod cache;
mod cascade;
mod distances;
mod fingerprint;
mod flood;
mod hashed;
mod ida_star;
mod index;
mod meter;
mod outcome;
mod portfolio;
mod ranked;
mod seen;
mod space;
mod store;
mod trail;
mod tree;
mod two_ended;

pub use budget::{Budget, Progress};
pub use cache::Cache;
pub use outcome::Outcome;

pub(crate) use a_star::AStar;
pub(crate) use beam::Beam;
pub(crate) use breadth_first::BreadthFirst;
pub(crate) use cascade::{Cascade, Digits, Level, MOST_LEVELS};
pub(crate) use distances::{Distances, Located};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use hashed::Hashed;
pub(crate) use ida_star::{Bounded, Node, Pass, Wanted};
pub(crate) use index::{Key, mix};
pub(crate) use meter::{Charge, Halt, Meter};
pub(crate) use portfolio::{Finding, Method, Portfolio};
pub(crate) use ranked::Ranked;
pub(crate) use seen::Seen;
pub(crate) use space::{Edge, Focused, Informed, Probe, Space, Survey};
pub(crate) use store::Store;
pub(crate) use two_ended::TwoEnded;
