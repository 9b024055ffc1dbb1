//! A position as one pattern database sees it.
//!
//! Every move is still a move of the projection, and every goal still a goal, so no distance there
//! exceeds the true one.

use super::coordinate::{Coordinate, HANDED_ON, IGNORED, Look};
use super::pattern::{Feature, Pattern};
use super::problem::{Aim, Problem};
use crate::pdb::{Digits, Fingerprint, MoveTables};
use crate::puzzle::permute::Piece;
use crate::puzzle::permute::Turns;
use crate::search::{Charge, Halt, Meter};

pub(super) struct Projection {
    /// Kinds of which only the first few pieces are tracked, how many, and their orbit's blank.
    sampled: Vec<(u16, usize, u16)>,
    coordinates: Vec<Coordinate>,
}

impl Projection {
    /// Covers at least the positions that the problem's start can reach.
    pub fn new(
        meter: &Meter,
        turns: &Turns,
        problem: &Problem,
        pattern: &Pattern,
    ) -> Result<(Self, MoveTables), Halt> {
        let aim = &problem.aim;
        let sampled = pattern.levels.iter().flatten().filter_map(|feature| match *feature {
            Feature::Places { kind, count } if count < aim.stock_of(kind).len() => {
                Some((kind, count, aim.orbit_of_kind[usize::from(kind)] as u16))
            }
            _ => None,
        });
        let mut projection = Self { sampled: sampled.collect(), coordinates: Vec::new() };
        let (mut pieces, mut moves) = (projection.sample(&problem.start), turns.effects.clone());
        let (mut levels, mut charge) = (Vec::new(), Charge::new(meter));
        let looks: Vec<Vec<Look>> =
            (0..pattern.levels.len()).map(|level| looks(aim, pattern, level)).collect();
        for (at, own) in looks.iter().enumerate() {
            let needs_twists = looks[at + 1..].iter().flatten().any(|look| look.is_twisted);
            let (coordinate, level, later_moves) =
                Coordinate::new(meter, own.clone(), &pieces, &moves, needs_twists)?;
            charge.add(coordinate.bytes() + 4 * coordinate.count() * moves.len())?;
            (pieces, moves) = (coordinate.find(&pieces).ok_or(Halt::Memory)?.1, later_moves);
            projection.coordinates.push(coordinate);
            levels.push(level);
        }
        Ok((projection, MoveTables::new(levels).ok_or(Halt::Memory)?))
    }

    pub fn bytes(&self) -> usize {
        self.coordinates.iter().map(Coordinate::bytes).sum()
    }

    pub fn stamp(&self, print: &mut Fingerprint) {
        print
            .list(&self.sampled, |print, &(kind, count, blank)| {
                print.bytes(&kind.to_le_bytes()).number(count).bytes(&blank.to_le_bytes())
            })
            .list(&self.coordinates, Coordinate::stamp);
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
        for (coordinate, digit) in self.coordinates.iter().zip(&mut digits) {
            (*digit, pieces) = coordinate.find(&pieces)?;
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
        let coordinate = &self.coordinates[level];
        let fits = |(shown, wanted): (Piece, &Option<Piece>)| {
            wanted.is_none_or(|wanted| {
                let may_be_untracked =
                    || self.sampled.iter().any(|&(kind, ..)| kind == wanted.kind);
                shown.satisfies(coordinate.show(wanted))
                    || shown.kind == IGNORED && may_be_untracked()
            })
        };
        for value in
            (0..coordinate.count()).filter(|&value| coordinate.shown(value).zip(goal).all(fits))
        {
            digits[level] = value as u32;
            if level + 1 == self.coordinates.len() {
                found(&digits);
            } else {
                let rest: Vec<_> = coordinate.handed_on(value).map(|cell| goal[cell]).collect();
                self.each_match(meter, level + 1, &rest, digits, found)?;
            }
        }
        Ok(())
    }
}

/// How one level sees each kind.
fn looks(aim: &Aim, pattern: &Pattern, level: usize) -> Vec<Look> {
    let orbit_of = |feature: &Feature| match *feature {
        Feature::Twists { orbit } => orbit,
        Feature::Places { kind, .. } => aim.orbit_of_kind[usize::from(kind)],
    };
    let look = |(kind, &orbit): (u16, &usize)| {
        let (own, twists) = (&pattern.levels[level], Feature::Twists { orbit });
        let is_placed = own.iter().any(
            |feature| matches!(feature, Feature::Places { kind: placed, .. } if *placed == kind),
        );
        let is_needed_later =
            pattern.levels[level + 1..].iter().flatten().any(|feature| orbit_of(feature) == orbit);
        let has_own_twists = is_placed
            && aim.stock_of(kind).iter().any(|piece| piece.modulus > 1)
            && !pattern.levels.iter().flatten().any(|feature| *feature == twists);
        let hidden = if is_needed_later { HANDED_ON } else { IGNORED };
        Look {
            kind: if is_placed { kind } else { hidden },
            is_twisted: has_own_twists || own.contains(&twists),
        }
    };
    (0..).zip(&aim.orbit_of_kind).map(look).collect()
}
