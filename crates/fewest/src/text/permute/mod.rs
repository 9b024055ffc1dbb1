//! Definitions of permutation puzzles, and their positions.

mod algorithm;
mod built_in;
mod commands;
mod cubies;
mod dialect;
mod face_orders;
mod facelets;
mod kpuzzle;
mod phases;
mod scramble;
mod sequences;
mod symbols;
mod timer;
mod toml;
mod tws;
mod written;

use std::io::Read;
use std::str::FromStr;

use super::encoding::{Encoding, UNDECODED, UNDECODED_TEXT, UNDECODED_TITLE};
use super::formats::json;
use super::lines::{Ahead, End, Line, Lines};
use super::source::Source;
use super::{Entry, Options, ReadError, Result};
use crate::Puzzle;
use crate::puzzle::permute::{Definition, Draft, Position, Recipe};

pub(super) use algorithm::{Notation, Turns};
pub(super) use scramble::notation;
use written::{Content, MAX_BYTES, Written, marks};

/// Reads one position after another.
#[derive(Default)]
pub(super) struct Positions {
    commands: commands::Commands,
    /// The definition with the options' generators, phases and goal, once it has been needed.
    definition: Option<Definition>,
}

/// What a text of positions has next.
enum Next {
    Position(Written),
    /// The lines of a record, which may bring generators and a goal of its own.
    Record(Vec<Line>),
}

impl Positions {
    pub fn next(
        &mut self,
        lines: &mut Ahead,
        definition: &Definition,
        options: &Options,
    ) -> Option<Result<Entry>> {
        let definition =
            match self.definition.take().map_or_else(|| refined(definition, options), Ok) {
                Ok(refined) => self.definition.insert(refined).clone(),
                Err(error) => {
                    lines.peek(0)?;
                    lines.advance(End::Unknown);
                    return Some(Err(error));
                }
            };
        let entry = self.next_written(lines, &definition)?.and_then(|next| match next {
            Next::Position(written) => {
                symbols::refuse_start_with_goal(&written, lines, &definition)?;
                self.entry(written, &definition)
            }
            Next::Record(block) => {
                let source = Source(&block);
                Ok(Entry {
                    line: block[0].number,
                    ..json::record(&source)?.read(&source, options)?
                })
            }
        });
        Some(entry.map_err(name_encoding))
    }

    fn entry(&self, written: Written, definition: &Definition) -> Result<Entry> {
        let Written { first, name, content, note } = written;
        let position = match content {
            Content::Scrambled(position) => position,
            Content::Sets(sets) => {
                definition.position(&marks(&sets)).map_err(|(set, message)| {
                    sets[set].as_ref().map_or(&first, |(line, _)| line).fault(message)
                })?
            }
        };
        let puzzle = Puzzle::Permute(self.commands.apply(position, &first)?);
        let metric = self.commands.metric();
        let mut entry = Entry { name, line: first.number, metric, ..Entry::new(puzzle) };
        self.commands.note().into_iter().for_each(|note| entry.notes.say(note));
        note.into_iter().for_each(|note| entry.notes.guess(note));
        Ok(entry)
    }

    fn next_written(&mut self, lines: &mut Ahead, definition: &Definition) -> Option<Result<Next>> {
        loop {
            lines.skip_while(|line| symbols::says_nothing(line, definition.draft()));
            timer::skip_header(lines, definition.draft());
            let first = lines.peek(0)?;
            if json::begins(first) {
                let (block, end) = json::object(lines, json::MAX_BYTES);
                lines.advance(end);
                return Some(match json::is_record(&Source(&block)) {
                    true => Ok(Next::Record(block)),
                    false => kpuzzle::read_position(&block, definition.draft()).map(Next::Position),
                });
            } else if tws::begins_position(first) {
                return Some(tws::read_position(lines, definition)?.map(Next::Position));
            } else if let Some(written) = timer::read_position(lines, definition) {
                return Some(written.map(Next::Position));
            } else if !self.commands.take(lines, definition) {
                return Some(symbols::read_position(lines, definition)?.map(Next::Position));
            }
        }
    }
}

/// The definition with any generators, phases and goal that the options give beside it.
fn refined(definition: &Definition, options: &Options) -> Result<Definition> {
    let Options { generators, phases, goal, .. } = options;
    match (generators, phases, goal) {
        (None, None, None) => Ok(definition.clone()),
        _ => options.recipe().follow(),
    }
}

/// The position of a record, to be the goal of another.
fn goal_of_record(source: &Source, definition: &Definition) -> Result<Written> {
    let (key, text) = json::record(source)?.position().unwrap_or_default();
    let written = symbols::read_position(&mut Lines::new(text.as_bytes()), definition);
    let written = written.ok_or_else(|| source.fault(key, "this is no position".into()))?;
    written.map_err(|error| source.fault(key, error.message().into()))
}

/// All of an input as text.
fn all_text(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    match Encoding::default().decode(input).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(..=MAX_BYTES) => Ok(String::from_utf8_lossy(&bytes).into()),
        Ok(_) => Err(ReadError::on_line(1, "this text is past the limit of 4 MiB")),
        Err(error) => Err(ReadError::on_line(1, error.to_string())),
    }
}

/// Bytes that could not be decoded explain any fault near them.
fn name_encoding(error: ReadError) -> ReadError {
    let (before, after) = error.excerpt();
    let text = [before, after].concat();
    match text.find(UNDECODED).filter(|&at| !text[..at].contains('#')) {
        Some(_) => error.with_message(UNDECODED_TEXT),
        None => error,
    }
}

fn undecoded_label(draft: &Draft, lines: &[Line]) -> Option<ReadError> {
    let sets = draft.sets().iter().map(|set| &set.name[..]);
    let pieces = (0..draft.cells()).map(|cell| draft.solved_label(cell));
    let label = draft.names().chain(sets).chain(pieces).find(|label| label.contains(UNDECODED))?;
    let (line, at) = lines.iter().find_map(|line| Some((line, line.code().find(label)?)))?;
    Some(line.error(&line.code()[at..], UNDECODED_TEXT))
}

fn all_lines(lines: &mut Ahead) -> Result<Vec<Line>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    while let Some(line) = lines.pop() {
        bytes += line.text.len() + 1;
        if bytes > MAX_BYTES || all.len() > MAX_BYTES / 8 {
            return Err(line.fault("this text is past the limit of 4 MiB or 524,288 lines"));
        }
        all.push(line);
    }
    lines.take_failure().map_or(Ok(all), Err)
}

impl Definition {
    /// Reads a definition in this project's TOML, or as a `.tws`, ksolve or KPuzzle file.
    ///
    /// # Errors
    ///
    /// If it is not valid, or uses a feature of its format that is not supported.
    pub fn read(input: impl Read) -> Result<Self> {
        all_text(input)?.parse()
    }

    fn from_lines(lines: &mut Ahead) -> Result<Self> {
        let mut lines = all_lines(lines)?;
        lines.drain(..lines.iter().take_while(|line| line.code().trim().is_empty()).count());
        let empty = || ReadError::on_line(1, "there is no definition in this input");
        let first = lines.first().ok_or_else(empty)?;
        let mut draft = dialect::read_definition(first, &lines).map_err(name_encoding)?;
        undecoded_label(&draft, &lines).map_or(Ok(()), Err)?;
        if draft.name.as_ref().is_some_and(|name| name.contains(UNDECODED)) {
            draft.notes.push(UNDECODED_TITLE.into());
        }
        Self::new(draft).map_err(|message| first.fault(message))
    }

    /// One of `rotation`, `loopover:RxC`, `topspin:N,K`, `pancake:N`, `rings:L,I,R,J`, `cube:2`,
    /// `cube:3`, `pyraminx` and `skewb`.
    ///
    /// # Errors
    ///
    /// If there is no such puzzle.
    pub fn built_in(name: &str) -> Result<Self> {
        Ok(Self::from_name(name)?.made_from(Some(Recipe::new(name))))
    }

    fn from_name(name: &str) -> Result<Self> {
        let line = Line::new(1, name.into());
        if name.trim().trim_end_matches(':').eq_ignore_ascii_case("rotation") {
            return crate::puzzle::rotation::definition().map_err(|message| line.fault(message));
        }
        let (text, finish) = built_in::definition(name).map_err(|message| line.fault(message))?;
        let lines = all_lines(&mut Lines::new(text.as_bytes()))?;
        let mut draft = toml::read_definition(&Source(&lines))?;
        finish(&mut draft).map_err(|message| line.fault(message))?;
        Self::new(draft).map_err(|message| line.fault(message))
    }

    /// The same puzzle with only some moves, listed as in `U,R,F2`.
    ///
    /// # Errors
    ///
    /// If an item is not one move of this puzzle.
    pub fn with_generators(&self, list: &str) -> Result<Self> {
        let (line, notation) = (Line::new(1, list.into()), Notation::new(self.draft().names()));
        let mut moves = Vec::new();
        for item in line.text.split([',', ';']) {
            let turns =
                notation.turns(item).map_err(|(at, cause)| line.error(&item[at..], cause))?;
            moves.extend(turns.into_iter().map(|(name, times)| (name, times.abs())));
        }
        let restricted = self.restricted(&moves).map_err(|message| line.fault(message))?;
        Ok(restricted.made_from(self.recipe_with(|recipe| recipe.generators = Some(list.into()))))
    }

    /// The same puzzle, to be solved quickly through subgroups. Each is listed by its moves, and a
    /// semicolon comes before a smaller one. `U,D,R2,L2,F2,B2` gives Kociemba's method.
    ///
    /// # Errors
    ///
    /// If an item is not a move of this puzzle.
    pub fn with_phases(&self, list: &str) -> Result<Self> {
        let line = Line::new(1, list.replace('\n', ";"));
        let phases = phases::phases(self.draft(), &line.text)
            .map_err(|(at, cause)| line.error(&line.text[at..], cause))?;
        let phased = self.amended(|draft| draft.phases = phases);
        let recipe = self.recipe_with(|recipe| recipe.phases = Some(list.into()));
        Ok(phased.map_err(|message| line.fault(message))?.made_from(recipe))
    }

    fn recipe_with(&self, change: impl FnOnce(&mut Recipe)) -> Option<Recipe> {
        let mut recipe = self.recipe()?.clone();
        change(&mut recipe);
        Some(recipe)
    }

    /// The same puzzle with the first position in `text` as its goal.
    ///
    /// In it `?` is any piece, and `?+0` any piece with that twist. A goal with other pieces than the
    /// solved position, such as many alike, is a mask: each piece then
    /// counts as the one that the goal has in its home cell.
    ///
    /// # Errors
    ///
    /// If the text does not begin with a position of this puzzle's cells.
    pub fn with_goal(&self, text: &str) -> Result<Self> {
        match self.recipe_with(|recipe| recipe.goal = Some(text.into())) {
            // An earlier goal may have masked the pieces, so the new one begins afresh.
            Some(recipe) if self.recipe().is_some_and(|earlier| earlier.goal.is_some()) => {
                recipe.follow()
            }
            recipe => Ok(self.with_goal_in(&mut Lines::new(text.as_bytes()))?.made_from(recipe)),
        }
    }

    fn with_goal_in(&self, lines: &mut Ahead) -> Result<Self> {
        let mut positions = Positions::default();
        let written = positions.next_written(lines, self);
        let nothing = || Err(ReadError::on_line(1, "there is no goal in this input"));
        let written = lines.take_failure().map(Err).or(written).unwrap_or_else(nothing);
        let Written { first, content, note, .. } = match written.map_err(name_encoding)? {
            Next::Position(written) => written,
            Next::Record(block) => goal_of_record(&Source(&block), self)?,
        };
        let goal = match content {
            Content::Scrambled(position) => self.aimed_at_position(&position),
            Content::Sets(sets) => self.aimed_at(&marks(&sets)),
        };
        let more = positions
            .next_written(lines, self)
            .map(|_| "took the first position in the goal's text, and passed over the rest");
        let mut notes = note.as_deref().into_iter().chain(more);
        goal.and_then(|goal| notes.try_fold(goal, |goal, note| goal.with_note(note)))
            .map_err(|message| first.fault(message))
    }

    /// The position that these moves make from the solved one. They may use any move that the
    /// definition names, `(A)n`, `[A: B]` and `[A, B]`. A built-in cube takes wide moves, slices
    /// and rotations too, and the position is the cube as it is then held.
    ///
    /// # Errors
    ///
    /// If the text is not such a sequence.
    pub fn scrambled(&self, moves: &str) -> Result<Position> {
        let lines = &mut Lines::new(moves.as_bytes());
        facelets::refuse(lines, self.draft())?;
        let lines = all_lines(lines)?;
        cubies::refuse(&lines, self.draft())?;
        scramble::scramble(self, &lines)
    }
}

impl FromStr for Definition {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let definition = Self::from_lines(&mut Lines::new(text.as_bytes()))?;
        Ok(definition.made_from(Some(Recipe::new(text))))
    }
}
