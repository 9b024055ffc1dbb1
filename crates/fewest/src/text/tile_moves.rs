//! The two notations that only tiles have: the blank's way, and the labels of the tiles that move.

use super::tokens::digits;
use crate::puzzle::slide::{Board, Direction};
use crate::{IllegalMove, Metric, Move};

/// The moves that were read, and the text after them.
type Read<'a> = Option<(Vec<Result<Move, IllegalMove>>, &'a str)>;

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|mark: char| !mark.is_alphanumeric()).unwrap_or(text.len()))
}

/// A word of the blank's way, such as `LURD` or `left`. In pushes, a run of one letter is one move.
pub(super) fn read_way<'a>(board: &Board, text: &'a str, metric: Metric) -> Read<'a> {
    let (word, rest) = split_word(text);
    let is_name =
        ["up", "down", "left", "right"].iter().any(|name| name.eq_ignore_ascii_case(word));
    let ways: Vec<_> = word[..if is_name { 1 } else { word.len() }]
        .chars()
        .map(Direction::of_letter)
        .collect::<Option<_>>()?;
    let (mut board, mut moves) = (board.clone(), Vec::new());
    for run in ways.chunk_by(|a, b| a == b && metric == Metric::Pushes) {
        let Some(slide) = board.blank_move(run[0], run.len()) else {
            let fault = format!("the blank would leave the board at the {}", run[0].side());
            moves.push(Err(IllegalMove(fault)));
            break;
        };
        moves.push(board.push(&slide).map(|_| Move::Slide(slide)));
    }
    (!moves.is_empty()).then_some((moves, rest))
}

/// A label alone: that tile goes toward the blank.
pub(super) fn read_label<'a>(board: &Board, text: &'a str) -> Read<'a> {
    let (word, rest) = split_word(text);
    let label = digits(word).unwrap_or(word);
    board.find(label)?;
    let illegal = || IllegalMove(format!("{label} is not in line with the blank"));
    let slide = board.pushes().find(|slide| slide.label() == label);
    Some((vec![slide.map(Move::Slide).ok_or_else(illegal)], rest))
}
