//! Move generation for breadth-first search, for all bars at once and without branches.
//!
//! Each position of each bar is a *place* with its own bit. A node knows its bars' places, and
//! which places have their first or last cell covered; sliding is then a flood through the bits.

use super::layout::{Layout, Step};
use super::numbering::{Packer, Sum};
use crate::search::{Edge, Space};
use crate::slide::bits::Bits;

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
}

#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub(super) struct Node<K, const W: usize> {
    cover: Cover<W>,
    legal: Bits<W>,
    /// Places not worth moving to: see [`Kernel::follow`].
    skip: Bits<W>,
    key: K,
}

/// A node of the batch with moves left to list.
#[derive(Clone, Copy)]
struct Pending<const W: usize> {
    moves: Bits<W>,
    node: u32,
}

pub(super) struct Kernel<K, const W: usize> {
    places: Box<[[Place<K, W>; 64]; W]>,
    start: Node<K, W>,
    /// The place that ends the puzzle.
    goal: Bits<W>,
    /// How often to double the reach of a slide: none when bars move cell by cell.
    doublings: u32,
    pending: Vec<Pending<W>>,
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
        let blank = Place {
            cover: Cover::NONE,
            own: none,
            earlier: none,
            crossing_behind: none,
            weight: K::ZERO,
            step,
        };
        let mut places = Box::new([[blank; 64]; W]);
        let mut start = Node { cover: ends, legal: none, skip: none, key: K::ZERO };
        let (mut weights, mut earlier) = (weights.into_iter(), none);
        for (at, bar) in layout.bars.iter().enumerate() {
            let own = bar.positions().map(|position| bit(at, position)).collect();
            let mut crossing_behind = none;
            for (position, weight) in bar.positions().zip(&mut weights) {
                let bare = Cover { places: Bits::single(bit(at, position)), ..Cover::NONE };
                let cover = bar.body(position).fold(bare, |all, cell| all.toggle(&cells[cell].0));
                let step = Step::new(at, position);
                places.as_flattened_mut()[bit(at, position)] =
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
        let doublings = if layout.cell_by_cell { 0 } else { longest.next_power_of_two().ilog2() };
        let goal = Bits::single(bit(layout.target, layout.goal));
        start.legal = legal_moves(&start.cover, doublings);
        Self { places, start, goal, doublings, pending: Vec::new() }
    }

    pub fn start(&self) -> Node<K, W> {
        self.start
    }

    #[inline]
    fn place(&self, bit: usize) -> &Place<K, W> {
        &self.places.as_flattened()[bit % (64 * W)]
    }

    /// The place that the bar moving to `to` comes from.
    #[inline]
    fn origin(&self, node: &Node<K, W>, to: &Place<K, W>) -> &Place<K, W> {
        self.place((node.cover.places & to.own).lowest())
    }
}

/// Every place that some bar can slide to.
#[inline]
fn legal_moves<const W: usize>(cover: &Cover<W>, doublings: u32) -> Bits<W> {
    let (mut ahead_open, mut behind_open) = (!cover.shut_forward, !cover.shut_backward);
    let mut ahead = cover.places.map(|word| word << 1) & ahead_open;
    let mut behind = cover.places.map(|word| word >> 1) & behind_open;
    for span in (0..doublings).map(|doubling| 1 << doubling) {
        ahead |= ahead.map(|word| word << span) & ahead_open;
        behind |= behind.map(|word| word >> span) & behind_open;
        ahead_open &= ahead_open.map(|word| word << span);
        behind_open &= behind_open.map(|word| word >> span);
    }
    ahead | behind
}

impl<K: Sum, const W: usize> Space for Kernel<K, W> {
    type Node = Node<K, W>;
    type Key = K;
    /// The place moved to.
    type Step = u8;
    type Move = Step;

    const EDGE_WORK: u64 = if size_of::<K>() == 4 { 8 } else { 20 } * W as u64;

    #[inline]
    fn key(&self, node: &Self::Node) -> K {
        node.key
    }

    fn moves(&self, steps: Vec<u8>) -> Vec<Step> {
        steps.into_iter().map(|to| self.place(to.into()).step).collect()
    }

    #[inline]
    fn is_goal(&self, node: &Self::Node) -> bool {
        !(node.cover.places & self.goal).is_empty()
    }

    /// Lists one move of every node, then one more of those that have another, and so on: a loop
    /// for each node would end in a mispredicted branch.
    #[inline]
    fn expand(&mut self, nodes: &[Self::Node], edges: &mut Vec<Edge<K, u8>>) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.resize(pending.len().max(nodes.len()), Pending { moves: Bits::EMPTY, node: 0 });
        let mut count = 0;
        for (at, node) in nodes.iter().enumerate() {
            pending[count] = Pending { moves: node.legal & !node.skip, node: at as u32 };
            count += usize::from(!pending[count].moves.is_empty());
        }
        edges.clear();
        while count > 0 {
            let (round, mut kept) = (&mut pending[..count], 0);
            edges.extend((0..round.len()).map(|at| {
                let Pending { moves, node: parent } = round[at];
                round[kept] = Pending { moves: moves.without_lowest(), node: parent };
                kept += usize::from(!moves.without_lowest().is_empty());
                let (node, to) = (&nodes[parent as usize], self.place(moves.lowest()));
                let key = node.key.exchange(self.origin(node, to).weight, to.weight);
                Edge { key, parent, step: moves.lowest() as u8 }
            }));
            count = kept;
        }
        self.pending = pending;
    }

    /// A move that was legal before the last one too, and whose end is clear of that one's path,
    /// commutes with it. Of the two orders only that with the earlier bar first is tried.
    #[inline]
    fn follow(&self, parent: &Self::Node, edge: &Edge<K, u8>) -> Self::Node {
        let to = self.place(edge.step.into());
        let from = self.origin(parent, to);
        let cover = parent.cover.toggle(&from.cover).toggle(&to.cover);
        let commuting = to.earlier & !(from.crossing_behind ^ to.crossing_behind);
        let skip = parent.legal & (commuting | to.own) | from.cover.places;
        Node { cover, legal: legal_moves(&cover, self.doublings), skip, key: edge.key }
    }
}
