//! God's algorithm: how many positions lie at each distance from the goal.

use super::plan::Planner;
use super::problem::Problem;
use super::table::Table;
use crate::Metric;
use crate::permute::Position;
use crate::search::{Halt, Meter};

pub(crate) struct Growth {
    pub states: u64,
    pub distances: Vec<u64>,
    /// The distance of the position itself.
    pub length: Option<u32>,
}

impl Position {
    pub(crate) fn growth(&self, meter: &Meter, metric: Metric) -> Result<Growth, Halt> {
        let turns = self.definition.turns(metric);
        let mut problem = Problem::new(turns, &self.pieces, &self.definition.goals());
        // The table does not see cells that no move changes, so those are checked here.
        let mut aim = problem.aim.clone();
        aim.goals.retain(|goal| problem.may_reach(turns, goal));
        if aim.goals.is_empty() {
            problem = Problem::new(
                turns,
                &self.pieces,
                &[self.pieces.iter().copied().map(Some).collect()],
            );
        }
        let planner = Planner::new(turns, &problem.aim);
        let plan = planner.whole().filter(|plan| plan.entries / 64.0 < meter.spare_memory() as f64);
        // The moves may reach far fewer positions than the pieces could form.
        let mut table = match plan.map(|plan| Table::blank(meter, turns, &problem, &plan)) {
            None | Some(Err(Halt::Memory)) => {
                Table::blank(meter, turns, &problem, &planner.flat())?
            }
            Some(table) => table?,
        };
        let mut charge = meter.charge(table.bytes())?;
        let Table { projection, distances } = &mut table;
        let start = projection.digits(&problem.start).ok_or(Halt::Memory)?;
        let (mut goals, mut room) = (Vec::new(), Ok(()));
        projection.each_goal(meter, &aim, &mut |digits| {
            if goals.len() % 1024 == 0 {
                room = room.and_then(|()| charge.add(2 * 1024 * size_of_val(digits)));
            }
            goals.extend(room.is_ok().then_some(*digits));
        })?;
        room?;
        // The table has room for positions that cannot be reached, and some may be goals.
        if goals != [start] {
            distances.seed(&start);
            let states = distances.flood(meter)?.iter().sum();
            goals.retain(|goal| distances.is_reached(goal));
            if goals.is_empty() {
                return Ok(Growth { states, distances: Vec::new(), length: None });
            }
            distances.clear();
        }
        goals.iter().for_each(|goal| distances.seed(goal));
        let counts = distances.flood(meter)?;
        let length = distances.locate(start).map(|located| located.distance);
        Ok(Growth { states: counts.iter().sum(), distances: counts, length })
    }
}
