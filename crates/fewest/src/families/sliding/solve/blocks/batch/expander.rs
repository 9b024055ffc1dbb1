//! Breadth-first search on the vector path. A node keeps its pieces unpacked, and its key is a signature.

use std::cell::RefCell;

use super::super::layout::Layout;
use super::journeys::{Arrangement, Journeys, PLACES, SLOTS, Scratch, Slots, slots};
use super::signature::{Signatures, key};
use crate::search::bits::Bits;
use crate::search::{Edge, Expander};

/// With the signatures of the position and of its mirror image.
type Node<const W: usize> = Arrangement<[Bits<W>; 2]>;

/// The places that the goal names.
struct Goal {
    places: [bool; PLACES],
    count: usize,
    /// The slots of the pieces that can fill them.
    slots: Vec<usize>,
}

pub(super) struct JourneyExpander<'j, const W: usize> {
    journeys: &'j Journeys,
    scratch: RefCell<Scratch>,
    signatures: Box<Signatures<W>>,
    goal: Goal,
    start: Node<W>,
}

impl<'j, const W: usize> JourneyExpander<'j, W> {
    /// `unscrambled` has the signature of each place.
    pub fn new(layout: &Layout, journeys: &'j Journeys, unscrambled: &[u128]) -> Self {
        let mut goal = Goal { places: [false; PLACES], count: 0, slots: Vec::new() };
        for class in layout.classes.iter().filter(|class| !class.goals.is_empty()) {
            class.goals.iter().for_each(|&place| goal.places[place] = true);
            goal.count += class.goals.len();
            goal.slots.extend(
                (0..layout.start.len()).filter(|&slot| class.places.contains(&layout.start[slot])),
            );
        }
        let signatures = Signatures::new(layout, |place| unscrambled[place]);
        let start = journeys.arrange(slots(&layout.start), signatures.of(&layout.start));
        Self { journeys, scratch: RefCell::default(), signatures, goal, start }
    }
}

impl<const W: usize> Expander for JourneyExpander<'_, W> {
    type Node = Node<W>;
    type Key = [u64; W];
    /// A slot, and the place that its piece goes to.
    type Link = [u8; 2];
    type Step = Slots;

    const NODE_WORK: u64 = 60;

    fn start(&self) -> Node<W> {
        self.start
    }

    fn batch_size(&self) -> usize {
        self.journeys.batch_size
    }

    #[inline]
    fn key(&self, node: &Node<W>) -> [u64; W] {
        key(node.more)
    }

    #[inline]
    fn is_goal(&self, node: &Node<W>) -> bool {
        let Goal { places, count, slots } = &self.goal;
        let is_home = |slot: usize| places[usize::from(node.places[slot % SLOTS])];
        match slots[..] {
            [slot] => is_home(slot),
            _ => slots.iter().filter(|&&slot| is_home(slot)).count() == *count,
        }
    }

    #[inline]
    fn expand(&self, nodes: &[Node<W>], edges: &mut Vec<Edge<[u64; W], [u8; 2]>>) {
        let (scratch, table) = (&mut self.scratch.borrow_mut(), &*self.signatures);
        edges.extend(self.journeys.moves(nodes, scratch).iter().map(move |step| {
            let (parent, slot, to) = (step.parent, step.slot(), step.to);
            let key = key(table.after(nodes[usize::from(parent)].more, step.from, to));
            Edge { key, parent, link: [slot, to] }
        }));
    }

    #[inline]
    fn follow(&self, parent: &Node<W>, edge: &Edge<[u64; W], [u8; 2]>) -> Node<W> {
        let mut child = [*parent];
        self.follow_all(&[*parent], &[Edge { parent: 0, ..*edge }], &mut child);
        child[0]
    }

    #[inline(never)]
    fn follow_all(
        &self,
        parents: &[Node<W>],
        edges: &[Edge<[u64; W], [u8; 2]>],
        out: &mut [Node<W>],
    ) {
        let (journeys, table) = (self.journeys, &*self.signatures);
        for (child, &Edge { parent, link: [slot, to], .. }) in out.iter_mut().zip(edges) {
            let parent = &parents[usize::from(parent)];
            child.more = table.after(parent.more, parent.places[usize::from(slot) % SLOTS], to);
            journeys.follow(parent, slot.into(), to, child);
        }
    }

    fn steps(&self, links: Vec<[u8; 2]>) -> Vec<Slots> {
        let mut places = self.start.places;
        let after = |[slot, to]: [u8; 2]| {
            places[usize::from(slot)] = to;
            places
        };
        links.into_iter().map(after).collect()
    }
}
