//! Plays the moves of a text as they are read, so that no list of them is ever held.

use std::ops::ControlFlow;

use super::error::quote;
use super::move_lists::unlisted;
use super::notation::{Grammar, after_count};
use super::tokens::plain_text;
use super::written::Written;
use crate::puzzle::permute::Grip;
use crate::puzzle::player::Player;
use crate::puzzle::slide::{Board, Direction, Slide};
use crate::{IllegalMove, Metric, Move, Puzzle};

/// An answer with more moves than this is refused.
pub(super) const MOST_MOVES: usize = 1 << 20;

/// Whose way a letter such as `U` gives, on a board of tiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Letters {
    Blank,
    Tile,
}

/// Why the moves of a text were not played to its end.
pub(crate) enum Stop {
    /// The move with this number, counted from 1 as the moves are written, is illegal.
    Illegal(usize, IllegalMove),
    /// The text is past the limit that the message names.
    TooLong(IllegalMove),
    /// The listener asked for no more moves.
    Interrupted,
}

/// Hears each plain move once it has been made. A written move may come to none, or to several.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(Move) -> ControlFlow<()>;

pub(crate) struct Playing<'p> {
    start: &'p Puzzle,
    player: Player,
    grip: Option<Grip<'p>>,
    letters: Letters,
    written: usize,
    played: usize,
    /// The length of the legal moves in the metric.
    pub length: u32,
    /// Whether the meaning of some move depended on [`Letters`].
    pub has_letters: bool,
}

impl<'p> Playing<'p> {
    pub fn new(start: &'p Puzzle, metric: Metric, letters: Letters) -> Self {
        let grip = match start {
            Puzzle::Permute(position) => Some(Grip::new(position.definition())),
            _ => None,
        };
        let player = Player::new(start, metric);
        Self { start, player, grip, letters, written: 0, played: 0, length: 0, has_letters: false }
    }

    /// Where the legal moves end. A puzzle that they turned round is given as it was first held.
    pub fn position(&self) -> &Puzzle {
        self.player.position()
    }

    /// Where the legal moves end, with a cube as it is then held if [`Grip::as_held`] allows that.
    pub fn into_held_position(self) -> Puzzle {
        let held = match (self.position(), &self.grip) {
            (Puzzle::Permute(position), Some(grip)) => grip.as_held(position),
            _ => None,
        };
        held.map_or_else(|| self.player.into_position(), Puzzle::Permute)
    }

    pub fn play(&mut self, answer: &str, listener: Listener) -> Result<(), Stop> {
        let (grammar, plain) = (Grammar::new(self.start), plain_text(answer));
        let text = unlisted(&plain);
        let mut scanner = grammar.scan(after_count(text.trim()), self.player.metric());
        for (written, _) in &mut scanner {
            if let Written::Turns(item) = written {
                for (name, times) in grammar.turns(item).map_err(Stop::TooLong)? {
                    let turns = self
                        .grip
                        .as_mut()
                        .map_or(Ok(Vec::new()), |grip| grip.translate(name, times));
                    self.make(turns.map(|turns| turns.into_iter().map(Move::Turn)), listener)?;
                }
            } else {
                self.has_letters |= matches!(written, Written::Blank(..));
                self.make(self.resolve(written), listener)?;
            }
        }
        scanner.rest().lines().next().map_or(Ok(()), |line| {
            let reason = IllegalMove(format!("{} is not a move", quote(line)));
            Err(Stop::Illegal(self.written + 1, reason))
        })
    }

    /// Makes the plain moves that one written move comes to.
    fn make(
        &mut self,
        moves: Result<impl IntoIterator<Item = Move>, IllegalMove>,
        listener: Listener,
    ) -> Result<(), Stop> {
        self.written += 1;
        // A slice comes to two plain moves, and only an alias to more.
        if self.written > MOST_MOVES || self.played > 2 * MOST_MOVES {
            let message = "the answer is past the limit of 1,048,576 moves";
            return Err(Stop::TooLong(IllegalMove(message.into())));
        }
        let number = self.written;
        for played in moves.map_err(|reason| Stop::Illegal(number, reason))? {
            let cost = self.player.play(&played).map_err(|reason| Stop::Illegal(number, reason))?;
            (self.length, self.played) = (self.length.saturating_add(cost), self.played + 1);
            if listener(played).is_break() {
                return Err(Stop::Interrupted);
            }
        }
        Ok(())
    }

    fn resolve(&self, written: Written) -> Result<Option<Move>, IllegalMove> {
        match (written, self.position()) {
            (Written::Move(played), _) => Ok(Some(played)),
            (Written::Faulty(reason), _) => Err(reason),
            (Written::Tile(tile), Puzzle::Slide(board)) => {
                let label = board.pieces()[tile].label();
                let fault = || IllegalMove(format!("{label} is not in line with the blank"));
                let way = self.player.occupancy().way_to_blank(board, tile).ok_or_else(fault)?;
                Ok(push(board, tile, way))
            }
            (Written::Blank(_, 0), _) => Err(IllegalMove("the blank goes no distance".into())),
            (Written::Blank(way, cells), Puzzle::Slide(board)) => {
                let way = if self.letters == Letters::Tile { way.opposite() } else { way };
                let fault = || {
                    IllegalMove(format!("the blank would leave the board at the {}", way.side()))
                };
                let tile =
                    self.player.occupancy().tile_from_blank(board, way, cells).ok_or_else(fault)?;
                Ok(push(board, tile, way.opposite()))
            }
            (Written::Centre(stated), Puzzle::Rotation(position)) => match position.centre() {
                Some(centre) if centre.to_string() != stated => {
                    Err(IllegalMove(format!("the symbol in the centre is {centre}, not {stated}")))
                }
                _ => Ok(None),
            },
            _ => Err(IllegalMove("this is a move of another kind of puzzle".into())),
        }
    }
}

fn push(board: &Board, tile: usize, way: Direction) -> Option<Move> {
    Slide::along(&board.pieces()[tile], vec![way]).map(Move::Slide)
}
