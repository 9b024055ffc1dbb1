//! A level that was made or found.

use fewest::levels::Level;
use fewest::slide::{Board, Motion, Tile};
use fewest::{Metric, Move, Puzzle};
use serde::Serialize;

use crate::spelling::{draw, spell};

pub fn scramble(position: &Puzzle, moves: &[Move]) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Record {
        board: String,
        scramble: Vec<String>,
    }
    Record { board: spell(position), scramble: moves.iter().map(Move::to_string).collect() }
}

pub fn level(level: &Level, metric: Metric, difficulty: Option<f64>) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Record {
        length: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        metric: Option<&'static str>,
        board: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        states: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        exit: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        goal: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        difficulty: Option<f64>,
    }
    let board = if let Puzzle::Slide(board) = level.puzzle() { Some(board) } else { None };
    let goal = |board: &Board| {
        draw(board, "#", |row, column| board.goal_tile(row, column).unwrap_or(Tile::Empty))
            .join("/")
    };
    Record {
        length: level.length(),
        metric: (metric != level.puzzle().usual_metric()).then_some(metric.name()),
        board: spell(level.puzzle()),
        states: level.states(),
        rules: board.map(Board::motion).filter(|&own| own == Motion::Tiles).map(Motion::name),
        exit: board.and_then(Board::exit).map(|(side, _)| side.side()),
        goal: board.filter(|board| board.exit().is_none()).map(goal),
        difficulty,
    }
}
