//! Makes the pictures that the flags ask for, and saves them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use fewest::draw::{self, Lettering, Picture};
use fewest::text::Entry;
use fewest::{Move, Outcome};
use fewest_front::host::Draft;
use fewest_front::host::paths::spare_inputs;
use fewest_front::spelling::counted;
use indicatif::HumanBytes;

use super::flags::{Kind, Render};
use super::raster::{self, Canvas, Failure, Palette};
use crate::answer::{Answer, Status, printable};
use crate::limits::{Limit, Limits};
use crate::output::Output;
use crate::progress::Tally;

pub const MOST_ON_A_PAGE: usize = 300;
const MOST_MOVES: usize = 2000;
const PALETTE_SAMPLES: usize = 8;

/// What a picture may take beyond `--memory`, so that a usual one needs none of it.
const FREE_BYTES: usize = 32 << 20;

/// One run of the command.
pub struct Renderer<'a> {
    pub flags: &'a Render,
    pub kind: Kind,
    pub lettering: &'a Lettering<'a>,
    pub limits: &'a Limits<'a>,
    /// For notes and the status. Pictures are written whole, once they are made.
    pub output: &'a Output,
}

pub fn too_many() -> String {
    format!("a sheet holds up to {MOST_ON_A_PAGE} pictures (see --per-page)")
}

impl Renderer<'_> {
    /// The best moves that the limits allow, and a caption that says what they are worth.
    fn solve(&self, entry: &Entry) -> (String, Vec<Move>) {
        let metric = self.flags.counting.of(entry);
        let length = |moves: &[Move]| counted(moves.len() as u32, metric);
        let (outcome, limit) = self.limits.alone(|budget| entry.puzzle().solve(metric, budget));
        let (status, caption, moves) = match outcome {
            Outcome::Solved(moves) => return (length(&moves), moves),
            Outcome::Limit { best: Some(best), .. } if best.len() <= MOST_MOVES => {
                (Status::Limit, format!("At most {}", length(&best)), best)
            }
            Outcome::Limit { lower_bound, .. } => {
                (Status::Limit, format!("At least {}", counted(lower_bound, metric)), Vec::new())
            }
            _ => (Status::Negative, "Unsolvable".into(), Vec::new()),
        };
        let cause = match (status, moves.is_empty()) {
            (Status::Limit, true) => &format!("is not solved: {limit}"),
            (Status::Limit, false) => {
                &format!("has a solution that is not proved shortest: {limit}")
            }
            _ => "has no solution",
        };
        let doubt = entry.note_if_unsolvable().filter(|_| status == Status::Negative);
        let doubt = doubt.map_or(String::new(), |doubt| format!(": {}", printable(&doubt)));
        let messages = format!("note: the puzzle on line {} {cause}{doubt}\n", entry.line());
        self.output.emit(&Answer { messages, status, ..Answer::default() });
        (caption, moves)
    }

    pub fn draw_one(&self, entry: &Entry) -> Result<(), String> {
        let Render { solution, moves, sheet, per_page, title, .. } = self.flags;
        let (title, is_sheet) = (title.as_deref().or(entry.name()), *sheet || per_page.is_some());
        let picture = title.into_iter().fold(Picture::new(entry.puzzle()), Picture::with_title);
        let (caption, moves) = match moves {
            Some(text) => (
                "Start".into(),
                entry
                    .puzzle()
                    .clone()
                    .play_text(text)
                    .map_err(|error| format!("in --moves: {error}"))?,
            ),
            None if *solution || (self.kind == Kind::Gif && !is_sheet) => self.solve(entry),
            None if is_sheet => return self.draw_pack(std::slice::from_ref(entry)),
            None => return self.save_still(self.flags.file(), &picture.svg(self.lettering)),
        };
        if moves.len() > MOST_MOVES {
            return Err(format!("a picture shows up to {MOST_MOVES} moves"));
        } else if is_sheet || self.kind == Kind::Png {
            let (mut position, mut steps) =
                (entry.puzzle().clone(), vec![Picture::new(entry.puzzle()).with_caption(&caption)]);
            for (number, played) in (1..).zip(&moves) {
                position.play(played).map_err(|error| error.to_string())?;
                steps.push(Picture::new(&position).with_caption(&format!("{number}. {played}")));
            }
            return self.save_sheets(title, &steps);
        }
        let film = picture.with_caption(&caption).film(&moves, self.lettering);
        let film = film
            .map_err(|error| error.to_string())?
            .with_speed(self.flags.speed.map_or(1.0, f64::from));
        let svg = film.svg();
        if self.kind == Kind::Svg {
            return self.save_still(self.flags.file(), &svg);
        }
        self.note_missing_characters(&svg);
        let tally = Tally::new("frames", 0, film.frames().len() as u64);
        let frames = film
            .frames()
            .take_while(|_| !self.limits.is_interrupted())
            .inspect(|_| tally.advance());
        let samples = film.frames().step_by(film.frames().len().div_ceil(PALETTE_SAMPLES));
        let palette = Palette::new(samples.map(|(svg, _)| svg), self.canvas());
        let bytes = palette.and_then(|palette| raster::gif(frames, palette, self.canvas()));
        self.save(self.flags.file(), bytes)
    }

    pub fn draw_pack(&self, entries: &[Entry]) -> Result<(), String> {
        if self.flags.solution || self.flags.moves.is_some() {
            return Err("moves can be shown for one puzzle only".into());
        }
        let picture = |(number, entry): (usize, &Entry)| {
            let title = entry.name().map_or(number.to_string(), |name| format!("{number}. {name}"));
            let picture = Picture::new(entry.puzzle()).with_title(&title);
            if self.flags.no_lengths || self.limits.is_interrupted() {
                picture
            } else {
                picture.with_caption(&self.solve(entry).0)
            }
        };
        self.save_sheets(
            self.flags.title.as_deref(),
            &(1..).zip(entries).map(picture).collect::<Vec<_>>(),
        )
    }

    fn save_sheets(&self, title: Option<&str>, pictures: &[Picture]) -> Result<(), String> {
        let per_page = self.flags.per_page.map_or(usize::MAX, NonZeroUsize::get);
        if per_page.min(pictures.len()) > MOST_ON_A_PAGE {
            return Err(too_many());
        }
        let digits = pictures.len().div_ceil(per_page).to_string().len();
        for (number, page) in (1..).zip(pictures.chunks(per_page)) {
            let numbered = |path: &Path| {
                let mut name = path.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{number:0digits$}."));
                name.push(path.extension().unwrap_or_default());
                path.with_file_name(name)
            };
            let file = self.flags.per_page.and(self.flags.file()).map(numbered);
            self.save_still(
                file.as_deref().or(self.flags.file()),
                &draw::sheet(title, page, self.lettering),
            )?;
        }
        Ok(())
    }

    fn save_still(&self, file: Option<&Path>, svg: &str) -> Result<(), String> {
        self.note_missing_characters(svg);
        let bytes = match self.kind {
            Kind::Svg => Ok(svg.into()),
            Kind::Png => raster::png(svg, self.canvas()),
            Kind::Gif => {
                Palette::new([svg.into()].into_iter(), self.canvas()).and_then(|palette| {
                    raster::gif([(svg.into(), Duration::ZERO)].into_iter(), palette, self.canvas())
                })
            }
        };
        self.save(file, bytes)
    }

    fn canvas(&self) -> Canvas {
        let scale = self.flags.scale.unwrap_or(if self.kind == Kind::Png { 2.0 } else { 1.0 });
        Canvas { scale, memory: self.limits.memory.saturating_add(FREE_BYTES) }
    }

    fn note_missing_characters(&self, svg: &str) {
        let is_missing =
            |&character: &char| !character.is_ascii() && !self.lettering.has(character);
        if let Some(missing) = svg.chars().find(is_missing) {
            let fate = if self.kind == Kind::Svg {
                "left to the viewer's fonts"
            } else {
                "drawn as a box"
            };
            let notes =
                printable(&format!("note: the font lacks {missing}, so it is {fate} (see --font)"));
            self.output.say(&(notes + "\n"));
        }
    }

    fn save(&self, file: Option<&Path>, bytes: Result<Vec<u8>, Failure>) -> Result<(), String> {
        let give_up = |cause: String| {
            let messages = format!("note: no picture: {cause}\n");
            self.output.emit(&Answer { messages, status: Status::Limit, ..Answer::default() });
            Ok(())
        };
        let bytes = match bytes {
            _ if self.limits.is_interrupted() => return give_up(Limit::Interrupt.to_string()),
            Ok(bytes) => bytes,
            Err(Failure::Memory(bytes)) => {
                let (need, limit) = (HumanBytes(bytes as u64), Limit::Memory);
                return give_up(format!("at this --scale it takes at least {need}, and {limit}"));
            }
            Err(Failure::Other(message)) => return Err(message),
        };
        let Some(path) = file else {
            let written = std::io::stdout().write_all(&bytes).err();
            let failure = written.filter(|error| error.kind() != std::io::ErrorKind::BrokenPipe);
            return failure
                .map_or(Ok(()), |error| Err(format!("cannot write the picture: {error}")));
        };
        spare_inputs(path, &self.flags.puzzles.files())?;
        Draft::save(path, |file| std::io::Write::write_all(file, &bytes))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}
