//! The project's own format: one puzzle's keys, as read from TOML or JSON.

use serde::{Deserialize, Serialize};

use crate::puzzle::slide::{Direction, Fault, Finish, MAX_SIDE, Motion, Rules};
use crate::text::aim::{self, Aim};
use crate::text::level::Level;
use crate::text::lines::Line;
use crate::text::notes::Notes;
use crate::text::picture::{FLOOR, GATE, Meaning, Picture, WALL, any_piece};
use crate::text::sheet::Sheet;
use crate::text::source::{Source, named};
use crate::text::{Entry, Options, Result, tile_goal};

const VERSION: u32 = 1;

/// The longest document, in bytes.
pub(super) const MAX_BYTES: usize = 1 << 17;

pub(super) const KEYS: [&str; 9] =
    ["format", "name", "rules", "target", "exit", "finish", "length", "start", "goal"];

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    format: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finish: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    start: Drawing,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Drawing>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a picture: a string, or a list of rows")]
enum Drawing {
    Text(String),
    Rows(Vec<String>),
}

impl Drawing {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

fn legend(cell: &str) -> Result<Meaning<'_>, String> {
    match cell {
        "." => Ok(FLOOR),
        "-" => Ok(GATE),
        "#" => Ok(WALL),
        _ => any_piece(cell),
    }
}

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

impl Document {
    pub fn read(&self, source: &Source, options: &Options) -> Result<Entry> {
        self.read_from("start", source, options)
    }

    /// The same puzzle as a level of `generate --json`.
    pub fn read_level(level: Level, source: &Source, options: &Options) -> Result<Entry> {
        let (length, Level { name, board, rules, exit, goal, .. }) = (level.moves(), level);
        let start = Drawing::Text(if goal.is_none() { board.replace('x', "#") } else { board });
        let (format, target, finish, goal) = (None, None, None, goal.map(Drawing::Text));
        let document = Self { format, name, rules, target, exit, finish, length, start, goal };
        document.read_from("board", source, options)
    }

    fn read_from(&self, start_key: &str, source: &Source, options: &Options) -> Result<Entry> {
        source.require_format(self.format, VERSION)?;
        let rules =
            source.choose("rules", self.rules.as_deref(), &named(Motion::ALL, Motion::name))?;
        let mut sides = named(Direction::ALL, Direction::side);
        sides.extend([("up", Direction::Up), ("down", Direction::Down)]);
        let finishes = named(Finish::ALL, Finish::name);
        let exit = source.choose("exit", self.exit.as_deref(), &sides)?;
        let finish = source.choose("finish", self.finish.as_deref(), &finishes)?;
        let options = match options.goal {
            Some(_) => options.clone(),
            None => Options {
                rules: options.rules.or(rules),
                exit: options.exit.or(exit),
                finish: options.finish.or(finish),
                target: options.target.clone().or(self.target.clone()),
                ..options.clone()
            },
        };
        let start = source.picture(start_key, &self.start)?;
        let drawn_goal = self.goal.as_ref().filter(|_| options.goal.is_none());
        let named = |entry| Entry { name: self.name.clone(), stated_length: self.length, ..entry };
        if options.rules.or(rules) == Some(Motion::Tiles) {
            let name = drawn_goal.and_then(Drawing::text).and_then(tile_goal::named);
            let picture = drawn_goal.filter(|_| name.is_none());
            let goal = picture.map(|goal| source.picture("goal", goal)).transpose()?;
            let options = Options { goal: options.goal.or(name.map(String::from)), ..options };
            return tile_goal::entry(&start, goal.as_ref(), &options).map(named);
        }
        let goal = drawn_goal.map(|goal| source.picture("goal", goal)).transpose()?;
        let draft = |picture: &Picture| picture.draft(options.empty.as_deref(), &mut legend);
        let start_draft = draft(&start)?;
        let aim = goal.as_ref().map(draft).transpose()?.map_or(Aim::Target("A"), Aim::Goal);
        let entry = aim::entry(start_draft, aim, &options, Notes::default());
        let entry = entry.map_err(|fault| match fault {
            Fault::Start(flaw) => start.locate(flaw),
            Fault::Goal(flaw) => goal.as_ref().unwrap_or(&start).locate(flaw),
        })?;
        Ok(named(entry))
    }

    pub fn new(sheet: &Sheet, rows_as_list: bool) -> Self {
        let drawing = |picture: String| match rows_as_list {
            true => Drawing::Rows(picture.lines().map(str::to_owned).collect()),
            false => Drawing::Text(picture),
        };
        let lanes = if let Rules::Lanes(goal) = sheet.board.rules() { Some(goal) } else { None };
        Self {
            format: Some(VERSION),
            name: sheet.name.map(str::to_owned),
            rules: Some(sheet.board.motion().name().into()),
            target: lanes.map(|goal| sheet.labels[goal.target].clone()),
            exit: lanes.map(|goal| goal.exit.side().into()),
            finish: lanes.filter(|goal| goal.finish == Finish::Out).map(|_| "out".into()),
            length: None,
            start: drawing(sheet.picture(&sheet.rows(".", "#"))),
            goal: lanes.is_none().then(|| drawing(sheet.picture(&sheet.goal_rows(".", "#")))),
        }
    }
}
