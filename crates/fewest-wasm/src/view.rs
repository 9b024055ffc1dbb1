//! Puzzles and moves as plain data, for a program that shows them.

use fewest::Move;
use fewest::slide::{Board, Direction, Finish, Tile};
use fewest_front::settings::notes_with_options;
use fewest_front::{Error, Portable, Saved};
use serde::Serialize;

#[derive(Serialize)]
pub struct Puzzle {
    family: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    metric: &'static str,
    is_solved: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(flatten)]
    contents: Contents,
    saved: Saved,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Slide {
        rows: usize,
        columns: usize,
        pieces: Vec<Piece>,
        walls: Vec<(usize, usize)>,
        gates: Vec<(usize, usize)>,
        #[serde(skip_serializing_if = "Option::is_none")]
        exit: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        finish: Option<&'static str>,
    },
    Rotation {
        symbols: [u8; 24],
    },
    Permute {
        layout: Vec<Vec<Option<String>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        net: Option<Vec<Vec<Option<String>>>>,
    },
}

#[derive(Serialize)]
struct Piece {
    label: String,
    cells: Vec<(i32, i32)>,
    is_target: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goal: Vec<(usize, usize)>,
}

pub fn puzzle(held: &Portable) -> Result<Puzzle, Error> {
    let contents = match held.puzzle() {
        fewest::Puzzle::Slide(board) => slide(board),
        fewest::Puzzle::Rotation(position) => Contents::Rotation { symbols: position.symbols() },
        fewest::Puzzle::Permute(position) => Contents::Permute {
            layout: position.picture(),
            net: position.net().map(|net| net.picture()),
        },
        _ => return Err(Error::argument("this kind of puzzle is not supported")),
    };
    Ok(Puzzle {
        family: held.family(),
        name: held.name().map(str::to_owned),
        metric: held.metric(None).name(),
        is_solved: held.puzzle().is_solved(),
        notes: notes_with_options(held.notes().said()),
        contents,
        saved: held.save()?,
    })
}

fn slide(board: &Board) -> Contents {
    let (rows, columns) = (board.rows(), board.columns());
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let tiles: Vec<_> = cells
        .map(|(row, column)| ((row, column), board.tile(row, column), board.goal_tile(row, column)))
        .collect();
    let cells_where = |holds: &dyn Fn(Tile, Option<Tile>) -> bool| {
        tiles.iter().filter(|&&(_, now, goal)| holds(now, goal)).map(|&(cell, ..)| cell).collect()
    };
    let piece = |(at, piece): (usize, &fewest::slide::Piece)| Piece {
        label: piece.label().into(),
        cells: piece.covers().collect(),
        is_target: board.is_target(at),
        goal: cells_where(&|_, goal| goal == Some(Tile::Piece(at))),
    };
    Contents::Slide {
        rows,
        columns,
        pieces: board.pieces().iter().enumerate().map(piece).collect(),
        walls: cells_where(&|now, _| now == Tile::Wall),
        // A piece may hide a gate in one of the two pictures.
        gates: cells_where(&|now, goal| now == Tile::Gate || goal == Some(Tile::Gate)),
        exit: board.exit().map(|(side, _)| side.side()),
        finish: board.finish().map(Finish::name),
    }
}

pub fn played(played: &Move) -> impl Serialize {
    #[derive(Serialize)]
    struct Record<'a> {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        piece: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        path: Option<Vec<&'static str>>,
    }
    let name = |way| match way {
        Direction::Up => "up",
        Direction::Down => "down",
        sideways => sideways.side(),
    };
    let slide = if let Move::Slide(slide) = played { Some(slide) } else { None };
    Record {
        text: played.to_string(),
        piece: slide.map(|slide| slide.label()),
        path: slide.map(|slide| slide.path().map(name).collect()),
    }
}
