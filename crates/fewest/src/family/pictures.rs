//! How a family is drawn.

use super::Output;
use crate::draw::Lettering;
use crate::draw::figure::{Figure, Stretch};
use crate::draw::terminal;

pub(crate) trait Pictures: Output {
    /// The position as a ground with sprites on it.
    fn figure(&self, lettering: &Lettering) -> Figure;

    /// A function that is given each move from this position on, with the position before it, and
    /// says how the sprites go.
    fn animator(&self) -> impl FnMut(&Self, &Self::Move) -> Vec<Stretch>;

    /// The lines that show the position in a terminal.
    fn terminal(&self, _has_colour: bool) -> Vec<String> {
        terminal::columns(&self.cells())
    }
}
