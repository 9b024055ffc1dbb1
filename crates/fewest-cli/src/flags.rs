//! Flags that several commands share, and their parsers.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewest::Metric;
use fewest::slide::{Direction, Finish, Motion};
use fewest::text::{Encoding, Entry, Format, Options};

use crate::file;

#[derive(Args)]
pub struct Report {
    /// What counts as one [default: moves, or the puzzle's own]
    #[arg(long, value_parser = metric(), ignore_case = true)]
    metric: Option<Metric>,
    /// Print one JSON object a line for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Report {
    pub fn metric(&self, entry: &Entry) -> Metric {
        self.metric.unwrap_or(entry.puzzle().usual_metric())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    from: Option<Format>,
    /// How pieces move [default: lanes, unless the input says otherwise]
    #[arg(long, value_parser = one_of(Motion::ALL, Motion::name), ignore_case = true)]
    rules: Option<Motion>,
    /// The piece that must reach the exit
    #[arg(long, value_name = "PIECE")]
    target: Option<String>,
    /// The side that has the exit
    #[arg(long, value_name = "SIDE", value_parser = side(), ignore_case = true)]
    exit: Option<Direction>,
    /// Whether the target must touch the edge or slide wholly off the board [default: edge]
    #[arg(long, value_parser = one_of(Finish::ALL, Finish::name), ignore_case = true)]
    finish: Option<Finish>,
    /// The board's size, as N or ROWSxCOLS
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// What marks an empty cell
    #[arg(long, value_name = "SIGN", allow_hyphen_values = true)]
    empty: Option<String>,
    #[command(flatten)]
    pub texts: Texts,
}

/// How to read a puzzle of any family.
#[derive(Args)]
pub struct Texts {
    /// What to reach: a picture with only the pieces that matter, or a permutation puzzle's position
    #[arg(long, value_name = "FILE|PICTURE", allow_hyphen_values = true)]
    pub goal: Option<OsString>,
    /// The encoding of files with no byte-order mark, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

impl Texts {
    pub fn options(&self) -> Result<Options, String> {
        let mut options = Options::default();
        options.goal =
            self.goal.as_deref().map(|goal| file::text(goal, self.encoding)).transpose()?;
        Ok(options)
    }
}

impl Reading {
    pub fn options(&self) -> Result<Options, String> {
        let mut options = self.texts.options()?;
        options.empty.clone_from(&self.empty);
        options.format = self.from;
        options.target.clone_from(&self.target);
        options.rules = self.rules;
        options.exit = self.exit;
        options.finish = self.finish;
        options.size = self.size;
        Ok(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub struct Spending {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Time for each puzzle or level, or for a whole census [default: no limit; 10 for verify and render; 120 for generate]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory for all searches together, such as 512M or 2G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<usize>,
    /// Neither read nor write pattern tables on disk
    #[arg(long)]
    pub no_cache: bool,
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&text))
            .ok_or("unknown value")
    })
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL, Format::name)
}

pub fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or("expected a label such as latin1, gbk or utf-16le")
}

pub fn side() -> impl TypedValueParser<Value = Direction> {
    one_of(Direction::ALL, Direction::side)
}

/// Both ends are included. `A..` has no upper end.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let high = high.trim_start_matches('=').trim();
    let ends = low.trim().parse().ok().zip(if high.is_empty() {
        Some(u32::MAX)
    } else {
        high.parse().ok()
    });
    ends.map(|(low, high)| low..=high)
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or A..B with A no more than B")
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    one_of(Metric::ALL, Metric::name)
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=32).contains(side));
    side(rows).zip(side(columns)).ok_or("expected N or ROWSxCOLS, from 1 to 32")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

fn memory(text: &str) -> Result<usize, &'static str> {
    Some(bytes(text)?).filter(|&bytes| bytes > 0).ok_or("expected a size such as 512M or 2G")
}

/// Units are powers of 1024, however they are spelled.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&known| known == unit.trim_end_matches('B').trim_end_matches('I'));
    let amount = amount.trim().parse::<f64>().ok().filter(|&amount| amount >= 0.0);
    let bytes =
        amount.zip(power).map(|(amount, power)| (amount * 1024_f64.powi(power as i32)) as usize);
    bytes.ok_or("expected a size such as 512M or 2G")
}
