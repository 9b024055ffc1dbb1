//! Boards and their moves as text.

mod aim;
mod description;
mod diagnosis;
mod exit;
mod formats;
mod input;
mod letters;
mod notation;
mod output;
mod picture;
mod printed;
mod record;
mod rejoin;
mod sheet;
mod slide_moves;
mod table;
mod target;
mod tile_goal;
mod tile_moves;
mod tile_rows;
mod writer;
mod written;
