//! Reads the puzzle that a record states.

use super::rotation;
use crate::Metric;
use crate::puzzle::permute::Recipe;
use crate::puzzle::slide::{Direction, Fault, Finish, MAX_SIDE, Motion};
use crate::text::aim::{self, Aim};
use crate::text::lines::Line;
use crate::text::notes::Notes;
use crate::text::picture::{Picture, plain_legend};
use crate::text::record::{Drawing, Record, VERSION};
use crate::text::source::{Source, named};
use crate::text::unused::unused_option;
use crate::text::{Entry, Options, ReadError, Result, tile_goal};

/// A record's `puzzle` may be another record, but only so many deep.
const MAX_NESTING: u8 = 4;

impl<'a> Source<'a> {
    /// Each row of a drawing as it stands in the source, or else where escapes hide it, at its key.
    fn rows(&self, key: &str, drawing: &'a Drawing) -> Vec<(&'a Line, &'a str)> {
        let rows: Vec<&str> = match drawing {
            Drawing::Text(text) if text.trim().contains('\n') => text.lines().collect(),
            Drawing::Text(text) => text.split('/').collect(),
            Drawing::Rows(rows) => rows.iter().map(String::as_str).collect(),
        };
        let (mut at, rest) = self.key(key);
        let mut rest = rest.get(key.len()..).unwrap_or(rest);
        let rows = rows.into_iter().map(str::trim).filter(|row| !row.is_empty()).take(MAX_SIDE + 1);
        rows.map(|row| {
            let later = self.0.iter().map(|line| &line.text[..]).enumerate().skip(at + 1);
            let mut texts = [(at, rest)].into_iter().chain(later);
            let found = texts.find_map(|(at, text)| Some((at, &text[text.find(row)?..])));
            let Some((line, text)) = found else { return (&self.0[at], row) };
            (at, rest) = (line, &text[row.len()..]);
            (&self.0[at], &text[..row.len()])
        })
        .collect()
    }

    fn picture(&self, key: &str, drawing: &'a Drawing) -> Result<Picture<'a>> {
        let may_be_square = matches!(drawing, Drawing::Text(text) if !text.contains(['\n', '/']));
        let first = &self.0[self.key(key).0];
        Picture::from_texts(first, self.rows(key, drawing).into_iter(), may_be_square)
    }
}

impl Record {
    /// The puzzle, with each of the options in place of the record's own key.
    pub(in crate::text) fn read(&self, source: &Source, options: &Options) -> Result<Entry> {
        source.require_format(self.format, VERSION)?;
        let metrics = named(Metric::ALL, Metric::name);
        let metric = source.choose("metric", self.metric.as_deref(), &metrics)?;
        let (key, position) = self.sole_position(source)?;
        let stated = self.stated_options(source)?;
        let is_defined = self.definition.is_some() || options.definition.is_some();
        let is_drawn = key != "puzzle" && rotation::plain_case(&position).is_none();
        let entry = if is_defined || !is_drawn {
            self.read_text(key, &position, source, self.overridden(&stated, options, source)?)?
        } else {
            self.read_pictures(key, source, &stated, options)?
        };
        let entry = metric.into_iter().fold(entry, Entry::with_metric);
        let length = self.length.filter(|_| !self.is_changed_by(&stated, options));
        let entry = length.into_iter().fold(entry, Entry::with_stated_length);
        Ok(Entry { name: self.name.clone().or(entry.name.clone()), ..entry })
    }

    fn sole_position(&self, source: &Source) -> Result<(&'static str, String)> {
        let given = [self.start.is_some(), self.board.is_some(), self.puzzle.is_some()];
        match self.position() {
            None => Err(source.0[0].fault("the key `start` is missing")),
            Some((key, _)) if given.iter().filter(|&&is_given| is_given).count() > 1 => {
                Err(source
                    .fault(key, "only one of `start`, `board` and `puzzle` may be given".into()))
            }
            Some(position) => Ok(position),
        }
    }

    /// The record's keys as options, but for its definition and its goal.
    fn stated_options(&self, source: &Source) -> Result<Options> {
        let mut sides = named(Direction::ALL, Direction::side);
        sides.extend([("up", Direction::Up), ("down", Direction::Down)]);
        let (motions, finishes) =
            (named(Motion::ALL, Motion::name), named(Finish::ALL, Finish::name));
        Ok(Options {
            rules: source.choose("rules", self.rules.as_deref(), &motions)?,
            exit: source.choose("exit", self.exit.as_deref(), &sides)?,
            finish: source.choose("finish", self.finish.as_deref(), &finishes)?,
            target: self.target.clone(),
            generators: self.generators.clone(),
            phases: self.phases.clone(),
            ..Options::default()
        })
    }

    /// Whether the options make it another puzzle, for which its stated length does not hold.
    fn is_changed_by(&self, stated: &Options, options: &Options) -> bool {
        fn differs<T: PartialEq>(given: &Option<T>, stated: &Option<T>) -> bool {
            given.is_some() && given != stated
        }
        let given = options.recipe();
        self.definition.is_some()
            && differs(&options.definition.as_ref().map(|_| given.definition), &self.definition)
            || differs(&given.generators, &self.generators)
            || differs(&given.goal, &self.goal.as_ref().map(Drawing::to_text))
            || differs(&options.rules, &stated.rules)
            || differs(&options.target, &stated.target)
            || differs(&options.exit, &stated.exit)
            || differs(&options.finish, &stated.finish)
            || options.empty.is_some()
    }

    /// The options, with the record's keys for whatever they leave open.
    fn overridden(&self, stated: &Options, options: &Options, source: &Source) -> Result<Options> {
        let given = options.recipe();
        let generators = given.generators.or(stated.generators.clone());
        let phases = given.phases.or(stated.phases.clone());
        let goal = given.goal.or(self.goal.as_ref().map(Drawing::to_text));
        let definition = match (&options.definition, self.definition.clone()) {
            (None, Some(definition)) => {
                let (generators, phases, goal) = (generators.clone(), phases.clone(), goal.clone());
                let followed = Recipe { definition, generators, phases, goal }.follow();
                Some(followed.map_err(|error| source.fault("definition", error.message().into()))?)
            }
            (given, _) => given.clone(),
        };
        Ok(Options {
            // Asking for JSON or TOML says nothing of the text within it.
            format: options.format.filter(|format| !format.is_record()),
            rules: options.rules.or(stated.rules),
            target: options.target.clone().or(stated.target.clone()),
            exit: options.exit.or(stated.exit),
            finish: options.finish.or(stated.finish),
            definition,
            generators,
            phases,
            goal,
            nesting: options.nesting + 1,
            ..options.clone()
        })
    }

    /// Reads a position that is a text of its own, in whatever format that has.
    fn read_text(&self, key: &str, text: &str, source: &Source, options: Options) -> Result<Entry> {
        if options.nesting > MAX_NESTING {
            let message = format!("this is past the limit of {MAX_NESTING} records in each other");
            return Err(source.fault(key, message));
        } else if options.definition.is_some() && self.has_sliding_keys() {
            let message = "this is a sliding puzzle, and no position of setting `definition`";
            return Err(source.fault(key, message.into()));
        }
        let locate = |error: ReadError| source.fault(key, format!("in the {key}, at {error}"));
        Entry::parse(text, options).map_err(locate)
    }

    /// Reads a sliding puzzle from its `start` or `board`, and its `goal`.
    fn read_pictures(
        &self,
        key: &str,
        source: &Source,
        stated: &Options,
        options: &Options,
    ) -> Result<Entry> {
        let start = match (&self.start, &self.board, &self.goal) {
            (Some(start), ..) => start,
            (_, Some(board), Some(_)) => &Drawing::Text(board.clone()),
            (_, Some(board), None) if self.has_sliding_keys() => {
                &Drawing::Text(board.replace('x', "#"))
            }
            _ => {
                let message = "a sliding level has an `exit` or a `goal`, and any other has its \
                               `definition`, or needs setting `definition`";
                return Err(source.fault(key, message.into()));
            }
        };
        // `generate` names no rules for blocks.
        let is_level_of_blocks = self.board.is_some() && self.goal.is_some();
        let rules = stated.rules.or(is_level_of_blocks.then_some(Motion::Blocks));
        let options = match options.goal {
            // Another goal replaces the target and the exit, but the pieces move as before.
            Some(_) => {
                let rules = options.rules.or(rules);
                let finish = stated.finish.filter(|_| rules != Some(Motion::Blocks));
                Options { rules, finish: options.finish.or(finish), ..options.clone() }
            }
            None => Options {
                rules: options.rules.or(rules),
                exit: options.exit.or(stated.exit),
                finish: options.finish.or(stated.finish),
                target: options.target.clone().or(stated.target.clone()),
                ..options.clone()
            },
        };
        let entry = self.read_board(&source.picture(key, start)?, source, &options)?;
        let (generators, phases) = (stated.generators.clone(), stated.phases.clone());
        match unused_option(&Options { generators, phases, ..options }, &entry.puzzle) {
            Some(message) => Err(source.0[0].fault(message)),
            None => Ok(entry),
        }
    }

    fn read_board(&self, start: &Picture, source: &Source, options: &Options) -> Result<Entry> {
        let drawn_goal = self.goal.as_ref().filter(|_| options.goal.is_none());
        if options.rules == Some(Motion::Tiles) {
            let name = drawn_goal.and_then(|goal| tile_goal::named(&goal.to_text()));
            let picture = drawn_goal.filter(|_| name.is_none());
            let goal = picture.map(|goal| source.picture("goal", goal)).transpose()?;
            let named_goal = options.goal.clone().or(name.map(String::from));
            let options = Options { goal: named_goal, ..options.clone() };
            return tile_goal::entry(start, goal.as_ref(), &options);
        }
        let goal = drawn_goal.map(|goal| source.picture("goal", goal)).transpose()?;
        let draft = |picture: &Picture| picture.draft(options.empty.as_deref(), &mut plain_legend);
        let start_draft = draft(start)?;
        let aim = goal.as_ref().map(draft).transpose()?.map_or(Aim::Target("A"), Aim::Goal);
        aim::entry(start_draft, aim, options, Notes::default()).map_err(|fault| match fault {
            Fault::Start(flaw) => start.locate(flaw),
            Fault::Goal(flaw) => goal.as_ref().unwrap_or(start).locate(flaw),
        })
    }
}
