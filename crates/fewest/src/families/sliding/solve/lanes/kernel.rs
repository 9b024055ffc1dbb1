//! Move generation for breadth-first search, for all bars at once and without branches.

use fearless_simd::{Level, dispatch};

use super::layout::{Layout, Step};
use super::numbering::Sum;
use super::place::{Cover, Node, Place, Places};
use super::vector::follow_four;
use crate::search::bits::{Bits, Packer};
use crate::search::{Edge, Expander, follow_each};

/// Moves are listed so many at a time, whether or not a node has them, and handed on in such batches.
const AT_ONCE: usize = 4;
const LISTED: usize = 256;

pub(super) struct Kernel<K, const W: usize> {
    places: Box<Places<K, W>>,
    start: Node<K, W>,
    /// The place that ends the puzzle.
    goal: Bits<W>,
    stops: Bits<W>,
    /// The most cells that one step can cover.
    longest: usize,
    /// The processor's vector instructions. Without them the scalar path is taken.
    pub vectors: Option<Level>,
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
        let (cover, same_bar, later, weight) = (Cover::NONE, none, none, K::ZERO);
        let blank = Place { cover, same_bar, later, crossing_behind: none, weight, step };
        let mut places = Box::new(Places([[blank; 64]; W]));
        let mut start = Node { cover: ends, legal: none, moves: none, key: K::ZERO };
        let (mut weights, mut later, mut stops) = (weights.into_iter(), !none, none);
        for (at, bar) in layout.bars.iter().enumerate() {
            let same_bar = bar.positions().map(|position| bit(at, position)).collect();
            let mut crossing_behind = none;
            later ^= same_bar;
            for (position, weight) in bar.positions().zip(&mut weights) {
                let bare = Cover { places: Bits::single(bit(at, position)), ..Cover::NONE };
                let cover = bar.body(position).fold(bare, |all, cell| all.toggle(&cells[cell].0));
                let step = Step::new(at, position);
                places.0.as_flattened_mut()[bit(at, position)] =
                    Place { cover, same_bar, later, crossing_behind, weight, step };
                crossing_behind ^= cells[bar.cell(position)].1[1 - bar.axis as usize];
                if bar.stops_at(position) {
                    stops |= bare.places;
                }
                if position == bar.start {
                    start.cover = start.cover.toggle(&cover);
                    start.key = start.key.exchange(K::ZERO, weight);
                }
            }
        }

        let longest = layout.bars.iter().map(|bar| bar.high - bar.low).max().unwrap_or(0);
        let longest = if layout.cell_by_cell { 1 } else { longest };
        let goal = Bits::single(bit(layout.target, layout.goal));
        start.legal = start.cover.legal_moves(longest);
        start.moves = start.legal & stops;
        let vectors = cfg!(not(target_family = "wasm")).then(Level::new);
        Self { places, start, goal, stops, longest, vectors }
    }

    /// A loop over each node's moves would end in a mispredicted branch, so few nodes go round twice.
    #[inline(always)]
    fn list(&self, nodes: &[Node<K, W>], edges: &mut Vec<Edge<K, u8>>) {
        let (mut listed, mut parents) = ([[0; 2]; 2 * LISTED + AT_ONCE], (0..=u8::MAX).zip(nodes));
        loop {
            let mut count = 0;
            while count < LISTED
                && let Some((parent, &Node { mut moves, .. })) = parents.next()
            {
                let end = count + moves.count();
                loop {
                    for entry in &mut listed[count % (2 * LISTED)..][..AT_ONCE] {
                        *entry = [parent, moves.lowest() as u8];
                        moves = moves.without_lowest();
                    }
                    count += AT_ONCE;
                    if moves.is_empty() {
                        break;
                    }
                }
                count = end;
            }
            edges.extend(listed[..count].iter().map(
                #[inline(always)]
                |&[parent, link]| {
                    let node = &nodes[usize::from(parent)];
                    let (from, to) = self.places.ends(node.cover.places, link.into());
                    Edge { key: node.key.exchange(from.weight, to.weight), parent, link }
                },
            ));
            if count < LISTED {
                break;
            }
        }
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

    #[inline]
    fn expand(&self, nodes: &[Self::Node], edges: &mut Vec<Edge<K, u8>>) {
        match self.vectors.filter(|_| W == 1) {
            Some(level) => dispatch!(level, _ => self.list(nodes, edges)),
            None => self.list(nodes, edges),
        }
    }

    #[inline]
    fn follow(&self, parent: &Self::Node, edge: &Edge<K, u8>) -> Self::Node {
        let (from, to) = self.places.ends(parent.cover.places, edge.link.into());
        let cover = parent.cover.toggle(&from.cover).toggle(&to.cover);
        let legal = cover.legal_moves(self.longest);
        Node { cover, legal, moves: legal & self.stops & !parent.tried(from, to), key: edge.key }
    }

    #[inline]
    fn follow_all(&self, parents: &[Self::Node], edges: &[Edge<K, u8>], out: &mut [Self::Node]) {
        let Some(level) = self.vectors.filter(|_| W == 1) else {
            return follow_each(self, parents, edges, out);
        };
        let ((fours, rest), (outs, out_rest)) = (edges.as_chunks(), out.as_chunks_mut());
        let rules = (&*self.places, self.stops, self.longest);
        dispatch!(level, simd => for (edges, out) in fours.iter().zip(outs) {
            follow_four(simd, rules, parents, edges, out);
        });
        follow_each(self, parents, rest, out_rest);
    }
}
