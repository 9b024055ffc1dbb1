//! `fewest generate`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest::levels::{Generator, Level, LevelError};
use fewest::text::{self, Entry, Format, Options, Reader};
use fewest::{Metric, Puzzle};
use fewest_front::request::{BudgetOptions, Order, values};
use fewest_front::{record, spelling};

use crate::answer::{Answer, Status};
use crate::defining::{self, Defining, Item};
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
    /// The easiest for a person first; by length unless the levels are lanes
    Difficulty,
}

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    order: Order,
    /// How many levels to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Make blocks puzzles with the walls, pieces and goal of this one
    #[arg(long, value_name = "INPUT", conflicts_with = "puzzle")]
    like: Option<OsString>,
    /// Make positions of --puzzle of which all are equally likely, each with a scramble
    #[arg(long, requires = "puzzle", conflicts_with_all = ["length", "size", "pieces", "walls", "exit", "sort", "to", "scramble"])]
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
        let output = Output::open(
            self.output.as_deref(),
            &Vec::from_iter(
                [self.defining.file(), self.like.clone(), self.texts.goal.clone()]
                    .into_iter()
                    .flatten(),
            ),
        )?;
        let limits = || limits::of(&self.budget, Some(DEFAULT_TIME), &output).quiet();
        let mut generator = match self.model(&output) {
            Some(Item { origin, value: Ok(entry) }) => {
                output.note(&Answer::about(&entry, &origin).notes);
                if self.random {
                    let limits = limits();
                    return limits.pool.install(|| self.scramble(entry.puzzle(), &limits, &output));
                }
                self.order.generator(Some(entry.puzzle()))
            }
            Some(Item { origin, value: Err(fault) }) => {
                output.emit(&Answer::invalid(&fault, &origin, self.json));
                return Ok(output.finish());
            }
            None if self.texts.goal.is_some() => {
                return Err("--goal needs --like or --puzzle".into());
            }
            None => self.order.generator(None),
        }
        .map_err(|error| error.message)?;
        let limits = limits();
        limits.pool.install(|| self.make(&mut generator, &limits, &output))
    }

    fn make(
        &self,
        generator: &mut Generator,
        limits: &Limits,
        output: &Output,
    ) -> Result<Status, String> {
        let tally = Tally::new("levels", 0, self.count);
        let (mut held, mut shortfall) = (Vec::new(), None);
        for made in 0..self.count {
            let reason = match limits.alone(|budget| generator.next_level(budget)) {
                (Ok(level), _) => {
                    let difficulty = self.difficulty(&level, limits);
                    let text = self.text(&level, difficulty)?;
                    match self.sort {
                        Some(_) => held.push(((difficulty, level.length()), text)),
                        None => {
                            tally.hiding(|| output.emit_now(&Answer { text, ..Answer::default() }))
                        }
                    }
                    tally.advance();
                    continue;
                }
                (Err(LevelError::Refused(reason)), _) => return Err(reason),
                (Err(LevelError::OverBudget), limit) => limit.to_string(),
                (Err(error), _) => error.to_string(),
            };
            let (count, longest) = (self.count, generator.longest_seen());
            shortfall = Some(format!(
                "note: made {made} of {count} levels: {reason}; the longest optimum met was {longest}\n"
            ));
            break;
        }
        drop(tally);
        held.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        held.into_iter().for_each(|(_, text)| output.emit(&Answer { text, ..Answer::default() }));
        let Some(shortfall) = shortfall else { return Ok(output.finish()) };
        output.say(&shortfall);
        Ok(output.cut_short())
    }

    fn scramble(&self, model: &Puzzle, limits: &Limits, output: &Output) -> Result<Status, String> {
        let mut scrambler = self.order.scrambler(model).map_err(|error| error.message)?;
        for made in 0..self.count {
            let text = match limits.alone(|budget| scrambler.next_scramble(budget)) {
                (Ok((position, moves)), _) if self.json => {
                    record::json(&record::scramble(&position, &moves))
                }
                (Ok((position, moves)), _) => {
                    let moves = String::from_iter(moves.iter().map(|turn| format!(" {turn}")));
                    format!("{} #{moves}", spelling::spell(&position))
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

    /// The puzzle that the levels are to be like, if one is given.
    fn model(&self, output: &Output) -> Option<Item<Entry>> {
        let options = match self.defining.options(Options::default(), &self.texts, output) {
            Ok(options) => options,
            Err(refusal) => return Some(refusal.into_item()),
        };
        if let Some(definition) = &options.definition {
            let moves = self.defining.scramble.as_deref().unwrap_or_default();
            return Some(defining::scrambled(definition, moves));
        }
        let like = std::slice::from_ref(self.like.as_ref()?);
        input::items(like, options, self.texts.encoding, output, Reader::new).next()
    }

    fn difficulty(&self, level: &Level, limits: &Limits) -> Option<f64> {
        let is_lanes = matches!(level.puzzle(), Puzzle::Slide(board) if board.exit().is_some());
        let analyze =
            || limits.alone(|budget| level.puzzle().analyze(Metric::Moves, budget)).0.ok();
        (is_lanes && self.sort == Some(Sort::Difficulty)).then(analyze)??.difficulty()
    }

    fn text(&self, level: &Level, difficulty: Option<f64>) -> Result<String, String> {
        let file_name =
            self.output.as_deref().and_then(Path::file_name).and_then(|name| name.to_str());
        let text = match self.to {
            _ if self.json => Ok(record::json(&record::level(level, difficulty)) + "\n"),
            Some(format) => text::write(level.puzzle(), None, format, file_name)
                .map(|written| written.text().into()),
            None => spelling::line(level),
        };
        text.map_err(|error| error.to_string())
    }
}
