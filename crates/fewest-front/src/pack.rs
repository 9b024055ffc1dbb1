//! Makes the levels of an order one by one, and keeps account of those that could not be made.

use fewest::levels::{Generator, Level, LevelError};
use fewest::{Budget, front};

use crate::request::Order;
use crate::{Error, Portable};

/// A length, or `None` for any in the range, and how many levels it lacks.
type Share = (Option<u32>, u64);

pub struct Pack {
    generator: Generator,
    share: Option<Share>,
    later: Box<dyn Iterator<Item = Share> + Send>,
    count: u64,
    made: u64,
    is_curved: bool,
    /// Runs of lengths that lack levels, with both ends included.
    missed: Vec<(u32, u32)>,
    reasons: Vec<String>,
    has_reached_a_limit: bool,
}

impl Pack {
    pub fn new(order: &Order, model: Option<&Portable>, count: u64) -> Result<Self, Error> {
        let (generator, is_curved) = (order.generator(model)?, order.curve.is_some());
        let mut later: Box<dyn Iterator<Item = Share> + Send> = if is_curved {
            let curve = generator.even_curve(count)?.map(|(length, share)| (Some(length), share));
            // Where deep state spaces are few, the longest levels have first choice.
            if front::has_few_long_levels(&generator) {
                Box::new(curve.rev())
            } else {
                Box::new(curve)
            }
        } else {
            Box::new((count > 0).then_some((None, count)).into_iter())
        };
        let (share, missed, reasons) = (later.next(), Vec::new(), Vec::new());
        let (made, has_reached_a_limit) = (0, false);
        Ok(Self {
            generator,
            share,
            later,
            count,
            made,
            is_curved,
            missed,
            reasons,
            has_reached_a_limit,
        })
    }

    /// In the order in which they are made.
    pub fn into_shares(self) -> impl Iterator<Item = Share> {
        self.share.into_iter().chain(self.later)
    }

    /// Puts the levels that were made in the order that was asked for.
    pub fn arrange(&self, levels: &mut [Level]) {
        if self.is_curved {
            levels.sort_by_key(Level::length);
        }
    }

    pub fn generator(&mut self) -> &mut Generator {
        &mut self.generator
    }

    /// After an error, call [`miss`](Self::miss) or [`abandon`](Self::abandon).
    pub fn next(&mut self, budget: &Budget) -> Option<Result<Level, LevelError>> {
        let (length, lacking) = self.share.as_mut()?;
        let level = match *length {
            Some(length) => self.generator.next_level_of(length, budget),
            None => self.generator.next_level(budget),
        };
        self.has_reached_a_limit |= level == Err(LevelError::OverBudget);
        if level.is_ok() {
            (*lacking, self.made) = (*lacking - 1, self.made + 1);
            if *lacking == 0 {
                self.share = self.later.next();
            }
        }
        Some(level)
    }

    /// Gives up on the present length. If no try even came up to it, also on all that none did.
    pub fn miss(&mut self, reason: &str) {
        let longest = front::longest_seen(&self.generator);
        let is_beyond = self.share.is_some_and(|(length, _)| length > Some(longest));
        self.pass_over(reason, |length| is_beyond && length > longest);
    }

    pub fn abandon(&mut self, reason: &str) {
        self.pass_over(reason, |_| true);
    }

    fn pass_over(&mut self, reason: &str, is_next_too: impl Fn(u32) -> bool) {
        if self.reasons.iter().all(|known| known != reason) {
            self.reasons.push(reason.into());
        }
        let Some((Some(first), _)) = self.share.take() else { return };
        let mut last = first;
        self.share = self.later.find(|&(length, _)| {
            length.filter(|&length| is_next_too(length)).inspect(|&length| last = length).is_none()
        });
        self.missed.push((first.min(last), first.max(last)));
        self.missed.sort_unstable();
        self.missed.dedup_by(|(least, most), (_, end)| {
            (*end + 1 == *least).then(|| *end = *most).is_some()
        });
    }

    /// Whether time or memory ran out, as opposed to there being no more levels to find.
    pub fn has_reached_a_limit(&self) -> bool {
        self.has_reached_a_limit
    }

    /// What is missing and why, if anything is.
    pub fn shortfall(&self) -> Option<String> {
        let Self { count, made, .. } = self;
        let run = |(least, most): &(u32, u32)| match least == most {
            true => least.to_string(),
            false => format!("{least} to {most}"),
        };
        let lengths = match Vec::from_iter(self.missed.iter().map(run)).join(", ") {
            none if none.is_empty() => none,
            lengths => format!(", with too few of length {lengths}"),
        };
        let (reasons, longest) = (self.reasons.join("; "), front::longest_seen(&self.generator));
        (made < count).then(|| {
            format!("made {made} of {count} levels{lengths}: {reasons}; the longest optimum met was {longest}")
        })
    }
}
