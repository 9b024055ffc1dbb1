//! A pattern database, built or else loaded from the cache.

use super::plan::{Feature, Plan};
use super::problem::{Aim, Problem};
use super::projection::Projection;
use super::turns::Turns;
use crate::permute::Piece;
use crate::search::{Cache, Distances, Fingerprint, Halt, Meter};

/// Change this when the same name and projection would call for other entries.
const VERSION: u32 = 1;

/// A smaller table is built in less than a fifth of a second.
const WORTH_CACHING: f64 = if cfg!(test) { 1e3 } else { 1e7 };

pub(super) struct Table {
    pub projection: Projection,
    pub distances: Distances,
}

fn cache<'m>(
    meter: &Meter<'m>,
    turns: &Turns,
    aim: &Aim,
    plan: &Plan,
) -> Option<(&'m dyn Cache, String)> {
    let cache = meter.cache().filter(|_| plan.entries >= WORTH_CACHING)?;
    let mut print = Fingerprint::default();
    print
        .list(&turns.shuffles, |print, shuffle| print.list(&shuffle.0, Piece::stamp))
        .list(&aim.goals, |print, goal| {
            print.list(goal, |print, wanted| {
                wanted.iter().fold(print.number(wanted.is_some().into()), Piece::stamp)
            })
        })
        .list(&aim.stock, Piece::stamp)
        .list(&aim.orbit_of_kind, |print, &orbit| print.number(orbit))
        .list(&plan.levels, |print, level| {
            print.list(level, |print, feature| match *feature {
                Feature::Twists { orbit } => print.number(0).number(orbit),
                Feature::Places { kind, count } => {
                    print.number(1).bytes(&kind.to_le_bytes()).number(count)
                }
            })
        });
    Some((cache, format!("table-v{VERSION}-{:032x}", print.long())))
}

impl Table {
    pub fn is_cached(meter: &Meter, turns: &Turns, aim: &Aim, plan: &Plan) -> bool {
        cache(meter, turns, aim, plan).is_some_and(|(cache, name)| cache.open(&name).is_some())
    }

    /// All blank.
    pub fn blank(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        plan: &Plan,
    ) -> Result<Self, Halt> {
        let (projection, cascade) = Projection::new(meter, turns, problem, plan)?;
        let _charge = meter.charge(projection.bytes())?;
        Ok(Self { distances: Distances::new(meter, cascade)?, projection })
    }

    pub fn new(meter: &Meter, turns: &Turns, problem: &Problem, plan: &Plan) -> Result<Self, Halt> {
        let mut table = Self::blank(meter, turns, problem, plan)?;
        let _charge = meter.charge(table.bytes())?;
        let Self { projection, distances } = &mut table;
        let cache = cache(meter, turns, &problem.aim, plan).map(|(cache, name)| {
            let mut print = Fingerprint::default();
            projection.stamp(print.bytes(name.as_bytes()).bytes(&[0xFF]));
            distances.cascade().stamp(&mut print);
            (cache, name, print.short())
        });
        if let Some((cache, name, fingerprint)) = &cache
            && let Some(mut file) = cache.open(name)
        {
            match distances.load(meter, &mut file, *fingerprint) {
                Ok(()) => return Ok(table),
                Err(_) => distances.clear(),
            }
        }
        projection.each_goal(meter, &problem.aim, &mut |digits| distances.seed(digits))?;
        distances.flood(meter)?;
        if let Some((cache, name, fingerprint)) = cache {
            cache.store(&name, &mut |file| distances.save(meter, file, fingerprint));
        }
        Ok(table)
    }

    pub fn bytes(&self) -> usize {
        self.projection.bytes() + self.distances.bytes()
    }
}
