//! Levels and solutions as text.

mod collection;
mod drawing;
mod input;
mod notation;
mod output;
mod rows;
