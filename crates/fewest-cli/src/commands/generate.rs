//! `fewest generate`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest::levels::{Level, LevelError};
use fewest::text::{Entry, Format, Options, Reader};
use fewest::{Metric, Move, Puzzle};
use fewest_front::request::{BudgetOptions, Order, values};
use fewest_front::{Pack, Portable, record, spelling};

use crate::answer::{Answer, Fault, Status};
use crate::defining::{self, Defining, Item, Refusal};
use crate::flags::Texts;
use crate::input;
use crate::limits::{self, Limits};
use crate::output::Output;
use crate::progress::Tally;

const DEFAULT_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Sort {
    /// The shortest first
    Length,
    /// The easiest for a person first; by length unless the levels are sliding ones
    Difficulty,
}

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    order: Order,
    /// How many levels to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Make blocks or tiles with the board and the goal of this one
    #[arg(long, value_name = "INPUT", conflicts_with = "puzzle")]
    like: Option<OsString>,
    /// Repeat no level of this pack; it may be given more than once
    #[arg(long, value_name = "FILE")]
    avoid: Vec<OsString>,
    /// Make positions of --puzzle of which all are equally likely, each with a scramble
    #[arg(long, requires = "puzzle", conflicts_with_all = ["length", "size", "pieces", "walls", "exit", "sort", "to", "scramble", "curve", "avoid", "rules", "keep_pieces"])]
    random: bool,
    /// Put the levels in order
    #[arg(long, value_name = "BY", ignore_case = true)]
    sort: Option<Sort>,
    /// The format to write [default: MOVES BOARD STATES where that can say the level]
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of::<Format>(), ignore_case = true)]
    to: Option<Format>,
    /// Print one JSON object a line for each level
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Write the levels to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    defining: Defining,
    #[command(flatten)]
    budget: BudgetOptions,
}

impl Generate {
    pub fn run(&self) -> Result<Status, String> {
        let files = [self.defining.file(), self.like.clone(), self.texts.goal.clone()];
        let files = Vec::from_iter(files.into_iter().flatten().chain(self.avoid.clone()));
        let output = Output::open(self.output.as_deref(), &files)?;
        let limits = || limits::of(&self.budget, Some(DEFAULT_TIME), &output).quiet();
        let refuse = |fault: &Fault, origin: &str| {
            output.emit(&Answer::invalid(fault, origin, self.json));
            Ok(output.finish())
        };
        let options = match self.defining.options(Options::default(), &self.texts, &output) {
            Ok(options) => options,
            Err(Refusal(origin, fault)) => return refuse(&fault, &origin),
        };
        let model = match self.model(&options, &output) {
            Some(Item { origin, value: Ok(entry) }) => {
                output.note(&Answer::about(&entry, &origin).notes);
                Some(Portable::of(&entry))
            }
            Some(Item { origin, value: Err(fault) }) => return refuse(&fault, &origin),
            None => self.order.tiles(options.goal.clone()).map_err(|error| error.message)?,
        };
        if let Some(model) = model.as_ref().filter(|_| self.random) {
            let limits = limits();
            return limits.pool.install(|| self.scramble(model, &limits, &output));
        } else if model.is_none() && self.texts.goal.is_some() {
            return Err("--goal needs --like, --puzzle or --rules tiles".into());
        } else if self.like.is_none() && (options.generators.is_some() || options.phases.is_some())
        {
            return Err("--generators and --phases need --puzzle".into());
        }
        let mut pack =
            Pack::new(&self.order, model.as_ref(), self.count).map_err(|error| error.message)?;
        let avoided = (!self.avoid.is_empty())
            .then(|| input::items(&self.avoid, options, self.texts.encoding, &output, Reader::new));
        let limits = limits();
        for Item { origin, value } in avoided.into_iter().flatten() {
            let entry = match value {
                Ok(entry) => entry,
                Err(fault) => return refuse(&fault, &origin),
            };
            output.note(&Answer::about(&entry, &origin).notes);
            if let (Err(_), limit) =
                limits.alone(|budget| pack.generator().avoid(entry.puzzle(), budget))
            {
                let mut answer = Answer::default();
                answer.tell(&entry, &origin, &format!("cannot avoid this level: {limit}"));
                output.say(&answer.messages);
                return Ok(output.cut_short());
            }
        }
        let metric = self.order.metric(model.as_ref());
        limits.pool.install(|| self.make(&mut pack, metric, &limits, &output))
    }

    fn make(
        &self,
        pack: &mut Pack,
        metric: Metric,
        limits: &Limits,
        output: &Output,
    ) -> Result<Status, String> {
        let (tally, mut held) = (Tally::new("levels", 0, self.count), Vec::new());
        while let Some(level) = limits.next_level(pack) {
            let level = level.map_err(|error| error.message)?;
            let difficulty = self.difficulty(&level, metric, limits);
            let answer =
                Answer { text: self.text(&level, metric, difficulty)?, ..Answer::default() };
            if self.sort.is_some() || self.order.curve.is_some() {
                held.push(((difficulty, level.length()), answer));
            } else {
                tally.hiding(|| output.emit_now(&answer));
            }
            tally.advance();
        }
        drop(tally);
        held.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        held.iter().for_each(|(_, answer)| output.emit(answer));
        let Some(shortfall) = pack.shortfall() else { return Ok(output.finish()) };
        output.say(&format!("note: {shortfall}\n"));
        Ok(output.cut_short())
    }

    fn scramble(
        &self,
        model: &Portable,
        limits: &Limits,
        output: &Output,
    ) -> Result<Status, String> {
        let mut scrambler = self.order.scrambler(model).map_err(|error| error.message)?;
        for made in 0..self.count {
            let text = match limits.alone(|budget| scrambler.next_scramble(budget)) {
                (Ok((position, moves)), _) => {
                    self.scramble_line(position, self.order.metric(Some(model)), &moves)
                }
                (Err(LevelError::OverBudget), limit) => {
                    output
                        .say(&format!("note: made {made} of {} positions: {limit}\n", self.count));
                    return Ok(output.cut_short());
                }
                (Err(error), _) => return Err(error.to_string()),
            };
            output.emit_now(&Answer { text: text + "\n", ..Answer::default() });
        }
        Ok(output.finish())
    }

    fn scramble_line(&self, position: Puzzle, metric: Metric, moves: &[Move]) -> String {
        let entry = Entry::new(position).with_metric(metric);
        match spelling::plain_position(&entry).filter(|_| !self.json) {
            Some(pieces) => {
                pieces + " #" + &String::from_iter(moves.iter().map(|turn| format!(" {turn}")))
            }
            None => record::json(&record::scramble(entry.puzzle(), metric, moves)),
        }
    }

    /// The puzzle that the levels are to be like, if one is given.
    fn model(&self, options: &Options, output: &Output) -> Option<Item<Entry>> {
        if let Some(definition) = &options.definition {
            let moves = self.defining.scramble.as_deref().unwrap_or_default();
            return Some(defining::scrambled(definition, moves));
        }
        let like = std::slice::from_ref(self.like.as_ref()?);
        input::items(like, options.clone(), self.texts.encoding, output, Reader::new).next()
    }

    fn difficulty(&self, level: &Level, metric: Metric, limits: &Limits) -> Option<f64> {
        let (puzzle, is_wanted) = (level.puzzle(), self.sort == Some(Sort::Difficulty));
        let is_rated = is_wanted && matches!(puzzle, Puzzle::Slide(_));
        is_rated.then(|| limits.profile(puzzle, metric))?.difficulty
    }

    fn text(
        &self,
        level: &Level,
        metric: Metric,
        difficulty: Option<f64>,
    ) -> Result<String, String> {
        let file_name =
            self.output.as_deref().and_then(Path::file_name).and_then(|name| name.to_str());
        let text = match self.to {
            _ if self.json => Ok(record::json(&record::level(level, metric, difficulty)) + "\n"),
            Some(format) => {
                let written = spelling::entry(level, metric).write(format, file_name);
                written.map(|written| written.text().into())
            }
            None => spelling::line(level, metric),
        };
        text.map_err(|error| error.to_string())
    }
}
