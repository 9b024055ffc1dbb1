//! Writes a puzzle in any format that can say it.

use super::formats::{
    csv, exit_grid, gnome, grid, huarong, jams, json, line, numbers, rotation, toml,
};
use super::kind::Kind;
use super::lines::Line;
use super::picture::{Mark, letters};
use super::{Entry, Format, Options};
use crate::Puzzle;
use crate::slide::{Board, Direction, Finish, Rules, Tile};

/// Why a format cannot say a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot say {what}")]
pub struct WriteError {
    format: Format,
    what: String,
}

/// A puzzle as text. Several can be joined into one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    text: String,
    renamed: Vec<(String, String)>,
}

impl Written {
    /// The text, which ends with a line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The old and new labels of each piece that the format had to rename.
    pub fn renamed(&self) -> &[(String, String)] {
        &self.renamed
    }
}

/// Writes a puzzle so that it reads back the same, from a file of this name if one is given.
/// Labels are kept where the format allows, and the name where it has room for one.
///
/// # Errors
///
/// If the format cannot say the puzzle, such as a CSV file a wall.
pub fn write(
    puzzle: &Puzzle,
    name: Option<&str>,
    format: Format,
    file_name: Option<&str>,
) -> Result<Written, WriteError> {
    let refuse = |what: &str| WriteError { format, what: what.to_owned() };
    let board = match (puzzle, format) {
        (Puzzle::Rotation(position), Format::Rotation) => {
            return Ok(Written { text: rotation::write(position), renamed: Vec::new() });
        }
        (Puzzle::Rotation(_), _) => return Err(refuse("a position of the Rotation Game")),
        (Puzzle::Permute(_), _) => return Err(refuse("a position of a permutation puzzle")),
        (Puzzle::Slide(board), _) => board,
    };
    if let Some(what) = unsayable(board, format) {
        return Err(refuse(what));
    }
    let labels = labels(board, format).ok_or_else(|| refuse("this many pieces"))?;
    let sheet = Sheet { board, name, labels };
    let text = match format {
        Format::Line => line::write(&sheet),
        Format::Grid => grid::write(&sheet),
        Format::ExitGrid => exit_grid::write(&sheet),
        Format::Numbers => numbers::write(&sheet),
        Format::Csv => csv::write(&sheet),
        Format::Jams => jams::write(&sheet),
        Format::Gnome => gnome::write(&sheet),
        Format::Huarong => huarong::write(&sheet),
        Format::Toml => toml::write(&sheet),
        Format::Json => json::write(&sheet),
        Format::Rotation => return Err(refuse("a sliding puzzle")),
    };
    let reading = Options { file_name: file_name.map(str::to_owned), ..Options::default() };
    let copy = Entry::parse(&text, reading).map(|entry| entry.puzzle);
    let new_labels =
        if let Ok(Puzzle::Slide(copy)) = &copy { copy.labels_for(board) } else { None };
    match new_labels {
        Some(new_labels) => {
            let labels = board.pieces().iter().map(|piece| piece.label()).zip(new_labels);
            let renamed =
                labels.filter(|(old, new)| old != new).map(|(old, new)| (old.into(), new.into()));
            Ok(Written { renamed: renamed.collect(), text })
        }
        _ if board.exit().is_none() => Err(refuse("this board with its goal")),
        _ if format == Format::Csv => {
            let (rows, columns) = (board.rows(), board.columns());
            Err(refuse(&format!(
                "this board's size, unless the file's name has {rows}x{columns} in it"
            )))
        }
        _ => Err(refuse("this board so that it reads back the same")),
    }
}

fn unsayable(board: &Board, format: Format) -> Option<&'static str> {
    let has_wall = (0..board.rows())
        .any(|row| (0..board.columns()).any(|column| board.tile(row, column) == Tile::Wall));
    match (format, board.rules()) {
        (Format::Toml | Format::Json | Format::Rotation, _) => None,
        (Format::Gnome | Format::Huarong, Rules::Lanes(_)) => Some("a lanes board"),
        (Format::Gnome, Rules::Blocks(goals)) => {
            (goals.len() > 1).then_some("a goal with several pieces")
        }
        (Format::Line | Format::Grid | Format::Huarong, Rules::Blocks(_)) => None,
        (_, Rules::Blocks(_)) => Some("a blocks puzzle"),
        (_, Rules::Lanes(goal)) if goal.finish == Finish::Out => {
            Some("that the target must leave the board")
        }
        (Format::ExitGrid, _) => None,
        (_, Rules::Lanes(goal)) if goal.exit != Direction::Right => {
            Some("an exit that is not on the right")
        }
        (Format::Numbers | Format::Csv | Format::Jams, _) if has_wall => Some("a wall"),
        (Format::Jams, _) if board.rows() != board.columns() => Some("an oblong board"),
        _ => None,
    }
}

/// A, B, C and on past Z to AA.
pub(super) fn letter_labels() -> impl Iterator<Item = String> {
    let pairs = ('A'..='Z')
        .flat_map(|first| ('A'..='Z').map(move |second| [first, second].iter().collect()));
    ('A'..='Z').map(String::from).chain(pairs)
}

/// A label for each piece: the target's as the format demands, the others their own if they fit.
fn labels(board: &Board, format: Format) -> Option<Vec<String>> {
    let own = || board.pieces().iter().map(|piece| piece.label());
    let target = (0..board.pieces().len()).find(|&piece| board.is_target(piece))?;
    let is_x = board.pieces()[target].label() == "X" && board.pieces().len() < 24;
    let (target_label, reserved) = match format {
        Format::Grid if is_x => ("X", ""),
        Format::Grid if board.pieces().len() < 24 => ("A", "X"),
        Format::Grid | Format::Line | Format::Huarong => ("A", ""),
        Format::Gnome => ("*", ""),
        Format::ExitGrid => ("P", "K"),
        Format::Numbers => ("1", ""),
        Format::Csv => ("X", ""),
        _ => return Some(own().map(str::to_owned).collect()),
    };
    let fits = |label: &str| {
        let is_allowed = match format {
            Format::Numbers => {
                label.bytes().all(|byte| byte.is_ascii_digit()) && !label.starts_with('0')
            }
            Format::Csv => super::picture::label(label).is_ok(),
            // Digits and small letters could make a row look like numbers or a title.
            Format::Grid => label.bytes().all(|byte| byte.is_ascii_uppercase()) && label.len() < 3,
            _ => {
                label.len() == 1
                    && matches!(letters(label), Ok(Mark::Piece(_)))
                    && !label.contains(|c: char| c.is_ascii_digit())
            }
        };
        is_allowed && label != target_label && !label.eq_ignore_ascii_case(reserved)
    };
    let candidates: Vec<String> = match format {
        Format::Numbers => (2..=256).map(|number| number.to_string()).collect(),
        Format::Line | Format::ExitGrid | Format::Gnome | Format::Huarong => {
            ('A'..='Z').chain('a'..='z').map(String::from).collect()
        }
        _ => letter_labels().take(256).collect(),
    };
    let is_kept =
        |label: &str| own().enumerate().any(|(piece, own)| piece != target && own == label);
    let mut spare = candidates.into_iter().filter(|label| fits(label) && !is_kept(label));
    let label = |(piece, own): (usize, &str)| match own {
        _ if piece == target => Some(target_label.to_owned()),
        _ if fits(own) => Some(own.to_owned()),
        _ => spare.next(),
    };
    own().enumerate().map(label).collect()
}

/// A board as a format's writer gets it.
pub(super) struct Sheet<'a> {
    pub board: &'a Board,
    pub name: Option<&'a str>,
    /// The label to write for each piece.
    pub labels: Vec<String>,
}

impl Sheet<'_> {
    pub fn rows<'s>(&'s self, empty: &'s str, wall: &'s str) -> Vec<Vec<&'s str>> {
        self.spell(|row, column| self.board.tile(row, column), empty, wall)
    }

    pub fn goal_rows<'s>(&'s self, empty: &'s str, wall: &'s str) -> Vec<Vec<&'s str>> {
        self.spell(
            |row, column| self.board.goal_tile(row, column).unwrap_or(Tile::Empty),
            empty,
            wall,
        )
    }

    fn spell<'s>(
        &'s self,
        tile: impl Fn(usize, usize) -> Tile,
        empty: &'s str,
        wall: &'s str,
    ) -> Vec<Vec<&'s str>> {
        let text = |row, column| match tile(row, column) {
            Tile::Empty => empty,
            Tile::Wall => wall,
            Tile::Gate => "-",
            Tile::Piece(piece) => &self.labels[piece][..],
        };
        (0..self.board.rows())
            .map(|row| (0..self.board.columns()).map(|column| text(row, column)).collect())
            .collect()
    }

    /// The rows on their own lines, spaced and aligned if any label is long.
    pub fn picture(&self, rows: &[Vec<&str>]) -> String {
        let width = self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
        let pitch = if width > 1 { width + 1 } else { 1 };
        let line =
            |row: &Vec<&str>| row.iter().map(|cell| format!("{cell:pitch$}")).collect::<String>();
        rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }

    /// The name on a line, if it has a form that cannot be taken for anything else.
    pub fn title(&self) -> String {
        let Some(name) = self.name.filter(|name| !name.contains(char::is_control)) else {
            return String::new();
        };
        let is_title = |text: &String| {
            let line = Line::new(1, text.clone());
            Kind::of(&line) == Kind::Prose && super::detect::by_first_line(&line).is_none()
        };
        [name.to_owned(), format!("{name}:")]
            .into_iter()
            .find(is_title)
            .map_or(String::new(), |title| title + "\n")
    }
}
