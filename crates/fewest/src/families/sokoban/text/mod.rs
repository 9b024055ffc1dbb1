//! Levels and solutions as text.

mod collection;
mod drawing;
mod input;
mod notation;
mod notes;
mod output;
mod rows;
