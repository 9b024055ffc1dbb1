//! Blocks for anytime search. Here a position and its mirror image differ, and a fact is a place.

use std::convert::Infallible;

use super::kernel::Kernel;
use super::layout::Layout;
use crate::families::sliding::model::{Board, Direction, Slide};
use crate::search::anytime::{Pieces, Translate};
use crate::search::bits::Bits;
use crate::search::{Charge, Graph, Meter, Path, Result, distances};
use crate::{Metric, Move};

pub(super) struct BlocksGraph<'a, const K: usize, const C: usize> {
    board: &'a Board,
    pub layout: Layout,
    pub kernel: Kernel<K, C>,
    /// For each place of a target: the steps to its goal among walls alone, and the cells on the way.
    ways: Vec<Option<(u32, Bits<C>)>>,
}

impl<'a, const K: usize, const C: usize> BlocksGraph<'a, K, C> {
    pub fn new(
        meter: &'a Meter<'a>,
        board: &'a Board,
        metric: Metric,
    ) -> Result<(Self, Charge<'a>)> {
        let mut charge = Charge::new(meter);
        let layout = Layout::new(board, &mut charge)?;
        let (kernel, places) = (Kernel::new(&layout, metric, &mut charge)?, &layout.places);
        charge.add(places.len() * size_of::<Option<(u32, Bits<C>)>>())?;
        let goals = layout.classes.iter().flat_map(|class| &class.goals);
        let goals = Vec::from_iter(goals.map(|&goal| goal as u32));
        let mut ways = vec![None; places.len()];
        goals.iter().for_each(|&goal| ways[goal as usize] = Some((0, Bits::EMPTY)));
        let Ok(_) = distances(places.len(), goals, |batch, reach| {
            for at in batch.iter().map(|&place| place as usize) {
                let (steps, cells) = ways[at].unwrap_or_default();
                for before in places[at].beside {
                    let cells = (cells | kernel.body(at)) & !kernel.body(before);
                    ways[before].get_or_insert((steps + 1, cells));
                    reach(at, before);
                }
            }
            Ok::<_, Infallible>(())
        });
        Ok((Self { board, layout, kernel, ways }, charge))
    }

    /// The steps from a place to its piece's goal, among walls alone. A piece with no goal needs none.
    #[inline]
    pub fn steps_left(&self, place: usize) -> u32 {
        self.ways[place].map_or(0, |(steps, _)| steps)
    }
}

impl<const K: usize, const C: usize> Graph for BlocksGraph<'_, K, C> {
    fn start(&self) -> Vec<u64> {
        self.kernel.key(&self.layout.start).0.to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.kernel.is_goal(Bits::of(state))
    }

    fn successors(&self, state: &[u64], children: &mut Vec<u64>) {
        self.changes(state, children, &mut Vec::with_capacity(64));
    }
}

impl<const K: usize, const C: usize> Pieces for BlocksGraph<'_, K, C> {
    fn fact_count(&self) -> usize {
        self.layout.places.len()
    }

    fn facts(&self, state: &[u64], facts: &mut Vec<u32>) {
        self.kernel.coding.unpack(&Bits::of(state), |place| facts.push(place as u32));
    }

    fn changes(&self, state: &[u64], children: &mut Vec<u64>, changes: &mut Vec<[u32; 2]>) {
        self.kernel.mover(self.kernel.metric).list::<true, false>(Bits::of(state), |made| {
            children.extend(made.key.0);
            changes.push(made.ends);
        });
    }

    /// The targets' steps, and the taken cells in their way.
    fn progress(&self, state: &[u64]) -> (u32, u32) {
        let (mut occupied, mut needed, mut steps) = (Bits::EMPTY, Bits::EMPTY, 0);
        self.kernel.coding.unpack(&Bits::of(state), |place| {
            occupied |= self.kernel.body(place);
            if let Some((to_go, cells)) = self.ways[place] {
                (steps, needed) = (steps + to_go, needed | cells);
            }
        });
        let taken = (occupied & needed).count() as u32;
        (steps + taken, steps << 16 | taken)
    }
}

impl<const K: usize, const C: usize> Translate<Move> for BlocksGraph<'_, K, C> {
    fn read(&self, moves: &[Move]) -> Path {
        let (pieces, mut places) =
            (Vec::from_iter(self.layout.pieces()), self.layout.start.clone());
        let after = |played: &Move| {
            let slide = played.get::<Slide>()?;
            let piece = self.board.find(slide.label())?;
            let place = &mut places[pieces.iter().position(|&other| other == piece)?];
            slide.path().for_each(|way: Direction| {
                *place = self.layout.places[*place].beside[way as usize]
            });
            Some(self.kernel.key(&places).0.to_vec())
        };
        self.path_along(&Vec::from_iter(
            [self.start()].into_iter().chain(moves.iter().map_while(after)),
        ))
    }

    fn spell(&self, path: &[u32]) -> Vec<Move> {
        let states = self.states(self.start(), path);
        let keys = Vec::from_iter(states[1..].iter().map(|state| Bits::of(state)));
        self.kernel.retrace(self.board, &self.layout, &keys)
    }
}
