//! A level that was made or found.

use fewest::levels::Level;
use fewest::permute::Recipe;
use fewest::slide::{Board, Motion, Tile};
use fewest::{Metric, Move, Puzzle};
use serde::Serialize;

use crate::spelling::{draw, spell};

/// What a record must say beside a position for it to read back as the same puzzle.
#[derive(Serialize)]
struct Context {
    #[serde(flatten)]
    recipe: Option<Recipe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
}

impl Context {
    fn of(puzzle: &Puzzle, metric: Metric) -> Self {
        let recipe = match puzzle {
            Puzzle::Permute(position) => position.definition().recipe().cloned(),
            _ => None,
        };
        let metric = Some(puzzle.counted_in(metric)).filter(|&unit| unit != puzzle.usual_metric());
        Self { recipe, metric: metric.map(Metric::name) }
    }
}

pub fn scramble(position: &Puzzle, metric: Metric, moves: &[Move]) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Record {
        #[serde(flatten)]
        context: Context,
        board: String,
        scramble: Vec<String>,
    }
    let scramble = moves.iter().map(Move::to_string).collect();
    Record { context: Context::of(position, metric), board: spell(position), scramble }
}

pub fn level(level: &Level, metric: Metric, difficulty: Option<f64>) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Record {
        length: u32,
        #[serde(flatten)]
        context: Context,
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
        context: Context::of(level.puzzle(), metric),
        board: spell(level.puzzle()),
        states: level.states(),
        rules: board.map(Board::motion).filter(|&own| own == Motion::Tiles).map(Motion::name),
        exit: board.and_then(Board::exit).map(|(side, _)| side.side()),
        goal: board.filter(|board| board.exit().is_none()).map(goal),
        difficulty,
    }
}
