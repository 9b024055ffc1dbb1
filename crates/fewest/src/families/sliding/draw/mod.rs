//! Pictures of a board.

mod board;
mod shapes;
mod terminal;

use super::model::{Board, Slide};
use crate::draw::Lettering;
use crate::draw::figure::{Figure, Stretch};
use crate::family::Pictures;

impl Pictures for Board {
    fn figure(&self, lettering: &Lettering) -> Figure {
        board::figure(self, lettering)
    }

    fn animator(&self) -> impl FnMut(&Self, &Slide) -> Vec<Stretch> {
        board::stretches
    }

    fn terminal(&self, has_colour: bool) -> Vec<String> {
        terminal::draw(self, has_colour)
    }
}
