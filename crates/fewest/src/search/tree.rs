//! The states that an informed search has reached, each with its best known way from the start.

use super::index::Index;
use super::store::Store;
use super::{Halt, Informed, Key, Meter};

/// A state's number, in order of arrival. The start is 0.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
struct Link {
    parent: Id,
    depth: u32,
}

pub(super) struct Tree<'m, S: Informed> {
    states: Store<'m, S::State>,
    links: Store<'m, Link>,
    index: Index<'m>,
}

impl<'m, S: Informed> Tree<'m, S> {
    pub fn new(meter: &'m Meter<'m>, start: S::State) -> Result<Self, Halt> {
        let (states, links, index) = (Store::new(meter), Store::new(meter), Index::new(meter));
        let mut tree = Self { states, links, index };
        tree.states.push(start)?;
        tree.links.push(Link { parent: 0, depth: 0 })?;
        Ok(tree)
    }

    pub fn state(&self, id: Id) -> &S::State {
        &self.states[id as usize]
    }

    pub fn depth(&self, id: Id) -> u32 {
        self.links[id as usize].depth
    }

    /// Makes ready to [`reach`](Self::reach) these states.
    pub fn prepare<'a>(
        &mut self,
        states: impl ExactSizeIterator<Item = &'a S::State>,
    ) -> Result<(), Halt>
    where
        S::State: 'a,
    {
        if !self.index.can_hold(self.states.len() + states.len()) {
            self.index.rebuild(&self.states, states.len(), Key::hash)?;
        }
        self.index.warm(states.map(Key::hash));
        Ok(())
    }

    /// Records a step from `parent`, and names `state` unless it was already known as near.
    #[inline]
    pub fn reach(&mut self, parent: Id, state: S::State) -> Result<Option<Id>, Halt> {
        let link = Link { parent, depth: self.depth(parent) + 1 };
        let next = self.states.len();
        match self.index.find_or_insert(state.hash(), next, |known| self.states[known] == state) {
            Some(known) if self.links[known].depth <= link.depth => Ok(None),
            Some(known) => {
                self.links[known] = link;
                Ok(Some(known as Id))
            }
            None => {
                self.states.push(state)?;
                self.links.push(link)?;
                self.states.meter().count_states(1);
                Ok(Some(next as Id))
            }
        }
    }

    /// The steps from the start. They are not stored, but found again between the states.
    pub fn path_to(&self, space: &S, mut id: Id) -> Vec<S::Step> {
        let (mut path, mut steps) = (Vec::new(), Vec::new());
        while id != 0 {
            let parent = self.links[id as usize].parent;
            let (from, to) = (self.state(parent), self.state(id));
            space.steps(from, &mut steps);
            path.extend(steps.drain(..).find(|&step| space.after(from, step) == *to));
            id = parent;
        }
        path.reverse();
        path
    }
}
