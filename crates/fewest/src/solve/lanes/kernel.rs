//! Move generation for breadth-first search, for all bars at once and without branches.
//!
//! Each position of each bar is a *place* with its own bit. A node knows its bars' places, and
//! which places have their first or last cell covered; sliding is then a flood through the bits.

use super::layout::{Layout, Step};
use super::numbering::Sum;
use crate::search::{Edge, Expander};
use crate::solve::bits::{Bits, Packer};

/// What the bars' places imply. A move changes it by exclusive or.
#[derive(Clone, Copy)]
struct Cover<const W: usize> {
    places: Bits<W>,
    /// Places that cannot be entered going forward, and going backward.
    shut_forward: Bits<W>,
    shut_backward: Bits<W>,
}

impl<const W: usize> Cover<W> {
    const NONE: Self =
        Self { places: Bits::EMPTY, shut_forward: Bits::EMPTY, shut_backward: Bits::EMPTY };

    #[inline]
    fn toggle(self, other: &Self) -> Self {
        Self {
            places: self.places ^ other.places,
            shut_forward: self.shut_forward ^ other.shut_forward,
            shut_backward: self.shut_backward ^ other.shut_backward,
        }
    }

    /// Every place that some bar can slide to.
    #[inline]
    fn legal_moves(&self, longest: usize) -> Bits<W> {
        let Self { places, shut_forward, shut_backward } = self;
        Bits(std::array::from_fn(|word| {
            let (places, shut, mut open) =
                (places.0[word], shut_forward.0[word], !shut_backward.0[word]);
            let mut behind = places >> 1 & open;
            if longest == 1 {
                return behind | places << 1 & !shut;
            }
            let mut double = |span: u32| {
                behind |= behind >> span & open;
                open &= open >> span;
            };
            [1, 2].into_iter().for_each(&mut double);
            if longest > 4 {
                [4, 8, 16].into_iter().for_each(double);
            }
            // The borrow runs up from each bar to the first place that is shut.
            behind | shut.wrapping_sub(places << 1) & !shut
        }))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Place<K, const W: usize> {
    cover: Cover<W>,
    /// All places of the same bar, and of the bars before it.
    own: Bits<W>,
    earlier: Bits<W>,
    /// The places that cross the lane behind this one.
    crossing_behind: Bits<W>,
    weight: K,
    step: Step,
}

struct Places<K, const W: usize>([[Place<K, W>; 64]; W]);

impl<K, const W: usize> Places<K, W> {
    #[inline]
    fn get(&self, bit: usize) -> &Place<K, W> {
        &self.0.as_flattened()[bit % (64 * W)]
    }

    /// Where a move to the place `to` starts and ends, if the bars are on `taken`.
    #[inline]
    fn ends(&self, taken: Bits<W>, to: usize) -> (&Place<K, W>, &Place<K, W>) {
        let to = self.get(to);
        (self.get((taken & to.own).lowest()), to)
    }
}

/// What listing a node's remaining moves needs to know of it.
#[derive(Clone, Copy)]
struct Unlisted<K, const W: usize> {
    moves: Bits<W>,
    places: Bits<W>,
    key: K,
}

#[derive(Clone, Copy)]
pub(super) struct Node<K, const W: usize> {
    cover: Cover<W>,
    legal: Bits<W>,
    /// The legal moves that are worth trying: see [`Kernel::follow`].
    moves: Bits<W>,
    key: K,
}

pub(super) struct Kernel<K, const W: usize> {
    places: Box<Places<K, W>>,
    start: Node<K, W>,
    /// The place that ends the puzzle.
    goal: Bits<W>,
    /// The most cells that one step can cover.
    longest: usize,
}

/// The first bit of each bar's places, and the words that they take.
pub(super) fn place_bits(layout: &Layout) -> (Vec<usize>, usize) {
    let mut packer = Packer::default();
    let firsts = layout.bars.iter().map(|bar| packer.take(bar.position_count())).collect();
    (firsts, packer.words())
}

impl<K: Sum, const W: usize> Kernel<K, W> {
    /// `weights` has one for each position of each bar in turn. `W` is 4 at most.
    pub fn new(layout: &Layout, weights: impl IntoIterator<Item = K>) -> Self {
        let (firsts, _) = place_bits(layout);
        let bit = |at: usize, position: usize| firsts[at] + position - layout.bars[at].low;

        // For each cell: the places that it shuts, and those that cover it, by axis.
        let mut cells = vec![(Cover::<W>::NONE, [Bits::<W>::EMPTY; 2]); layout.cell_count];
        let mut ends =
            Cover { places: Bits::EMPTY, shut_forward: !Bits::EMPTY, shut_backward: !Bits::EMPTY };
        for (at, bar) in layout.bars.iter().enumerate() {
            for position in bar.positions() {
                let place = Bits::single(bit(at, position));
                if position > bar.low {
                    cells[bar.cell(position + bar.length - 1)].0.shut_forward |= place;
                    ends.shut_forward ^= place;
                }
                if position < bar.high {
                    cells[bar.cell(position)].0.shut_backward |= place;
                    ends.shut_backward ^= place;
                }
                bar.body(position).for_each(|cell| cells[cell].1[bar.axis as usize] |= place);
            }
        }

        let (none, step) = (Bits::EMPTY, Step::default());
        let (cover, own, earlier, weight) = (Cover::NONE, none, none, K::ZERO);
        let blank = Place { cover, own, earlier, crossing_behind: none, weight, step };
        let mut places = Box::new(Places([[blank; 64]; W]));
        let mut start = Node { cover: ends, legal: none, moves: none, key: K::ZERO };
        let (mut weights, mut earlier) = (weights.into_iter(), none);
        for (at, bar) in layout.bars.iter().enumerate() {
            let own = bar.positions().map(|position| bit(at, position)).collect();
            let mut crossing_behind = none;
            for (position, weight) in bar.positions().zip(&mut weights) {
                let bare = Cover { places: Bits::single(bit(at, position)), ..Cover::NONE };
                let cover = bar.body(position).fold(bare, |all, cell| all.toggle(&cells[cell].0));
                let step = Step::new(at, position);
                places.0.as_flattened_mut()[bit(at, position)] =
                    Place { cover, own, earlier, crossing_behind, weight, step };
                crossing_behind ^= cells[bar.cell(position)].1[1 - bar.axis as usize];
                if position == bar.start {
                    start.cover = start.cover.toggle(&cover);
                    start.key = start.key.exchange(K::ZERO, weight);
                }
            }
            earlier |= own;
        }

        let longest = layout.bars.iter().map(|bar| bar.high - bar.low).max().unwrap_or(0);
        let longest = if layout.cell_by_cell { 1 } else { longest };
        let goal = Bits::single(bit(layout.target, layout.goal));
        start.legal = start.cover.legal_moves(longest);
        start.moves = start.legal;
        Self { places, start, goal, longest }
    }
}

impl<K: Sum, const W: usize> Expander for Kernel<K, W> {
    type Node = Node<K, W>;
    type Key = K;
    /// The place moved to.
    type Link = u8;
    type Step = Step;

    const NODE_WORK: u64 = if size_of::<K>() == 4 { 25 } else { 60 * W as u64 };

    const LAST_STEPS: u32 = 1;

    fn start(&self) -> Node<K, W> {
        self.start
    }

    fn batch_size(&self) -> usize {
        256
    }

    #[inline]
    fn key(&self, node: &Self::Node) -> K {
        node.key
    }

    fn steps(&self, links: Vec<u8>) -> Vec<Step> {
        let places = links.into_iter().map(usize::from).chain([self.goal.lowest()]);
        places.map(|to| self.places.get(to).step).collect()
    }

    /// Stopping when the target's way is clear saves the last layer.
    #[inline]
    fn is_goal(&self, node: &Self::Node) -> bool {
        !(node.legal & self.goal).is_empty()
    }

    /// Lists one move of every node, then one more of those that have another, and so on: a loop
    /// for each node would end in a mispredicted branch.
    #[inline]
    fn expand(&self, nodes: &[Self::Node], mut emit: impl FnMut(Edge<K, u8>)) {
        let places = &*self.places;
        for (first, nodes) in (0..).step_by(64).zip(nodes.chunks(64)) {
            let mut unlisted =
                [Unlisted { moves: Bits::EMPTY, places: Bits::EMPTY, key: K::ZERO }; 64];
            let mut pending = 0;
            for (node, unlisted) in nodes.iter().zip(&mut unlisted).rev() {
                *unlisted =
                    Unlisted { moves: node.moves, places: node.cover.places, key: node.key };
                pending = 2 * pending + u64::from(!node.moves.is_empty());
            }
            while pending != 0 {
                let mut round = pending;
                while round != 0 {
                    let (at, rest) = (round.trailing_zeros(), round & (round - 1));
                    let node = &mut unlisted[at as usize];
                    let step = node.moves.lowest();
                    node.moves = node.moves.without_lowest();
                    pending ^= if node.moves.is_empty() { round ^ rest } else { 0 };
                    let (from, to) = places.ends(node.places, step);
                    let key = node.key.exchange(from.weight, to.weight);
                    emit(Edge { key, parent: (first + at) as u8, link: step as u8 });
                    round = rest;
                }
            }
        }
    }

    /// A move that was legal before the last one too, and whose end is clear of that one's path,
    /// commutes with it. Of the two orders only that with the earlier bar first is tried.
    #[inline]
    fn follow(&self, parent: &Self::Node, edge: &Edge<K, u8>) -> Self::Node {
        let (from, to) = self.places.ends(parent.cover.places, edge.link.into());
        let cover = parent.cover.toggle(&from.cover).toggle(&to.cover);
        let commuting = to.earlier & !(from.crossing_behind ^ to.crossing_behind);
        let tried = parent.legal & (commuting | to.own) | from.cover.places;
        let legal = cover.legal_moves(self.longest);
        Node { cover, legal, moves: legal & !tried, key: edge.key }
    }
}
