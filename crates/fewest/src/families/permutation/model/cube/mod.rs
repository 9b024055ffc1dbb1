//! The built-in cubes: their facelets, their pieces and their notation.

mod anchored;
mod colours;
mod free;
mod geometry;

pub(crate) use anchored::{Orientation, UPRIGHT};
pub(crate) use geometry::{CUBE_SIZES, Cube, Cubie, FACES, NET};
