//! Cuts moves into the units of a metric.

use super::rotation::Pull;
use super::slide::{Board, Direction, Slide};
use super::{IllegalMove, Metric, Move, Puzzle};

impl Puzzle {
    /// The same moves, so that each counts as one. The position is then where they end.
    pub(crate) fn play_in_units(
        &mut self,
        moves: &[Move],
        metric: Metric,
    ) -> Result<Vec<Move>, IllegalMove> {
        let mut units = Vec::new();
        for (number, played) in (1..).zip(moves) {
            let before = self.clone();
            let count = self.play_counted(played, metric);
            let count =
                count.map_err(|reason| IllegalMove(format!("at move {number}, {reason}")))?;
            match (before, played) {
                _ if count == 1 => units.push(played.clone()),
                (Self::Slide(board), Move::Slide(slide)) => {
                    units.extend(cut(board, slide, count, metric).into_iter().map(Move::Slide));
                }
                (_, Move::Pull(pull)) => {
                    units.extend((0..count).map(|_| Move::Pull(Pull::of_line(pull.line(), 1))));
                }
                (Self::Permute(position), Move::Turn(turn)) => {
                    units.extend(position.steps_of(turn).map(Move::Turn));
                }
                _ => {}
            }
        }
        Ok(units)
    }
}

/// A legal slide that counts for `count`.
fn cut(mut board: Board, slide: &Slide, count: u32, metric: Metric) -> Vec<Slide> {
    let path = Vec::from_iter(slide.path());
    if let [way] = path[..] {
        // It pushes a line of tiles.
        let step = |_| board.blank_move(way.opposite(), 1).filter(|step| board.push(step).is_ok());
        return (0..count).filter_map(step).collect();
    }
    let unit = |run: &[Direction]| {
        let piece = &board.pieces()[board.find(slide.label())?];
        match board.exit() {
            Some(_) => Slide::straight(piece, run[0], run.len()),
            None => Slide::along(piece, run.to_vec()),
        }
    };
    path.chunk_by(|a, b| a == b && metric == Metric::Slides).filter_map(unit).collect()
}
