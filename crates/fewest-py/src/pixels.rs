//! A puzzle's picture as an environment's frame.

use fewest::draw::{Lettering, Picture};
use fewest_front::Error;
use pyo3::prelude::*;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::failure::shielded;
use crate::puzzle::Puzzle;

/// The height, the width, and four bytes for each pixel.
#[pyfunction]
pub fn pixels(puzzle: &Puzzle) -> PyResult<(u32, u32, Vec<u8>)> {
    shielded(|| {
        let svg = Picture::new(puzzle.0.puzzle()).svg(&Lettering::built_in());
        let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default());
        let tree = tree.map_err(Error::argument)?;
        let (width, height) = tree.size().to_int_size().dimensions();
        let pixmap = Pixmap::new(width, height);
        let mut pixmap = pixmap.ok_or_else(|| Error::argument("the picture is too large"))?;
        pixmap.fill(Color::WHITE);
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        Ok((height, width, pixmap.take()))
    })
}
