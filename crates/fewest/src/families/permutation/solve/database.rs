//! A pattern database, built or else loaded from the cache.

use super::palette::stamp;
use super::pattern::{Feature, Pattern};
use super::problem::Instance;
use super::projection::Projection;
use crate::pdb::{PruningTable, Slot};
use crate::search::{Meter, Result};

pub(super) struct PatternDatabase {
    pub projection: Projection,
    pub distances: PruningTable,
}

pub(super) fn slot<'m>(meter: &'m Meter, problem: &Instance, of: &Pattern) -> Option<Slot<'m>> {
    let Instance { turns, aim, .. } = problem;
    Slot::new(meter, of.entries, |print| {
        print
            .list(&turns.effects, |print, effect| print.list(&effect.0, stamp))
            .list(&aim.goals, |print, goal| {
                print.list(goal, |print, wanted| {
                    wanted.iter().fold(print.number(wanted.is_some().into()), stamp)
                })
            })
            .list(&aim.stock, stamp)
            .list(&aim.orbit_of_kind, |print, &orbit| print.number(orbit))
            .list(&of.levels, |print, level| {
                print.list(level, |print, feature| match *feature {
                    Feature::Twists { orbit } => print.number(0).number(orbit),
                    Feature::Places { kind, count } => print.number(1).half(kind).number(count),
                })
            });
    })
}

impl PatternDatabase {
    pub fn blank(meter: &Meter, problem: &Instance, pattern: &Pattern) -> Result<Self> {
        let (projection, move_tables) = Projection::new(meter, problem, pattern)?;
        let _charge = meter.charge(projection.bytes())?;
        Ok(Self { distances: PruningTable::new(meter, move_tables)?, projection })
    }

    pub fn new(meter: &Meter, problem: &Instance, pattern: &Pattern) -> Result<Self> {
        let mut table = Self::blank(meter, problem, pattern)?;
        let _charge = meter.charge(table.bytes())?;
        let Self { projection, distances } = &mut table;
        let slot = slot(meter, problem, pattern);
        let slot =
            slot.map(|slot| slot.sealed(|seal| distances.moves.stamp(projection.stamp(seal))));
        if !slot.as_ref().is_some_and(|slot| slot.load(&distances.words)) {
            projection.each_goal(meter, &problem.aim, &mut |digits| distances.seed(digits))?;
            distances.flood(meter)?;
            slot.inspect(|slot| slot.save(&distances.words));
        }
        Ok(table)
    }

    pub fn bytes(&self) -> usize {
        self.projection.bytes() + self.distances.bytes()
    }
}
