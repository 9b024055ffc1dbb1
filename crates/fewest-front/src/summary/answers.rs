//! The verdicts and the mean score of a batch of answers, by optimum and by any other field.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

/// Unless it is asked for, a field with more values than this, or longer ones, is no grouping.
const MOST_VALUES: usize = 20;
const LONGEST_VALUE: usize = 60;
const MOST_FIELDS: usize = 256;

/// Scores are added as whole numbers of this, so that their order cannot matter.
const UNIT: f64 = 1e-12;

/// What a summary needs to know of one answer.
#[derive(Default, Deserialize)]
pub struct Marks {
    pub verdict: String,
    pub optimum: Option<u32>,
    pub score: Option<f64>,
    /// Whether the score rests on a length that is not proved shortest.
    pub is_provisional: bool,
    /// The fields that it may be grouped by.
    pub fields: Map<String, Value>,
}

#[derive(Clone, Default)]
struct Tally {
    verdicts: BTreeMap<String, u64>,
    scored: u64,
    provisional: u64,
    sum: u128,
}

impl Tally {
    fn add(&mut self, Marks { verdict, score, is_provisional, .. }: &Marks) {
        *self.verdicts.entry(verdict.clone()).or_default() += 1;
        self.provisional += u64::from(*is_provisional);
        self.scored += u64::from(score.is_some());
        self.sum += (score.unwrap_or(0.0).clamp(0.0, 1.0) / UNIT).round() as u128;
    }

    fn answers(&self) -> u64 {
        self.verdicts.values().sum()
    }

    fn score(&self) -> Option<f64> {
        let mean = || self.sum as f64 * UNIT / self.scored as f64;
        (self.scored > 0).then(|| (mean() * 1e6).round() / 1e6)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            answers: u64,
            scored: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            provisional: Option<u64>,
            score: Option<f64>,
            verdicts: &'a BTreeMap<String, u64>,
        }
        let Self { verdicts, scored, .. } = self;
        let provisional = Some(self.provisional).filter(|&count| count > 0);
        Record {
            answers: self.answers(),
            scored: *scored,
            provisional,
            score: self.score(),
            verdicts,
        }
        .serialize(serializer)
    }
}

#[derive(Default)]
pub struct Answers {
    /// The fields to group by. With none, all that have few values.
    wanted: Vec<String>,
    all: Tally,
    by_optimum: BTreeMap<u32, Tally>,
    /// `None` once a field has proved to be no grouping.
    by_field: BTreeMap<String, Option<BTreeMap<String, Tally>>>,
}

impl Answers {
    pub fn by(wanted: Vec<String>) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub fn count(&self) -> u64 {
        self.all.answers()
    }

    /// A field that was asked for, and that no answer has.
    pub fn unknown_field(&self) -> Option<&str> {
        self.wanted.iter().find(|field| !self.by_field.contains_key(*field)).map(String::as_str)
    }

    pub fn add(&mut self, marks: &Marks) {
        self.all.add(marks);
        if let Some(optimum) = marks.optimum {
            self.by_optimum.entry(optimum).or_default().add(marks);
        }
        for (field, value) in &marks.fields {
            let is_wanted = self.wanted.contains(field);
            let has_room = self.by_field.len() < MOST_FIELDS || self.by_field.contains_key(field);
            if is_wanted || self.wanted.is_empty() && has_room {
                let value = value.as_str().map_or_else(|| value.to_string(), String::from);
                let groups = self.by_field.entry(field.clone()).or_insert(Some(BTreeMap::new()));
                groups.take_if(|_| !is_wanted && value.len() > LONGEST_VALUE);
                if let Some(groups) = groups {
                    groups.entry(value).or_default().add(marks);
                }
                groups.take_if(|groups| !is_wanted && groups.len() > MOST_VALUES);
            }
        }
    }

    fn groupings(&self) -> impl Iterator<Item = (&String, &BTreeMap<String, Tally>)> {
        self.by_field.iter().filter_map(|(field, groups)| Some((field, groups.as_ref()?)))
    }

    pub fn record(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            all: &'a Tally,
            by_optimum: &'a BTreeMap<u32, Tally>,
            by_extra: BTreeMap<&'a String, &'a BTreeMap<String, Tally>>,
        }
        Record {
            all: &self.all,
            by_optimum: &self.by_optimum,
            by_extra: self.groupings().collect(),
        }
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![("all".to_owned(), &self.all)];
        rows.extend(self.by_optimum.iter().map(|(length, own)| (format!("optimum {length}"), own)));
        for (field, groups) in self.groupings() {
            let mut groups = Vec::from_iter(groups);
            groups.sort_by_key(|(value, _)| value.parse::<i64>().ok());
            let name = |value| format!("{field} {value}").replace(char::is_control, " ");
            rows.extend(groups.into_iter().map(|(value, own)| (name(value), own)));
        }
        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(200);
        write!(f, "{:width$}  answers  score", "")?;
        self.all.verdicts.keys().try_for_each(|verdict| write!(f, "  {verdict}"))?;
        for (name, tally) in rows {
            let score = tally.score().map_or("-".into(), |score| format!("{score:.3}"));
            write!(f, "\n{name:width$}  {:>7}  {score:>5}", tally.answers())?;
            for verdict in self.all.verdicts.keys() {
                let count = tally.verdicts.get(verdict).unwrap_or(&0);
                write!(f, "  {count:>0$}", verdict.len())?;
            }
        }
        let remarks = [
            ("Left out of the means, for want of a score", self.all.answers() - self.all.scored),
            ("Scored against the best length known, for want of a proof", self.all.provisional),
        ];
        let mut remarks = remarks.iter().filter(|(_, count)| *count > 0);
        remarks.try_for_each(|(remark, count)| write!(f, "\n{remark}: {count}"))?;
        writeln!(f)
    }
}
