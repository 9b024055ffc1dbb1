//! Definitions of permutation puzzles, their positions and their moves, as text.

mod algorithm;
mod built_in;
mod commands;
mod cubies;
mod definition;
mod description;
mod dialect;
mod face_orders;
mod facelets;
mod goal;
mod input;
mod kpuzzle;
mod named_goals;
mod notation;
mod output;
mod partial_facelets;
mod phases;
mod positions;
mod recipe;
mod scramble;
mod sequences;
mod symbols;
mod timer;
mod toml;
mod tws;
mod written;
