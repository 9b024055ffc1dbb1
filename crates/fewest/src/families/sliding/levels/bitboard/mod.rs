//! Lanes boards of up to 8 by 8 as bare bitboards.
//!
//! Making levels means exploring millions of small state spaces, so nothing here needs setting up
//! for a board, as the solver's kernel does, and the buffers are used again and again.

mod anneal;
mod cluster;
mod harvest;
mod lane;
mod minimise;
mod position;
mod positions;
mod retrograde;

pub(super) use anneal::anneal;
pub(super) use harvest::{harvest, lane_choices};
pub(super) use position::{Floor, SIDE};
