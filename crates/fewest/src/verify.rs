//! Plays and judges moves that somebody wrote.

use crate::text::read_moves;
use crate::{Budget, IllegalMove, Metric, Move, Outcome, Puzzle};

/// What a written solution is worth. Lengths count each move as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It solves the puzzle, and nothing shorter does.
    #[non_exhaustive]
    Optimal {
        /// Its length.
        length: u32,
    },
    /// It solves the puzzle, but something shorter does too.
    #[non_exhaustive]
    Longer {
        /// Its length.
        length: u32,
        /// The shortest length, if the budget sufficed to prove it.
        optimum: Option<u32>,
        /// No solution is shorter than this.
        lower_bound: u32,
    },
    /// It solves the puzzle, and the budget ran out before a shorter one was found or ruled out.
    #[non_exhaustive]
    Unproved {
        /// Its length.
        length: u32,
        /// No solution is shorter than this.
        lower_bound: u32,
    },
    /// Every move is legal, but the puzzle is not solved at the end.
    #[non_exhaustive]
    Unfinished {
        /// Its length.
        length: u32,
        /// The shortest length from the start, if there is one and the budget sufficed to prove it.
        optimum: Option<u32>,
        /// The way on from where it ends.
        remaining: Outcome<Move>,
    },
    /// A move breaks the rules, or cannot be read.
    #[non_exhaustive]
    Illegal {
        /// Which move, counted from 1.
        first_illegal: usize,
        /// What is wrong with it.
        reason: IllegalMove,
    },
    /// No answer was found in a reply.
    Unreadable,
    /// A reply says that there is no solution, and there is none.
    Unsolvable,
    /// A reply says that there is no solution, but there is one.
    Solvable,
    /// A reply says that there is no solution, and the budget ran out before that was settled.
    Undecided,
}

/// How far an answer's moves are legal.
pub(crate) struct Replay {
    pub end: Puzzle,
    pub length: u32,
    /// The verdict, if a move is illegal.
    pub fault: Option<Verdict>,
}

impl Replay {
    /// The verdict on moves that solve a puzzle, given the search of it.
    pub fn against(&self, search: &Outcome<Move>) -> Verdict {
        let (length, best) = (self.length, search.best().map(|moves| moves.len() as u32));
        let lower_bound = match *search {
            Outcome::Limit { lower_bound, .. } => lower_bound,
            _ => best.unwrap_or(0),
        };
        match best {
            _ if length <= lower_bound => Verdict::Optimal { length },
            Some(best) if best < length => {
                let optimum = (best == lower_bound).then_some(best);
                Verdict::Longer { length, optimum, lower_bound }
            }
            _ => Verdict::Unproved { length, lower_bound },
        }
    }
}

pub(crate) fn optimum(search: &Outcome<Move>) -> Option<u32> {
    search.shortest().map(|moves| moves.len() as u32)
}

impl Puzzle {
    /// Makes the moves that a text gives, in any common notation, and returns them.
    ///
    /// # Errors
    ///
    /// If one is illegal or cannot be read. The position then stays as it was.
    pub fn play_text(&mut self, moves: &str) -> Result<Vec<Move>, IllegalMove> {
        let mut end = self.clone();
        let play =
            |read: Result<Move, _>| read.and_then(|played| end.play(&played).map(|()| played));
        let moves = read_moves(self, moves, Metric::Steps)
            .into_iter()
            .map(play)
            .collect::<Result<_, _>>()?;
        *self = end;
        Ok(moves)
    }

    /// Replays `answer`, in any common notation, and compares it with the optimum.
    ///
    /// ```
    /// use fewest::{Budget, Metric, Puzzle, Verdict};
    ///
    /// let puzzle: Puzzle = "..B./AAB./..../....".parse()?;
    /// let verdict = puzzle.verify("B down 2; A right 2", Metric::Moves, &Budget::default());
    /// assert!(matches!(verdict, Verdict::Optimal { length: 2, .. }));
    /// # Ok::<(), fewest::text::ReadError>(())
    /// ```
    pub fn verify(&self, answer: &str, metric: Metric, budget: &Budget) -> Verdict {
        let replay = self.replay(answer, metric);
        match replay {
            Replay { fault: Some(illegal), .. } => illegal,
            Replay { ref end, length, .. } if !end.is_solved() => {
                let remaining = end.solve(metric, budget);
                let optimum =
                    optimum(&remaining).and_then(|_| optimum(&self.solve(metric, budget)));
                Verdict::Unfinished { length, optimum, remaining }
            }
            _ => replay.against(&self.solve(metric, budget)),
        }
    }

    pub(crate) fn replay(&self, answer: &str, metric: Metric) -> Replay {
        let mut replay = Replay { end: self.clone(), length: 0, fault: None };
        for (at, read) in read_moves(self, answer, metric).into_iter().enumerate() {
            match read.and_then(|played| replay.end.play_counted(&played, metric)) {
                Ok(cost) => replay.length = replay.length.saturating_add(cost),
                Err(reason) => {
                    replay.fault = Some(Verdict::Illegal { first_illegal: at + 1, reason });
                    break;
                }
            }
        }
        replay
    }
}
