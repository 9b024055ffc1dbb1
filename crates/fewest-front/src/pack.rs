//! Makes the levels of an order one by one, and keeps account of those that could not be made.

use fewest::levels::{Generator, Level, LevelError};
use fewest::{Budget, Puzzle};

use crate::Error;
use crate::request::Order;

/// A length, or `None` for any in the range, and how many levels it lacks.
type Share = (Option<u32>, u64);

pub struct Pack {
    generator: Generator,
    share: Option<Share>,
    later: Box<dyn Iterator<Item = Share> + Send>,
    count: u64,
    made: u64,
    /// Runs of lengths that lack levels, with both ends included.
    missed: Vec<(u32, u32)>,
    reasons: Vec<String>,
}

impl Pack {
    pub fn new(order: &Order, model: Option<&Puzzle>, count: u64) -> Result<Self, Error> {
        let generator = order.generator(model)?;
        let mut later: Box<dyn Iterator<Item = Share> + Send> = match order.curve {
            Some(_) => {
                Box::new(generator.even_curve(count)?.map(|(length, share)| (Some(length), share)))
            }
            None => Box::new((count > 0).then_some((None, count)).into_iter()),
        };
        let (share, missed, reasons) = (later.next(), Vec::new(), Vec::new());
        Ok(Self { generator, share, later, count, made: 0, missed, reasons })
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
        if level.is_ok() {
            (*lacking, self.made) = (*lacking - 1, self.made + 1);
            if *lacking == 0 {
                self.share = self.later.next();
            }
        }
        Some(level)
    }

    /// Gives up on the present length, and on all longer ones if no try even came up to it.
    pub fn miss(&mut self, reason: &str) {
        match self.share {
            Some((Some(length), _)) if length <= self.generator.longest_seen() => {
                self.record(length, length, reason);
                self.share = self.later.next();
            }
            _ => self.abandon(reason),
        }
    }

    pub fn abandon(&mut self, reason: &str) {
        match self.share.take() {
            Some((Some(length), _)) => self.record(length, u32::MAX, reason),
            _ => self.reasons.push(reason.into()),
        }
    }

    fn record(&mut self, least: u32, most: u32, reason: &str) {
        match self.missed.last_mut() {
            Some((_, end)) if *end + 1 == least => *end = most,
            _ => self.missed.push((least, most)),
        }
        if self.reasons.iter().all(|known| known != reason) {
            self.reasons.push(reason.into());
        }
    }

    /// What is missing and why, if anything is.
    pub fn shortfall(&self) -> Option<String> {
        let Self { count, made, .. } = self;
        let run = |&(least, most): &(u32, u32)| match most {
            u32::MAX => format!("{least} and above"),
            _ if least == most => least.to_string(),
            _ => format!("{least} to {most}"),
        };
        let lengths = match Vec::from_iter(self.missed.iter().map(run)).join(", ") {
            none if none.is_empty() => none,
            lengths => format!(", with too few of length {lengths}"),
        };
        let (reasons, longest) = (self.reasons.join("; "), self.generator.longest_seen());
        (made < count).then(|| {
            format!("made {made} of {count} levels{lengths}: {reasons}; the longest optimum met was {longest}")
        })
    }
}
