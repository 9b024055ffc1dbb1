//! Lanes boards of up to 8 by 8 as bare bitboards.
//!
//! Making levels means exploring millions of small state spaces, so nothing here needs setting up
//! for a board, as the solver's kernel does, and the buffers are used again and again.

mod anneal;
mod harvest;
mod lane;
mod lot;
mod lots;
mod polish;
mod scout;
mod sweep;

pub(super) use anneal::anneal;
pub(super) use harvest::{harvest, lane_choices};
use lot::Lot;
pub(super) use lot::{SIDE, Yard};
