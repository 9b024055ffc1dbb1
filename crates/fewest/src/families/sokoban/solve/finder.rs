//! A feature-space search as a method of the plan.

use super::features::{Outlook, Survey};
use super::fess::Fess;
use super::space::Pushes;
use super::spelling::Speller;
use super::travel::Travel;
use crate::Move;
use crate::search::{Finding, LONGEST, Meter, Method, Result, Space};

/// Roughly the nanoseconds of one turn.
const SLICE: u64 = 500_000;

/// Which solutions a finder looks for. It starts again whenever that changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Any, while there is none.
    First,
    /// After that, one whose pushes meet the lower bound, and so end the proof. A* is slow to find it
    /// in a room of goals, since it knows no packing order.
    Shortest,
}

pub(super) struct Finder<'a, const W: usize> {
    meter: &'a Meter<'a>,
    space: Pushes<'a, W>,
    speller: Speller<'a, W>,
    aim: Aim,
    outlook: &'static Outlook,
    survey: Option<Survey<W>>,
    search: Option<Fess<'a, W>>,
    travel: Travel<W>,
    has_solution: bool,
    /// The last limit within which it has searched to the end.
    spent: Option<u32>,
}

impl<'a, const W: usize> Finder<'a, W> {
    pub fn new(
        meter: &'a Meter<'a>,
        space: Pushes<'a, W>,
        speller: Speller<'a, W>,
        aim: Aim,
        outlook: &'static Outlook,
    ) -> Self {
        let (survey, search, travel, has_solution, spent) = Default::default();
        Self { meter, space, speller, aim, outlook, survey, search, travel, has_solution, spent }
    }

    /// The most pushes that a solution may have, if there is anything to look for.
    fn limit(&self) -> Option<u32> {
        let limit = match self.aim {
            Aim::First => (!self.has_solution).then_some(LONGEST),
            Aim::Shortest => self.has_solution.then(|| self.meter.lower_bound()),
        };
        limit.filter(|_| limit != self.spent)
    }
}

impl<const W: usize> Method<Move> for Finder<'_, W> {
    fn name(&self) -> &'static str {
        "fess"
    }

    fn advance(&mut self, _: Option<u32>) -> Result<Finding<Move>> {
        let Some(limit) = self.limit() else { return Ok(Finding::Spent) };
        let (meter, Pushes { kernel, shelf, .. }, before) =
            (self.meter, self.space.clone(), self.travel.work);
        let survey = match &self.survey {
            Some(survey) => survey,
            None => self.survey.insert(Survey::new(meter, kernel, self.outlook, &mut self.travel)?),
        };
        // A search that fails for want of memory is dropped, and so gives that back.
        let search = self.search.take().filter(|search| search.limit == limit);
        let mut search = search.map_or_else(|| Fess::new(meter, kernel, shelf, limit), Ok)?;
        let mut finding = Finding::Nothing;
        while matches!(finding, Finding::Nothing) && self.travel.work < before + SLICE {
            finding = search.take_turn(survey, &mut self.travel)?;
        }
        match finding {
            Finding::Nothing => self.search = Some(search),
            _ => self.spent = Some(limit),
        }
        self.space.improve(meter, self.travel.work - before, None)?;
        Ok(if let Finding::Solution(pushes) = finding {
            Finding::Solution(self.speller.spell(&pushes))
        } else {
            Finding::Nothing
        })
    }

    fn lower_bound(&self) -> Option<u32> {
        None
    }

    fn work(&self) -> u64 {
        self.travel.work
    }

    fn adopt(&mut self, _: &[Move]) {
        self.has_solution = true;
        let limit = self.limit();
        self.search.take_if(|search| Some(search.limit) != limit);
    }

    fn urgency(&self) -> u64 {
        self.limit().is_some().into()
    }
}
