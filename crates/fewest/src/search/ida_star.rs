//! One pass of iterative-deepening A*: depth-first, in little memory, on all threads.
//!
//! The top of the tree is cut into branches, which the threads take in order. A solution counts
//! as the first only once every earlier branch is done, so it does not depend on the threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::meter::Charge;
use super::{Halt, Meter};

/// States that a thread visits between looks at the budget.
const SLICE: usize = 1 << 13;

const BRANCHES_FOR_EACH_THREAD: usize = 32;

/// A tree of states with an admissible lower bound.
pub(crate) trait Bounded: Sync + Sized {
    type State: Copy + Send + Sync;
    type Step: Copy + Default + Send + Sync;

    /// Nodes to expand together, so that their cache misses overlap.
    fn batch_size(&self) -> usize;

    /// Appends in order each child from which a goal may be `left` more steps away.
    fn expand(&self, parents: &[Node<Self>], left: u32, children: &mut Vec<Node<Self>>);

    fn is_goal(&self, state: &Self::State, path: &[Self::Step]) -> bool;
}

pub(crate) struct Node<S: Bounded> {
    /// The parent's position in its batch.
    pub parent: usize,
    pub step: S::Step,
    pub state: S::State,
}

impl<S: Bounded> Node<S> {
    fn root(state: S::State) -> Self {
        Self { parent: 0, step: S::Step::default(), state }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    All,
}

type Path<S> = Vec<<S as Bounded>::Step>;

/// The search for solutions of exactly one length.
pub(crate) struct Pass<'a, S: Bounded> {
    meter: &'a Meter<'a>,
    tree: Tree<'a, S>,
    workers: Vec<Worker<S>>,
    /// Each solution, after the number of its branch.
    found: Vec<(usize, Path<S>)>,
    charge: Charge<'a>,
}

struct Tree<'a, S: Bounded> {
    space: &'a S,
    length: usize,
    wanted: Wanted,
    branches: Vec<(Path<S>, S::State)>,
    next: AtomicUsize,
    /// Branches from this one on are of no interest.
    end: AtomicUsize,
}

/// The children of one batch, and the batch of them whose turn it is.
struct Layer<S: Bounded> {
    nodes: Vec<Node<S>>,
    batch: Range<usize>,
}

struct Worker<S: Bounded> {
    branch: usize,
    /// From the branch's own node down. Those past `depth` are kept only for their room.
    layers: Vec<Layer<S>>,
    depth: usize,
}

impl<'a, S: Bounded> Pass<'a, S> {
    pub fn new(
        meter: &'a Meter<'a>,
        space: &'a S,
        start: S::State,
        length: u32,
        wanted: Wanted,
    ) -> Self {
        let enough = BRANCHES_FOR_EACH_THREAD * (meter.threads() - 1);
        let mut branches = vec![(Vec::new(), start)];
        for left in (0..length).rev() {
            if !(1..enough).contains(&branches.len()) {
                break;
            }
            let (parents, mut children) =
                (branches.iter().map(|(_, state)| Node::root(*state)), Vec::new());
            space.expand(&parents.collect::<Vec<_>>(), left, &mut children);
            let extend = |child: &Node<S>| {
                ([&branches[child.parent].0[..], &[child.step]].concat(), child.state)
            };
            branches = children.iter().map(extend).collect();
        }
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(branches.len()));
        let tree = Tree { space, length: length as usize, wanted, branches, next, end };
        Self { meter, tree, workers: Vec::new(), found: Vec::new(), charge: Charge::new(meter) }
    }

    /// Works for a few milliseconds at most, and counts the states visited.
    pub fn advance(&mut self) -> Result<usize, Halt> {
        self.meter.poll()?;
        // A pass that ends within its first slice starts no thread.
        let workers = if self.workers.is_empty() { 1 } else { self.meter.threads() };
        self.workers.resize_with(workers, || Worker { branch: 0, layers: Vec::new(), depth: 0 });
        let (tree, mut visited) = (&self.tree, 0);
        for (count, found) in
            self.meter.map(self.workers.iter_mut().collect(), |worker| worker.run(tree))
        {
            visited += count;
            // The caller's copy of a solution is far larger than this one.
            self.charge.add(found.len() * 64 * (tree.length + 2))?;
            self.found.extend(found);
        }
        self.meter.count_states(visited);
        Ok(visited)
    }

    /// The solutions in order, if the pass has ended.
    pub fn solutions(&mut self) -> Option<Vec<Path<S>>> {
        let end = self.tree.end.load(Relaxed);
        let is_busy = |worker: &Worker<S>| worker.branch < end && worker.depth > 0;
        if self.tree.next.load(Relaxed) < end || self.workers.iter().any(is_busy) {
            return None;
        }
        self.found.sort_by_key(|(branch, _)| *branch);
        let count = if self.tree.wanted == Wanted::First { 1 } else { usize::MAX };
        Some(self.found.drain(..).take(count).map(|(_, path)| path).collect())
    }
}

impl<S: Bounded> Worker<S> {
    fn run(&mut self, tree: &Tree<S>) -> (usize, Vec<(usize, Path<S>)>) {
        let (mut visited, mut found) = (0, Vec::new());
        while visited < SLICE && self.next_batch(tree).is_some() {
            let (above, below) = self.layers.split_at_mut(self.depth);
            let Layer { nodes, batch } = &above[self.depth - 1];
            visited += batch.len();
            match (tree.length - tree.branches[self.branch].0.len()).checked_sub(self.depth) {
                Some(left) => {
                    below[0].nodes.clear();
                    below[0].batch = 0..0;
                    tree.space.expand(&nodes[batch.clone()], left as u32, &mut below[0].nodes);
                    self.depth += 1;
                }
                None => self.test_leaves(tree, &mut found),
            }
        }
        (visited, found)
    }

    /// Moves to the next batch of the deepest layer that has one, or else to a new branch.
    fn next_batch(&mut self, tree: &Tree<S>) -> Option<()> {
        let end = tree.end.load(Relaxed);
        while self.depth > 0 && self.branch < end {
            let Layer { nodes, batch } = &mut self.layers[self.depth - 1];
            *batch = batch.end..nodes.len().min(batch.end + tree.space.batch_size());
            if batch.start < batch.end {
                self.make_room();
                return Some(());
            }
            self.depth -= 1;
        }
        (self.branch, self.depth) = (tree.next.fetch_add(1, Relaxed), 0);
        let (_, state) = tree.branches[..end].get(self.branch)?;
        self.depth = 1;
        self.make_room();
        self.layers[0] = Layer { nodes: vec![Node::root(*state)], batch: 0..1 };
        Some(())
    }

    fn make_room(&mut self) {
        self.layers.resize_with(self.layers.len().max(self.depth + 1), || Layer {
            nodes: Vec::new(),
            batch: 0..0,
        });
    }

    fn test_leaves(&self, tree: &Tree<S>, found: &mut Vec<(usize, Path<S>)>) {
        let (leaves, mut path) =
            (&self.layers[self.depth - 1], tree.branches[self.branch].0.clone());
        path.resize(tree.length, S::Step::default());
        for (mut at, leaf) in leaves.nodes[leaves.batch.clone()].iter().enumerate() {
            for (step, layer) in path.iter_mut().rev().zip(self.layers[1..self.depth].iter().rev())
            {
                let node = &layer.nodes[layer.batch.start + at];
                (*step, at) = (node.step, node.parent);
            }
            if tree.space.is_goal(&leaf.state, &path) {
                found.push((self.branch, path.clone()));
                if tree.wanted == Wanted::First {
                    tree.end.fetch_min(self.branch, Relaxed);
                    return;
                }
            }
        }
    }
}
