//! Move generation for breadth-first search: keys in `K` words, cells in `C` words.

use std::marker::PhantomData;

use super::coding::{Coding, Plan, Spots};
use super::layout::Layout;
use crate::Metric;
use crate::search::{Edge, Space};
use crate::slide::Cell;
use crate::slide::bits::Bits;
use crate::slide::draft::MAX_PIECES;

/// The most edges that one batch may make.
const MOST_EDGES: usize = 1 << 16;

struct Spot<const C: usize> {
    body: Bits<C>,
    /// The cells that must be free for a step each way. Where a wall is, they are its own.
    ahead: [Bits<C>; 4],
    beside: [u32; 4],
    /// The image in the mirror, or the spot itself if there is none.
    image: u32,
    /// Tells apart the spots of one class, in fewer than `64 * C` numbers.
    first_cell: u16,
}

/// The tables that searches from either end share.
pub(super) struct Kernel<const K: usize, const C: usize> {
    spots: Vec<Spot<C>>,
    coding: Coding<K>,
    pieces: usize,
    is_mirrored: bool,
    metric: Metric,
    /// Which bits of a key the goal fixes, and to what.
    goal: (Bits<K>, Bits<K>),
    batch_size: usize,
}

impl<const K: usize, const C: usize> Kernel<K, C> {
    pub fn new(layout: &Layout, plan: Plan, cells: &[Cell], metric: Metric) -> Self {
        let number = |cell: &Cell| cells.partition_point(|other| other < cell);
        let bodies: Vec<Bits<C>> =
            layout.spots.iter().map(|spot| spot.cells.iter().map(number).collect()).collect();
        let spots = layout.spots.iter().enumerate().map(|(at, spot)| Spot {
            body: bodies[at],
            ahead: spot
                .beside
                .map(|next| if next == at { bodies[at] } else { bodies[next] & !bodies[at] }),
            beside: spot.beside.map(|next| next as u32),
            image: layout.mirror.as_ref().map_or(at, |mirror| mirror[at]) as u32,
            first_cell: bodies[at].lowest() as u16,
        });
        let coding = Coding::new(layout, plan);
        let named = || layout.classes.iter().filter(|class| class.goal.is_some());
        let fixed = named()
            .flat_map(|class| class.spots.clone())
            .fold(Bits::EMPTY, |all, spot| all | coding.put(Bits::EMPTY, spot));
        let goal = (fixed, coding.pack(named().filter_map(|class| class.goal)));
        let (pieces, is_mirrored) = (layout.start.len(), layout.mirror.is_some());
        let batch_size = (MOST_EDGES / (pieces * cells.len())).clamp(1, 128);
        Self { spots: spots.collect(), coding, pieces, is_mirrored, metric, goal, batch_size }
    }

    /// The one key of a position and its mirror image.
    pub fn key(&self, spots: &[usize]) -> Bits<K> {
        let images = spots.iter().map(|&spot| self.spots[spot].image as usize);
        self.coding.pack(spots.iter().copied()).min(self.coding.pack(images))
    }

    /// The piece and its new spot in a move that leads to the key `next`.
    pub fn move_to(&self, spots: &[usize], next: Bits<K>) -> Option<(usize, usize)> {
        let (key, mut found) = (self.coding.pack(spots.iter().copied()), None);
        let spots: Vec<u32> = spots.iter().map(|&spot| spot as u32).collect();
        self.each_move(key, &spots, &mut Vec::new(), |piece, to, key| {
            found = found.or((key == next).then_some((piece, to)))
        });
        found
    }

    /// Whether no piece but `mover` lies on `spot`.
    pub fn is_clear(&self, spots: &[usize], mover: usize, spot: usize) -> bool {
        let overlaps =
            |&other: &usize| !(self.spots[other].body & self.spots[spot].body).is_empty();
        !spots.iter().filter(|&&other| other != spots[mover]).any(overlaps)
    }

    /// Gives every move from a position, as the piece, its new spot, and the key that results.
    #[inline(always)]
    fn each_move(
        &self,
        key: Bits<K>,
        spots: &[u32],
        queue: &mut Vec<u32>,
        mut emit: impl FnMut(usize, usize, Bits<K>),
    ) {
        let spot = |number: u32| &self.spots[number as usize];
        let occupied = spots.iter().fold(Bits::EMPTY, |cells, &number| cells | spot(number).body);
        let image = if self.is_mirrored {
            self.coding.pack(spots.iter().map(|&number| spot(number).image as usize))
        } else {
            key
        };
        for (first, spots) in (0..).step_by(64).zip(spots.chunks(64)) {
            // Most pieces are stuck, so find the others without a branch for each.
            let is_mobile = |number: u32| {
                spot(number)
                    .ahead
                    .iter()
                    .fold(false, |any, &ahead| any | (ahead & occupied).is_empty())
            };
            let mobile = spots
                .iter()
                .rev()
                .fold(0, |mobile, &number| 2 * mobile + u64::from(is_mobile(number)));
            for piece in Bits([mobile]).members() {
                let from = spots[piece];
                let count = self.reach(from, occupied ^ spot(from).body, queue);
                let lifted = self.coding.lift(key, from as usize);
                if self.is_mirrored {
                    let image = self.coding.lift(image, spot(from).image as usize);
                    for &to in &queue[1..count] {
                        let keys = (
                            self.coding.put(lifted, to as usize),
                            self.coding.put(image, spot(to).image as usize),
                        );
                        emit(first + piece, to as usize, keys.0.min(keys.1));
                    }
                } else {
                    for &to in &queue[1..count] {
                        emit(first + piece, to as usize, self.coding.put(lifted, to as usize));
                    }
                }
            }
        }
    }

    /// Lists `from` and then the spots that one unit of the metric reaches, and counts them.
    #[inline(always)]
    fn reach(&self, from: u32, others: Bits<C>, queue: &mut Vec<u32>) -> usize {
        queue.resize(64 * C + 1, 0);
        let spot = |number: u32| &self.spots[number as usize];
        let (mut count, mut done) = (1, 0);
        queue[0] = from;
        if self.metric == Metric::Slides {
            for way in 0..4 {
                let mut at = from;
                while spot(at).beside[way] != at && (spot(at).ahead[way] & others).is_empty() {
                    at = spot(at).beside[way];
                    queue[count] = at;
                    count += 1;
                }
            }
            return count;
        }
        let mut visited = Bits::<C>::single(spot(from).first_cell.into());
        while done < count && (done == 0 || self.metric == Metric::Moves) {
            for next in spot(queue[done]).beside {
                let mark = Bits::single(spot(next).first_cell.into());
                queue[count] = next;
                count += usize::from((spot(next).body & others | visited & mark).is_empty());
                visited |= mark;
            }
            done += 1;
        }
        count
    }
}

/// Which of a position's moves was made. Large boards need a wider type to count them.
pub(super) trait Ordinal: Copy + Default + TryFrom<usize> + PartialEq {}

impl Ordinal for u16 {}
impl Ordinal for u32 {}

/// The positions that can be reached from one.
pub(super) struct Rooted<'k, const K: usize, const C: usize, O> {
    kernel: &'k Kernel<K, C>,
    root: Bits<K>,
    ordinal: PhantomData<O>,
}

impl<'k, const K: usize, const C: usize, O> Rooted<'k, K, C, O> {
    pub fn new(kernel: &'k Kernel<K, C>, spots: &[usize]) -> Self {
        Self { kernel, root: kernel.key(spots), ordinal: PhantomData }
    }
}

impl<const K: usize, const C: usize, O: Ordinal> Space for Rooted<'_, K, C, O> {
    type Node = Bits<K>;
    type Key = Bits<K>;
    type Step = O;
    /// A path is every position on it, the first too.
    type Move = Bits<K>;

    const NODE_WORK: u64 = 100;

    fn start(&self) -> Bits<K> {
        self.root
    }

    fn batch_size(&self) -> usize {
        self.kernel.batch_size
    }

    #[inline]
    fn key(&self, node: &Bits<K>) -> Bits<K> {
        *node
    }

    #[inline]
    fn is_goal(&self, node: &Bits<K>) -> bool {
        *node & self.kernel.goal.0 == self.kernel.goal.1
    }

    #[inline]
    fn expand(&self, nodes: &[Bits<K>], mut emit: impl FnMut(Edge<Bits<K>, O>)) {
        let (kernel, mut queue) = (self.kernel, Vec::new());
        let mut spots: Spots = [0; MAX_PIECES];
        for (parent, node) in (0..).zip(nodes) {
            kernel.coding.unpack(node, &mut spots);
            let mut ordinal = 0;
            kernel.each_move(*node, &spots[..kernel.pieces], &mut queue, |_, _, key| {
                emit(Edge { key, parent, step: O::try_from(ordinal).unwrap_or_default() });
                ordinal += 1;
            });
        }
    }

    #[inline]
    fn follow(&self, _: &Bits<K>, edge: &Edge<Bits<K>, O>) -> Bits<K> {
        edge.key
    }

    fn moves(&self, steps: Vec<O>) -> Vec<Bits<K>> {
        let mut path = vec![self.root];
        for (at, step) in steps.into_iter().enumerate() {
            self.expand(&[path[at]], |edge| path.extend((edge.step == step).then_some(edge.key)));
        }
        path
    }
}
