//! Cuts moves into the units of a metric.

use super::player::Player;
use super::rotation::Pull;
use super::slide::{Board, Direction, Slide};
use super::{IllegalMove, Metric, Move, Puzzle};

impl Player {
    /// The next move as moves that each count as one. If it is illegal, either this fails or
    /// playing one of those does.
    pub fn units(&self, played: Move) -> Result<Vec<Move>, IllegalMove> {
        let (metric, is_tiles) = (self.metric(), self.position().is_tiles());
        Ok(match (self.position(), &played) {
            (Puzzle::Slide(board), Move::Slide(slide)) if is_tiles && metric != Metric::Pushes => {
                let (way, line) = self.occupancy().pushed(board, slide)?;
                let step = |&tile: &usize| Slide::along(&board.pieces()[tile], vec![way]);
                line.iter().rev().filter_map(step).map(Move::Slide).collect()
            }
            _ if played.cost(metric) == 1 => vec![played],
            (Puzzle::Slide(board), Move::Slide(slide)) => {
                cut(board, slide, metric).unwrap_or_else(|| vec![played])
            }
            (_, Move::Pull(pull)) => {
                vec![Move::Pull(Pull::of_line(pull.line(), 1)); pull.cost(metric) as usize]
            }
            (Puzzle::Permute(position), Move::Turn(turn)) => {
                position.effect_of(turn)?;
                position.steps_of(turn).map(Move::Turn).collect()
            }
            _ => vec![played],
        })
    }
}

/// `None` if the board has no such piece.
fn cut(board: &Board, slide: &Slide, metric: Metric) -> Option<Vec<Move>> {
    let (piece, path) = (&board.pieces()[board.find(slide.label())?], Vec::from_iter(slide.path()));
    let unit = |run: &[Direction]| match board.exit() {
        Some(_) => Slide::straight(piece, run[0], run.len()),
        None => Slide::along(piece, run.to_vec()),
    };
    let runs = path.chunk_by(|a, b| a == b && metric == Metric::Slides);
    runs.map(|run| unit(run).map(Move::Slide)).collect()
}
