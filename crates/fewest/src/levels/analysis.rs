//! The whole state space round a position.

use super::difficulty::difficulty;
use super::level::{Result, proved, refuse};
use super::state_space::StateSpace;
use crate::puzzle::slide::{Board, Motion, Slide};
use crate::search::Meter;
use crate::{Budget, Metric, Move, Puzzle};

/// What is known once every reachable position has been visited. Pieces that neither their shape
/// nor the goal tells apart count as interchangeable.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    states: u64,
    distances: Vec<u64>,
    lengths: Vec<(Metric, u32)>,
    solutions: Option<u128>,
    hardest: Option<Puzzle>,
    idle_pieces: Option<Vec<String>>,
    difficulty: Option<f64>,
}

impl Analysis {
    fn of(states: u64) -> Self {
        let (distances, lengths, solutions, hardest, idle_pieces, difficulty) = Default::default();
        Self { states, distances, lengths, solutions, hardest, idle_pieces, difficulty }
    }

    /// How many positions can be reached, through goals too.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How many of them are 0, 1, 2 and more units from a goal. Empty if there is no solution.
    pub fn distances(&self) -> &[u64] {
        &self.distances
    }

    /// The optimum, if there is a solution. For a permutation puzzle, only in the metric analysed.
    pub fn length(&self, metric: Metric) -> Option<u32> {
        self.lengths.iter().find(|(own, _)| *own == metric).map(|&(_, length)| length)
    }

    /// For a sliding puzzle, how many shortest solutions there are, unless they are past counting.
    pub fn solutions(&self) -> Option<u128> {
        self.solutions
    }

    /// For a solvable sliding puzzle, a reachable position that is as far from a goal as any.
    pub fn hardest(&self) -> Option<&Puzzle> {
        self.hardest.as_ref()
    }

    /// For a solvable sliding puzzle, the labels of the pieces that could each be taken away
    /// without shortening the solution.
    pub fn idle_pieces(&self) -> Option<&[String]> {
        self.idle_pieces.as_deref()
    }

    /// For a solvable sliding puzzle, a score that grows in proportion to the time that people take.
    /// Only that of lanes has been checked against people.
    pub fn difficulty(&self) -> Option<f64> {
        self.difficulty
    }
}

impl Puzzle {
    /// Visits every position that can be reached.
    ///
    /// # Errors
    ///
    /// If there are too many for the budget, or the target must leave the board.
    pub fn analyze(&self, metric: Metric, budget: &Budget) -> Result<Analysis> {
        let (asked, metric) = (metric, self.counted_in(metric));
        if let Self::Slide(board) = self {
            return analyze_board(board, metric, budget);
        }
        let all = self.all_distances(metric, budget)?;
        let lengths = Vec::from_iter(all.length.map(|length| (asked, length)));
        Ok(Analysis { distances: all.distances, lengths, ..Analysis::of(all.states) })
    }
}

impl Board {
    /// Lists every position that can be reached, with its distance from a goal.
    ///
    /// # Errors
    ///
    /// If there are too many for the budget, or the target must leave the board.
    pub fn explore(&self, metric: Metric, budget: &Budget) -> Result<StateSpace> {
        self.explore_within(&Meter::new(budget), metric)
    }

    pub(super) fn explore_within(&self, meter: &Meter, metric: Metric) -> Result<StateSpace> {
        if self.must_leave() {
            let reason = "leaving the board cannot be undone, so a state space needs setting `finish = edge`";
            return refuse(reason);
        }
        Ok(StateSpace::new(meter, self, metric)?)
    }

    /// The labels of the pieces that a solvable board is no shorter without, as they are found.
    pub(super) fn idle_pieces<'a>(
        &'a self,
        metric: Metric,
        budget: &'a Budget,
    ) -> Result<impl Iterator<Item = Result<&'a str>>> {
        let solve = move |board: Self| proved(&Puzzle::Slide(board), metric, budget);
        let moves = solve(self.clone())?;
        Ok(self.pieces().iter().enumerate().filter_map(move |(at, piece)| {
            // Without a piece that moves, the same solution is shorter.
            let is_own = |slide: &Slide| slide.label() == piece.label();
            let is_still = !self.is_target(at) && !moves.iter().filter_map(Move::slide).any(is_own);
            let without = is_still.then(|| solve(self.without(at)))?;
            let idle = |shorter: Vec<Move>| (shorter.len() == moves.len()).then_some(piece.label());
            without.map(idle).transpose()
        }))
    }
}

fn analyze_board(board: &Board, metric: Metric, budget: &Budget) -> Result<Analysis> {
    let meter = &Meter::new(budget);
    let mut space = board.explore_within(meter, metric)?;
    let mut analysis = Analysis { solutions: Some(0), ..Analysis::of(space.states() as u64) };
    let Some(hardest) = space.hardest() else { return Ok(analysis) };
    let charge = meter.charge(space.bytes())?;
    analysis.hardest = space.position(hardest).map(Puzzle::Slide);
    analysis.distances = vec![0; space.distance(hardest).map_or(0, |most| most as usize + 1)];
    for distance in (0..space.states()).filter_map(|state| space.distance(state)) {
        analysis.distances[distance as usize] += 1;
    }
    let add = |a: Option<u128>, b: Option<u128>| a?.checked_add(b?);
    analysis.solutions = space.fold_solutions(meter, Some(1), |ways, _| ways, add)?.flatten();
    for &other in Metric::ALL {
        let same = match (board.motion(), other) {
            (Motion::Lanes, Metric::Slides) | (Motion::Tiles, Metric::Slides | Metric::Steps) => {
                Metric::Moves
            }
            (Motion::Lanes | Motion::Blocks, Metric::Pushes) => Metric::Steps,
            _ => other,
        };
        space.measure(meter, same)?;
        analysis.lengths.extend(space.distance(0).map(|length| (other, length)));
        if other == Metric::Moves {
            analysis.difficulty = difficulty(meter, board, &space)?;
        }
    }
    drop((space, charge));
    let idle = board.idle_pieces(metric, budget)?.map(|label| label.map(str::to_owned));
    analysis.idle_pieces = Some(idle.collect::<Result<_, _>>()?);
    Ok(analysis)
}
