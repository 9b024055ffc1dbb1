//! The search from one position for one goal. It starts with no tables, and builds larger ones
//! each time that searching has cost a fair share of what they would.

use std::sync::Arc;

use super::guide::Guide;
use super::plan::{Plan, Planner};
use super::problem::Problem;
use super::table::Table;
use super::turns::Turns;
use super::workshop::{Bench, Workshop};
use crate::permute::Piece;
use crate::permute::draft::Pattern;
use crate::search::{Charge, Halt, Meter, Pass, Wanted};

/// Tables are built when they would cost this many times the search so far.
const INVESTMENT: f64 = 2.0;

/// The share of a coming pass that larger tables may be expected to save. A pass ends halfway on
/// average, and they do not make it free.
const SAVING: f64 = 0.35;

/// New tables must have this many times the entries of the old, unless they are the last.
const GROWTH: f64 = 5.0;

/// The share of spare memory that entries may take. Building needs the rest.
const TABLE_SHARE: f64 = 0.7;

/// Roughly the nanoseconds to set a pass up, to visit a state, and to try one of its turns.
const PASS_WORK: u64 = 20_000;
const STATE_WORK: u64 = 300;
const TURN_WORK: u64 = 30;

/// The least work that the stabiliser chain gets at a time.
const CHAIN_WORK: usize = 1_000_000;

/// The chains of all goals together may take one part in this many of the memory.
const CHAIN_SHARE: usize = 8;

/// A set of tables that might be built.
struct Rung {
    plans: Vec<Plan>,
    entries: f64,
    work: f64,
}

pub(super) struct Quest<'a> {
    meter: &'a Meter<'a>,
    workshop: &'a Workshop,
    turns: &'a Turns,
    problem: Problem,
    bench: Arc<Bench>,
    guide: Arc<Guide>,
    /// For a guide that the bench does not account for.
    charge: Charge<'a>,
    /// From small to large, worked out when first needed.
    ladder: Option<Vec<Rung>>,
    /// The bench's last guide that was considered, by its entries.
    considered: f64,
    own_work: u64,
    /// The work of the last two passes with this guide.
    passes: [u64; 2],
    lower_bound: u32,
    /// `None` until the stabiliser chain or a table has spoken.
    is_admitted: Option<bool>,
}

impl<'a> Quest<'a> {
    /// For one of so many `goals`. `None` if it is plainly out of reach.
    pub fn new(
        meter: &'a Meter<'a>,
        workshop: &'a Workshop,
        turns: &'a Turns,
        start: &[Piece],
        goal: Pattern,
        goals: usize,
    ) -> Option<Self> {
        let problem = Some(Problem::new(turns, start, &[goal]))
            .filter(|problem| problem.may_reach(turns, &problem.aim.goals[0]))?;
        let bench = workshop.bench(turns, &problem.aim, meter.spare_memory() / CHAIN_SHARE / goals);
        let (guide, ladder, considered, own_work, passes, lower_bound, is_admitted) =
            Default::default();
        let charge = Charge::new(meter);
        Some(Self {
            meter,
            workshop,
            turns,
            problem,
            bench,
            guide,
            charge,
            ladder,
            considered,
            own_work,
            passes,
            lower_bound,
            is_admitted,
        })
    }

    pub fn is_possible(&self) -> bool {
        self.is_admitted != Some(false)
    }

    /// The solutions of this length, given that there is none shorter.
    pub fn search(&mut self, length: u32, wanted: Wanted) -> Result<Vec<Vec<u16>>, Halt> {
        self.meter.poll()?;
        let growth = (self.passes[1] as f64 / self.passes[0].max(PASS_WORK) as f64)
            .min(self.turns.shuffles.len() as f64);
        let mut next = self.reconsider(PASS_WORK, self.passes[1] as f64 * growth);
        while self.is_possible() && self.lower_bound <= length {
            if let Some(plans) = next.take() {
                self.build(&plans)?;
            }
            if let Some(solutions) = self.pass(length, wanted, &mut next)? {
                return Ok(solutions);
            }
        }
        Ok(Vec::new())
    }

    /// `None` if the pass was dropped for a better guide, or for the plans put in `next`.
    fn pass(
        &mut self,
        length: u32,
        wanted: Wanted,
        next: &mut Option<Vec<Plan>>,
    ) -> Result<Option<Vec<Vec<u16>>>, Halt> {
        let (guide, problem) = (Arc::clone(&self.guide), self.problem.clone());
        let Some(tree) = guide.tree(self.turns, &problem, wanted) else {
            self.is_admitted = Some(false);
            return Ok(None);
        };
        self.lower_bound = self.lower_bound.max(tree.lower_bound);
        self.passes = [self.passes[1], 0];
        let mut pass = Pass::new(self.meter, &tree, tree.root, length, wanted);
        while self.is_possible()
            && self.lower_bound <= length
            && next.is_none()
            && Arc::ptr_eq(&guide, &self.guide)
        {
            let work = pass.advance()? as u64
                * (STATE_WORK + TURN_WORK * self.turns.shuffles.len() as u64);
            self.passes[1] += work;
            if let Some(solutions) = pass.solutions() {
                self.add_work(work);
                return Ok(Some(solutions));
            }
            *next = self.reconsider(work, 0.0);
        }
        Ok(None)
    }

    /// Gives the work of all searches for this aim.
    fn add_work(&mut self, work: u64) -> u64 {
        self.own_work += work;
        self.bench.add_work(work)
    }

    /// Takes stock between stretches of work, and gives the plans that are now worth building.
    fn reconsider(&mut self, work: u64, forecast: f64) -> Option<Vec<Plan>> {
        self.is_admitted = self
            .is_admitted
            .or_else(|| self.bench.admits(&self.problem, CHAIN_WORK.max(work as usize)));
        let shared = self.bench.guide();
        if shared.entries > self.considered.max(self.guide.entries) {
            self.considered = shared.entries;
            if shared.covers(&self.problem.start) {
                (self.guide, self.passes) = (Arc::clone(&shared), [0; 2]);
                self.workshop.account(self.meter);
            }
        }
        let all_work = self.add_work(work);
        // What others spent on positions that this one cannot reach says nothing about it.
        let work =
            if shared.entries > self.guide.entries { self.own_work } else { all_work } as f64;
        let worth = INVESTMENT * work + SAVING * forecast;
        let (entries, is_free) = (self.guide.entries, self.workshop.try_building().is_some());
        let ladder = self
            .ladder
            .get_or_insert_with(|| ladder(self.meter, self.workshop, self.turns, &self.problem));
        let enough = ladder.last()?.entries.min(GROWTH * entries);
        let is_due =
            |rung: &&Rung| rung.entries > entries && rung.entries >= enough && rung.work <= worth;
        ladder.iter().rfind(is_due).filter(|_| is_free).map(|rung| rung.plans.clone())
    }

    fn build(&mut self, plans: &[Plan]) -> Result<(), Halt> {
        let Some(_building) = self.workshop.try_building() else { return Ok(()) };
        self.workshop.account(self.meter);
        match Guide::new(self.meter, self.turns, &self.problem, plans) {
            Ok(guide) => {
                (self.guide, self.passes) = (Arc::new(guide), [0; 2]);
                self.charge = Charge::new(self.meter);
                if !self.bench.offer(&self.guide) {
                    self.charge.add(self.guide.bytes())?;
                }
                self.workshop.account(self.meter);
            }
            Err(Halt::Memory) => {
                let entries: f64 = plans.iter().map(|plan| plan.entries).sum();
                self.ladder
                    .iter_mut()
                    .for_each(|ladder| ladder.retain(|rung| rung.entries < entries));
            }
            Err(Halt::Stopped) => return Err(Halt::Stopped),
        }
        Ok(())
    }
}

fn ladder(meter: &Meter, workshop: &Workshop, turns: &Turns, problem: &Problem) -> Vec<Rung> {
    workshop.account(meter);
    let planner = Planner::new(turns, &problem.aim);
    let mut symmetries =
        turns.symmetries.iter().filter_map(|symmetry| problem.rotated(turns, &symmetry.shuffle));
    let is_symmetric = symmetries.nth(3).is_some();
    let most = 4.0 * TABLE_SHARE * meter.spare_memory() as f64;
    let whole = planner.whole();
    let sizes =
        std::iter::successors(Some(64.0), |size| Some(size * 2.0)).take_while(|&size| size < most);
    let sizes =
        sizes.take_while(|&size| whole.as_ref().is_none_or(|whole| size * GROWTH < whole.entries));
    let mut ladder: Vec<Rung> = Vec::new();
    for plans in sizes
        .map(|size| planner.tables(size, is_symmetric))
        .chain(whole.clone().map(|plan| vec![plan]))
    {
        let entries = plans.iter().map(|plan| plan.entries).sum();
        if entries > ladder.last().map_or(0.0, |rung| rung.entries) && entries <= most {
            let work =
                |plan: &Plan| plan.work(turns, Table::is_cached(meter, turns, &problem.aim, plan));
            ladder.push(Rung { entries, work: plans.iter().map(work).sum(), plans });
        }
    }
    ladder
}
