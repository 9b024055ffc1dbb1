//! The lengths and the difficulty of a pack, and the levels in it that are too much alike.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use fewest::levels::Profile;
use serde::Serialize;

/// Text lists no more levels of one kind than this.
const MOST_NAMED: usize = 50;

#[derive(Default)]
pub struct Levels(BTreeMap<usize, (Option<String>, Profile)>);

#[derive(Serialize)]
struct Spread {
    least: f64,
    median: f64,
    most: f64,
}

#[derive(Serialize)]
struct Record {
    levels: usize,
    lengths: BTreeMap<u32, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Spread>,
    unsolvable: Vec<usize>,
    unproved: Vec<usize>,
    repeats: Vec<Vec<usize>>,
    mirrors: Vec<Vec<usize>>,
    shared_spaces: Vec<Vec<usize>>,
}

impl Levels {
    pub fn add(&mut self, number: usize, name: Option<&str>, profile: Profile) {
        self.0.insert(number, (name.map(String::from), profile));
    }

    fn profiles(&self) -> impl Iterator<Item = (usize, &Profile)> {
        self.0.iter().map(|(&number, (_, profile))| (number, profile))
    }

    /// The levels that share a key. Of those that share a finer one too, only the first.
    fn groups(&self, keys: impl Fn(usize, &Profile) -> Option<(u128, u128)>) -> Vec<Vec<usize>> {
        let (mut groups, mut seen) = (HashMap::<u128, Vec<usize>>::new(), HashSet::new());
        for (number, profile) in self.profiles() {
            if let Some((key, _)) = keys(number, profile).filter(|&both| seen.insert(both)) {
                groups.entry(key).or_default().push(number);
            }
        }
        let mut groups = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
        groups.sort();
        groups
    }

    pub fn record(&self) -> impl Serialize {
        self.gather()
    }

    fn gather(&self) -> Record {
        let (mut lengths, mut unsolvable, mut unproved) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (number, profile) in self.profiles() {
            match profile.length {
                Ok(Some(length)) => *lengths.entry(length).or_default() += 1,
                Ok(None) => unsolvable.push(number),
                Err(_) => unproved.push(number),
            }
        }
        let mut scores = Vec::from_iter(self.profiles().filter_map(|(_, own)| own.difficulty));
        scores.sort_by(f64::total_cmp);
        let spread = |(&least, &most)| Spread { least, median: scores[scores.len() / 2], most };
        Record {
            levels: self.0.len(),
            lengths,
            difficulty: scores.first().zip(scores.last()).map(spread),
            unsolvable,
            unproved,
            repeats: self.groups(|number, own| Some((own.position, number as u128))),
            mirrors: self.groups(|_, own| Some((own.mirrors, own.position))),
            shared_spaces: self.groups(|_, own| Some((own.space?, own.mirrors))),
        }
    }

    fn names(&self, numbers: &[usize]) -> String {
        let name = |number: &usize| match self.0.get(number) {
            Some((Some(name), _)) => format!("{number} ({})", name.replace(char::is_control, " ")),
            _ => number.to_string(),
        };
        abridged(numbers.iter().map(name), ", ")
    }
}

fn abridged(items: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let more = items.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
    let more = more.map(|more| format!("and {more} more"));
    Vec::from_iter(items.take(MOST_NAMED).chain(more)).join(between)
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let record = self.gather();
        writeln!(f, "Levels: {}", record.levels)?;
        if let Some((least, most)) = record.lengths.keys().min().zip(record.lengths.keys().max()) {
            let counts = record.lengths.iter().map(|(length, count)| format!("{length} ({count})"));
            writeln!(f, "Lengths: from {least} to {most}")?;
            writeln!(f, "Levels by length: {}", Vec::from_iter(counts).join(", "))?;
        }
        if let Some(Spread { least, median, most }) = record.difficulty {
            writeln!(f, "Difficulty: from {least:.0} to {most:.0}, median {median:.0}")?;
        }
        for (kind, numbers) in [("Unsolvable", &record.unsolvable), ("Unproved", &record.unproved)]
        {
            if !numbers.is_empty() {
                writeln!(f, "{kind}: {}", self.names(numbers))?;
            }
        }
        let kinds = [
            ("Repeats", record.repeats),
            ("Mirror images", record.mirrors),
            ("In one state space", record.shared_spaces),
        ];
        kinds.iter().try_for_each(|(kind, groups)| {
            let named = abridged(groups.iter().map(|group| self.names(group)), "; ");
            writeln!(f, "{kind}: {}", if groups.is_empty() { "none" } else { &named })
        })
    }
}
