//! Pictures of a permutation puzzle.

mod cells;
mod rings;
mod terminal;

use super::model::{Position, Turn};
use super::rotation::Symbols;
use crate::draw::Lettering;
use crate::draw::figure::{Figure, Stretch};
use crate::draw::terminal::columns;
use crate::family::{Output, Pictures};

impl Pictures for Position {
    fn figure(&self, lettering: &Lettering) -> Figure {
        cells::figure(&cells::as_drawn(self.clone()), lettering)
    }

    fn animator(&self) -> impl FnMut(&Self, &Turn) -> Vec<Stretch> {
        let drawn = cells::as_drawn(self.clone());
        let arrangement = cells::Arrangement::new(drawn.definition());
        let mut sprites = drawn.pieces().iter().map(|piece| piece.modulus).enumerate().collect();
        move |_, turn| arrangement.stretches(&mut sprites, turn)
    }

    fn terminal(&self, has_colour: bool) -> Vec<String> {
        match (Symbols::of(self), self.net()) {
            (Some(symbols), _) => terminal::cross(symbols, has_colour),
            (_, Some(net)) => terminal::net(&net, has_colour),
            _ => columns(&self.cells()),
        }
    }
}
