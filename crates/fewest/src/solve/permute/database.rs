//! A pattern database, built or else loaded from the cache.

use super::palette::stamp;
use super::pattern::{Feature, Pattern};
use super::problem::{Aim, Problem};
use super::projection::Projection;
use crate::pdb::{PruningTable, Slot};
use crate::puzzle::permute::Turns;
use crate::search::{Halt, Meter};

pub(super) struct PatternDatabase {
    pub projection: Projection,
    pub distances: PruningTable,
}

pub(super) fn slot<'m>(
    meter: &'m Meter<'m>,
    turns: &Turns,
    aim: &Aim,
    pattern: &Pattern,
) -> Option<Slot<'m>> {
    Slot::new(meter, pattern.entries, |print| {
        print
            .list(&turns.effects, |print, effect| print.list(&effect.0, stamp))
            .list(&aim.goals, |print, goal| {
                print.list(goal, |print, wanted| {
                    wanted.iter().fold(print.number(wanted.is_some().into()), stamp)
                })
            })
            .list(&aim.stock, stamp)
            .list(&aim.orbit_of_kind, |print, &orbit| print.number(orbit))
            .list(&pattern.levels, |print, level| {
                print.list(level, |print, feature| match *feature {
                    Feature::Twists { orbit } => print.number(0).number(orbit),
                    Feature::Places { kind, count } => {
                        print.number(1).bytes(&kind.to_le_bytes()).number(count)
                    }
                })
            });
    })
}

impl PatternDatabase {
    pub fn blank(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        pattern: &Pattern,
    ) -> Result<Self, Halt> {
        let (projection, move_tables) = Projection::new(meter, turns, problem, pattern)?;
        let _charge = meter.charge(projection.bytes())?;
        Ok(Self { distances: PruningTable::new(meter, move_tables)?, projection })
    }

    pub fn new(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        pattern: &Pattern,
    ) -> Result<Self, Halt> {
        let mut table = Self::blank(meter, turns, problem, pattern)?;
        let _charge = meter.charge(table.bytes())?;
        let Self { projection, distances } = &mut table;
        let slot = slot(meter, turns, &problem.aim, pattern).map(|slot| {
            slot.sealed(|seal| {
                projection.stamp(seal);
                distances.moves.stamp(seal);
            })
        });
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
