//! `fewest render`

mod raster;
mod studio;

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use fewest::Metric;
use fewest::draw::Lettering;
use fewest::text::Entry;

use crate::answer::{Answer, Status};
use crate::defining::Item;
use crate::flags::{self, Spending};
use crate::input::Puzzles;
use crate::output::Output;
use studio::{MOST_ON_A_PAGE, Studio, too_many};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MOST_PUZZLES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Svg,
    Png,
    Gif,
}

#[derive(clap::Args)]
pub struct Render {
    /// The picture's file, whose ending gives its format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The picture's format [default: as the file's name ends, or svg]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Kind>,
    /// Show a shortest solution: in motion, or as a sheet in PNG. A GIF does so anyway
    #[arg(long)]
    solution: bool,
    /// Show these moves in place of a solution
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "solution")]
    moves: Option<String>,
    /// Make an A4 sheet even of one puzzle, with a picture for each move if moves are shown
    #[arg(long)]
    sheet: bool,
    /// Put so many pictures on each sheet, in files numbered FILE-1, FILE-2 and so on
    #[arg(long, value_name = "N", requires = "output")]
    per_page: Option<NonZeroUsize>,
    /// Leave the lengths off a sheet of levels, and solve none
    #[arg(long)]
    no_lengths: bool,
    /// The heading [default: the puzzle's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The size of a PNG or GIF, where 1 is 64 pixels a cell [default: 2 for PNG, 1 for GIF]
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    scale: Option<f32>,
    /// How many times as fast to move
    #[arg(long, value_name = "FACTOR", value_parser = factor, default_value = "1")]
    speed: f32,
    /// A TrueType or OpenType font for what is not Latin, Greek or Cyrillic
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// What counts as one [default: moves, or the puzzle's own]
    #[arg(long, value_parser = flags::metric(), ignore_case = true)]
    metric: Option<Metric>,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    spending: Spending,
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|factor| (0.1..=10.0).contains(factor))
        .ok_or("expected a number from 0.1 to 10")
}

impl Render {
    pub fn run(&self) -> Result<Status, String> {
        let (kind, output) = (self.kind()?, &Output::open(None, &[])?);
        let entries = self.entries(output)?;
        if entries.is_empty() {
            return Ok(output.finish());
        }
        let unreadable =
            |path: &Path, cause: &str| format!("cannot read the font {}: {cause}", path.display());
        let read = |path| {
            std::fs::read(path)
                .map(|bytes| (path, bytes))
                .map_err(|error| unreadable(path, &error.to_string()))
        };
        let font = self.font.as_deref().map(read).transpose()?;
        let mut lettering = if kind == Kind::Svg {
            Lettering::built_in()
        } else {
            Lettering::built_in().with_boxes()
        };
        if let Some((path, bytes)) = &font {
            lettering = lettering
                .with_font(bytes)
                .ok_or_else(|| unreadable(path, "it is not TrueType or OpenType"))?;
        }
        let limits = &self.spending.limits(Some(DEFAULT_TIME), output);
        let studio = Studio { flags: self, kind, lettering: &lettering, limits, output };
        match &entries[..] {
            [entry] => studio.draw_one(entry),
            _ => studio.draw_pack(&entries),
        }?;
        Ok(output.finish())
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path.as_os_str() != "-")
    }

    fn kind(&self) -> Result<Kind, String> {
        let by_name = |path: &Path| Kind::from_str(&path.extension()?.to_string_lossy(), true).ok();
        match (self.to, self.file()) {
            (Some(Kind::Png | Kind::Gif), None) if std::io::stdout().is_terminal() => {
                Err("a terminal cannot show this picture: give -o FILE".into())
            }
            (Some(kind), _) => Ok(kind),
            (None, None) => Ok(Kind::Svg),
            (None, Some(path)) => by_name(path).ok_or_else(|| {
                format!("{} does not end in .svg, .png or .gif (see --to)", path.display())
            }),
        }
    }

    /// The puzzles that can be read. The others are reported.
    fn entries(&self, output: &Output) -> Result<Vec<Entry>, String> {
        let mut entries = Vec::new();
        for Item { origin, value } in self.puzzles.entries(output, Some("")) {
            output.emit(&match &value {
                Ok(entry) => Answer::about(entry, &origin),
                Err(fault) => Answer::invalid(fault, &origin, false),
            });
            entries.extend(value);
            if entries.len() > MOST_PUZZLES {
                return Err(format!("this input is past the limit of {MOST_PUZZLES} puzzles"));
            } else if entries.len() > MOST_ON_A_PAGE && self.per_page.is_none() {
                return Err(too_many());
            }
        }
        Ok(entries)
    }
}
