//! How hard a lanes board is for a person. `docs/levels.md` says how the weights were fitted.

use super::state_space::{StateSpace, Stride};
use crate::puzzle::slide::Board;
use crate::search::{Meter, Result};

const LENGTH_WEIGHT: f64 = 1.59;
const ASTRAY_WEIGHT: f64 = 0.20;
const SETBACK_WEIGHT: f64 = 0.074;

/// Of the shortest ways to some position.
#[derive(Clone, Copy)]
struct Ways {
    /// The logarithm of the chance that random moves follow one.
    chance: f64,
    /// The fewest moves on any that look like going backward.
    setbacks: u32,
}

/// The space must be measured in moves. `None` if it has no solution.
pub(super) fn difficulty(meter: &Meter, space: &StateSpace) -> Result<Option<f64>> {
    let outlook = |state: usize| space.position(state).as_ref().map_or((0, 0), Board::way_ahead);
    let extend = |ways: Ways, Stride { from, to, choices }| {
        let ((cells_before, covered_before), (cells, covered)) = (outlook(from), outlook(to));
        Ways {
            chance: ways.chance - libm::log(choices as f64),
            setbacks: ways.setbacks + u32::from(cells > cells_before || covered > covered_before),
        }
    };
    let merge = |a: Ways, b: Ways| Ways {
        chance: a.chance.max(b.chance) + libm::log1p(libm::exp(-(a.chance - b.chance).abs())),
        setbacks: a.setbacks.min(b.setbacks),
    };
    let ways = space.fold_solutions(meter, Ways { chance: 0.0, setbacks: 0 }, extend, merge)?;
    Ok(ways.zip(space.distance(0)).map(|(Ways { chance, setbacks }, length)| {
        let astray = -chance / f64::from(length.max(1));
        let extra = libm::exp(ASTRAY_WEIGHT * astray + SETBACK_WEIGHT * f64::from(setbacks));
        (libm::pow(length.into(), LENGTH_WEIGHT) * extra * 100.0).round() / 100.0
    }))
}
