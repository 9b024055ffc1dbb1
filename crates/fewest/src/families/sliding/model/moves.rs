//! A move of one piece.

use std::fmt::{self, Write};
use std::num::NonZeroU16;

use smol_str::SmolStr;

use super::{Direction, Piece};
use crate::Metric;

/// One piece's journey. It displays as `B-1` or `A+4`, where plus is right or down, or as a path
/// with a letter for each cell, such as `G:DDR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    label: SmolStr,
    route: Route,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Route {
    Straight(Direction, NonZeroU16),
    Path(Box<[Direction]>),
}

impl Slide {
    /// `None` for a journey of no cells.
    pub(crate) fn straight(piece: &Piece, direction: Direction, cells: usize) -> Option<Self> {
        let cells = NonZeroU16::new(cells.try_into().unwrap_or(u16::MAX))?;
        Some(Self { label: piece.label.clone(), route: Route::Straight(direction, cells) })
    }

    /// `None` for a journey of no cells.
    pub(crate) fn along(piece: &Piece, path: Vec<Direction>) -> Option<Self> {
        let label = piece.label.clone();
        (!path.is_empty()).then(|| Self { label, route: Route::Path(path.into()) })
    }

    /// The label of the piece that moves.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The direction of each cell travelled.
    pub fn path(&self) -> impl Iterator<Item = Direction> + '_ {
        let (directions, each) = match &self.route {
            Route::Straight(direction, cells) => (std::slice::from_ref(direction), cells.get()),
            Route::Path(path) => (&path[..], 1),
        };
        directions.iter().flat_map(move |&direction| std::iter::repeat_n(direction, each.into()))
    }

    pub(crate) fn cost(&self, metric: Metric) -> u32 {
        match (metric, &self.route) {
            (Metric::Steps, _) => self.path().count() as u32,
            (Metric::Slides, Route::Path(path)) => path.chunk_by(|a, b| a == b).count() as u32,
            _ => 1,
        }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)?;
        match &self.route {
            Route::Straight(direction, cells) => {
                f.write_char(if direction.is_forward() { '+' } else { '-' })?;
                match char::from_digit(cells.get().into(), 10) {
                    Some(digit) => f.write_char(digit),
                    None => write!(f, "{cells}"),
                }
            }
            Route::Path(path) => {
                f.write_char(':')?;
                path.iter().try_for_each(|direction| f.write_char(direction.letter()))
            }
        }
    }
}
