//! Layered exploration, on which breadth-first and bidirectional search and analysis are built.

use std::ops::Range;

use super::expander::EdgeOf;
use super::{ClosedSet, Expander, Hashed, Key, Meter, Registry, Result, Rooted, Space};

pub(crate) const UNREACHED: u32 = u32::MAX;

pub(super) struct Exploration<E, C> {
    pub expander: E,
    pub closed: C,
    /// The numbers of the nodes at `depth`, and the first of them that is not yet expanded.
    pub layer: Range<usize>,
    pub next: usize,
    pub depth: u32,
}

impl<'m, E: Expander, C: ClosedSet<'m, E>> Exploration<E, C> {
    pub fn new(expander: E, mut closed: C) -> Result<Self> {
        closed.start(&expander)?;
        Ok(Self { expander, closed, layer: 0..1, next: 0, depth: 0 })
    }

    /// Expands the batch that begins at `next`, and gives the edge to each new node. `None` if no
    /// node is left.
    #[inline]
    pub fn grow(&mut self) -> Result<Option<&[EdgeOf<E>]>> {
        if self.next == self.layer.end {
            let end = self.closed.window().end();
            if self.next == end {
                return Ok(None);
            }
            self.layer = self.next..end;
            self.depth += 1;
            self.closed.begin_layer(self.next);
        }
        let batch = self.next..self.layer.end.min(self.next + self.expander.batch_size());
        let edges = self.closed.expand(&self.expander, batch.clone())?;
        self.next = batch.end;
        Ok(Some(edges))
    }
}

/// Every state that can be reached, numbered from the start in breadth-first order.
pub(crate) struct Explored<K> {
    pub states: Vec<K>,
    registry: Registry<Vec<u32>>,
}

impl<K: Key> Explored<K> {
    /// The caller must charge its [`bytes`](Self::bytes) for as long as it is kept.
    pub fn new<S: Space<State = K>>(meter: &Meter, space: S) -> Result<Self> {
        let mut exploration = Exploration::new(Rooted::at_start(space), Hashed::new(meter, false))?;
        while exploration.grow()?.is_some() {
            meter.poll()?;
        }
        let (states, registry) = exploration.closed.into_parts();
        Ok(Self { states, registry })
    }

    #[inline]
    pub fn number(&self, state: K) -> Option<usize> {
        self.registry.find(state.hash(), |known| self.states[known] == state)
    }

    /// Takes moves, each from a number to a state, and gives both ends of each as numbers.
    #[inline]
    pub fn number_all(&self, moves: &mut Vec<(usize, K)>, emit: &mut dyn FnMut(usize, usize)) {
        self.registry.warm(moves.iter().map(|(_, state)| state.hash()));
        for (from, state) in moves.drain(..) {
            self.number(state).into_iter().for_each(|to| emit(from, to));
        }
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<K>() + self.registry.bytes()
    }
}

/// How far each of `count` numbered states is from the nearest seed. `expand` gives the two ends of
/// every step from a batch of states.
pub(crate) fn distances<E>(
    count: usize,
    seeds: impl IntoIterator<Item = u32>,
    mut expand: impl FnMut(&[u32], &mut dyn FnMut(usize, usize)) -> Result<(), E>,
) -> Result<Vec<u32>, E> {
    let (mut queue, mut distances) = (Vec::with_capacity(count), vec![UNREACHED; count]);
    queue.extend(seeds.into_iter().inspect(|&seed| distances[seed as usize] = 0));
    let (mut next, mut batch) = (0, Vec::new());
    while next < queue.len() {
        queue[next..queue.len().min(next + 1024)].clone_into(&mut batch);
        next += batch.len();
        expand(&batch, &mut |from, to| {
            if distances[to] == UNREACHED {
                distances[to] = distances[from] + 1;
                queue.push(to as u32);
            }
        })?;
    }
    Ok(distances)
}
