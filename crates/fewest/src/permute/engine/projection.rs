//! A position as one pattern database sees it.
//!
//! Every move is still a move of the projection, and every goal still a goal, so no distance there
//! exceeds the true one.

use super::plan::{Feature, Plan};
use super::problem::{Aim, Problem};
use super::stage::{HANDED_ON, IGNORED, Look, Stage};
use super::turns::Turns;
use crate::permute::Piece;
use crate::search::{Cascade, Charge, Digits, Fingerprint, Halt, Meter};

pub(super) struct Projection {
    /// Kinds of which only the first few pieces are tracked, how many, and their orbit's blank.
    sampled: Vec<(u16, usize, u16)>,
    stages: Vec<Stage>,
}

impl Projection {
    /// Covers at least the positions that the problem's start can reach.
    pub fn new(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        plan: &Plan,
    ) -> Result<(Self, Cascade), Halt> {
        let aim = &problem.aim;
        let sampled = plan.levels.iter().flatten().filter_map(|feature| match *feature {
            Feature::Places { kind, count } if count < aim.stock_of(kind).len() => {
                Some((kind, count, aim.orbit_of_kind[usize::from(kind)] as u16))
            }
            _ => None,
        });
        let mut projection = Self { sampled: sampled.collect(), stages: Vec::new() };
        let (mut pieces, mut moves) = (projection.sample(&problem.start), turns.shuffles.clone());
        let (mut levels, mut charge) = (Vec::new(), Charge::new(meter));
        let looks: Vec<Vec<Look>> =
            (0..plan.levels.len()).map(|level| looks(aim, plan, level)).collect();
        for (at, own) in looks.iter().enumerate() {
            let needs_twists = looks[at + 1..].iter().flatten().any(|look| look.is_twisted);
            let (stage, level, later_moves) =
                Stage::new(meter, own.clone(), &pieces, &moves, needs_twists)?;
            charge.add(stage.bytes() + 4 * stage.count() * moves.len())?;
            (pieces, moves) = (stage.find(&pieces).ok_or(Halt::Memory)?.1, later_moves);
            projection.stages.push(stage);
            levels.push(level);
        }
        Ok((projection, Cascade::new(levels).ok_or(Halt::Memory)?))
    }

    pub fn bytes(&self) -> usize {
        self.stages.iter().map(Stage::bytes).sum()
    }

    pub fn stamp(&self, print: &mut Fingerprint) {
        print
            .list(&self.sampled, |print, &(kind, count, blank)| {
                print.bytes(&kind.to_le_bytes()).number(count).bytes(&blank.to_le_bytes())
            })
            .list(&self.stages, Stage::stamp);
    }

    fn sample(&self, pieces: &[Piece]) -> Vec<Piece> {
        let mut pieces = pieces.to_vec();
        for &(kind, count, blank) in &self.sampled {
            pieces
                .iter_mut()
                .filter(|piece| piece.kind == kind)
                .skip(count)
                .for_each(|piece| piece.kind = blank);
        }
        pieces
    }

    /// `None` if the position is not one that this covers.
    pub fn digits(&self, pieces: &[Piece]) -> Option<Digits> {
        let (mut pieces, mut digits) = (self.sample(pieces), Digits::default());
        for (stage, digit) in self.stages.iter().zip(&mut digits) {
            (*digit, pieces) = stage.find(&pieces)?;
        }
        Some(digits)
    }

    /// Gives the digits of every position that may be a goal.
    pub fn each_goal(
        &self,
        meter: &Meter,
        aim: &Aim,
        found: &mut impl FnMut(&Digits),
    ) -> Result<(), Halt> {
        aim.goals
            .iter()
            .try_for_each(|goal| self.each_match(meter, 0, goal, Digits::default(), found))
    }

    fn each_match(
        &self,
        meter: &Meter,
        level: usize,
        goal: &[Option<Piece>],
        mut digits: Digits,
        found: &mut impl FnMut(&Digits),
    ) -> Result<(), Halt> {
        meter.poll()?;
        let stage = &self.stages[level];
        let fits = |(shown, wanted): (Piece, &Option<Piece>)| {
            wanted.is_none_or(|wanted| {
                let may_be_untracked =
                    || self.sampled.iter().any(|&(kind, ..)| kind == wanted.kind);
                shown.satisfies(stage.show(wanted)) || shown.kind == IGNORED && may_be_untracked()
            })
        };
        for value in (0..stage.count()).filter(|&value| stage.shown(value).zip(goal).all(fits)) {
            digits[level] = value as u32;
            if level + 1 == self.stages.len() {
                found(&digits);
            } else {
                let rest: Vec<_> = stage.handed_on(value).map(|cell| goal[cell]).collect();
                self.each_match(meter, level + 1, &rest, digits, found)?;
            }
        }
        Ok(())
    }
}

/// How one level sees each kind.
fn looks(aim: &Aim, plan: &Plan, level: usize) -> Vec<Look> {
    let orbit_of = |feature: &Feature| match *feature {
        Feature::Twists { orbit } => orbit,
        Feature::Places { kind, .. } => aim.orbit_of_kind[usize::from(kind)],
    };
    let look = |(kind, &orbit): (u16, &usize)| {
        let (own, twists) = (&plan.levels[level], Feature::Twists { orbit });
        let is_placed = own.iter().any(
            |feature| matches!(feature, Feature::Places { kind: placed, .. } if *placed == kind),
        );
        let is_needed_later =
            plan.levels[level + 1..].iter().flatten().any(|feature| orbit_of(feature) == orbit);
        let has_own_twists = is_placed
            && aim.stock_of(kind).iter().any(|piece| piece.modulus > 1)
            && !plan.levels.iter().flatten().any(|feature| *feature == twists);
        let hidden = if is_needed_later { HANDED_ON } else { IGNORED };
        Look {
            kind: if is_placed { kind } else { hidden },
            is_twisted: has_own_twists || own.contains(&twists),
        }
    };
    (0..).zip(&aim.orbit_of_kind).map(look).collect()
}
