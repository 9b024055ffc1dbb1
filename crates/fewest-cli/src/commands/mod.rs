//! One file for each command. Each `run` fails only if the command cannot start.

pub mod analyze;
pub mod cache;
pub mod compare;
pub mod convert;
pub mod describe;
pub mod enumerate;
pub mod generate;
pub mod judge;
pub mod render;
pub mod shorten;
pub mod solve;
pub mod verify;
