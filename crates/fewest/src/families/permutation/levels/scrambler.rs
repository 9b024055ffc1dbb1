//! Random-state scrambles.

use crate::families::permutation::model::{Definition, Position};
use crate::families::permutation::solve::Group;
use crate::levels::attempt::Random;
use crate::levels::level::{LevelError, Result, refuse};
use crate::search::{Halt, Meter};
use crate::{Budget, Metric, Move, Puzzle};

/// A puzzle with no more positions than this soon has a table of them all.
const SMALL_PUZZLE: f64 = 1e8;

/// An endless source of positions of a permutation puzzle, each with moves that make it from the
/// solved one. Every position that the moves can reach is equally likely.
///
/// ```
/// use fewest::levels::Scrambler;
/// use fewest::permute::Definition;
/// use fewest::{Budget, Metric, Puzzle};
///
/// let mut skewb = Puzzle::Permute(Definition::built_in("skewb")?.solved());
/// let mut scrambler = Scrambler::new(&skewb, Metric::Moves, 1)?;
/// let (position, scramble) = scrambler.next_scramble(&Budget::default())?;
/// scramble.iter().try_for_each(|turn| skewb.play(turn))?;
/// assert_eq!(skewb, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scrambler {
    solved: Position,
    /// The same puzzle, with the solved position as its goal.
    homeward: Definition,
    is_small: bool,
    group: Option<Group>,
    metric: Metric,
    seed: u64,
    made: u64,
}

impl Scrambler {
    /// For the definition that this is any position of. The same seed gives the same positions.
    ///
    /// # Errors
    ///
    /// If it is not a position of a [`Definition`], or that was given another goal.
    pub fn new(puzzle: &Puzzle, metric: Metric, seed: u64) -> Result<Self> {
        let Some(position) =
            puzzle.get().filter(|position: &&Position| !position.is_rotation_game())
        else {
            return refuse("only a permutation puzzle with a definition has scrambles");
        };
        if position.definition().recipe().is_some_and(|recipe| recipe.goal.is_some()) {
            return refuse(
                "a random position does not depend on setting `goal`: give that when solving it",
            );
        }
        let (solved, metric) = (position.definition().solved(), puzzle.counted_in(metric));
        let homeward =
            solved.definition().aimed_at_position(&solved).map_err(LevelError::Refused)?;
        let is_small = homeward.solved().least_positions() <= SMALL_PUZZLE;
        Ok(Self { solved, homeward, is_small, group: None, metric, seed, made: 0 })
    }

    /// The next position, and its scramble: the shortest for a small puzzle, and else the first found.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or the puzzle has too many pieces for a stabiliser chain.
    pub fn next_scramble(&mut self, budget: &Budget) -> Result<(Puzzle, Vec<Move>)> {
        let turns = self.homeward.turns(self.metric);
        let group =
            match self.group.take().map_or_else(|| Group::new(&Meter::new(budget), turns), Ok) {
                Err(Halt::Memory) => {
                    return refuse(
                        "this puzzle's group is too large for the memory, or for 32 MiB",
                    );
                }
                group => self.group.insert(group?),
            };
        let mut random = Random::new(self.seed, self.made);
        let effect = group.random(|count| random.below(count));
        let (position, hasty) =
            (self.homeward.solved().transformed(&effect), budget.for_any_solution());
        let outcome = Puzzle::Permute(position)
            .solve(self.metric, if self.is_small { budget } else { &hasty });
        let undoing = |played: &Move| {
            let Move::Turn(turn) = played else { return None };
            let number = turns.names.iter().position(|number| number == turn)?;
            Some(Move::Turn(turns.names[usize::from(turns.inverses[number])].clone()))
        };
        let scramble = outcome.best().and_then(|moves| moves.iter().rev().map(undoing).collect());
        let mut scramble: Vec<Move> = scramble.ok_or(LevelError::OverBudget)?;
        // The WCA's scrambles turn the tips last.
        scramble.sort_by_key(
            |played| matches!(played, Move::Turn(turn) if self.homeward.turns_a_tip(turn)),
        );
        self.made += 1;
        Ok((Puzzle::Permute(self.solved.transformed(&effect)), scramble))
    }
}

impl std::fmt::Debug for Scrambler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scrambler").field("seed", &self.seed).finish_non_exhaustive()
    }
}
