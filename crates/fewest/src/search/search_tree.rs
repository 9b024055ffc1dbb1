//! The states that an informed search has reached, each with its best known way from the start.

use std::iter::successors;

use super::{Key, Meter, Registry, Result, Space, Store};

/// A state's number, in order of arrival. The start is 0.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
struct Link {
    parent: Id,
    depth: u32,
}

pub(super) struct SearchTree<'m, S: Space> {
    states: Store<'m, S::State>,
    links: Store<'m, Link>,
    registry: Registry<Store<'m, u32>>,
}

impl<'m, S: Space> SearchTree<'m, S> {
    pub fn new(meter: &'m Meter<'m>, start: S::State) -> Result<Self> {
        let (states, links, registry) =
            (Store::new(meter), Store::new(meter), Registry::new(meter));
        let mut tree = Self { states, links, registry };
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
    pub fn prepare(&mut self, states: impl ExactSizeIterator<Item = S::State>) -> Result {
        if !self.registry.can_hold(self.states.len() + states.len()) {
            self.registry.rebuild(self.states.len(), states.len(), |id| self.states[id].hash())?;
        }
        self.registry.warm(states.map(|state| state.hash()));
        Ok(())
    }

    /// Records a step from `parent`, and names `state` unless it was already known as near.
    #[inline]
    pub fn reach(&mut self, parent: Id, state: S::State) -> Result<Option<Id>> {
        let link = Link { parent, depth: self.depth(parent) + 1 };
        let next = self.states.len();
        match self.registry.find_or_insert(state.hash(), next, |known| self.states[known] == state)
        {
            Some(known) if self.links[known].depth <= link.depth => Ok(None),
            Some(known) => {
                self.links[known] = link;
                Ok(Some(known as Id))
            }
            None => {
                self.states.push(state)?;
                self.links.push(link)?;
                Ok(Some(next as Id))
            }
        }
    }

    /// The steps from the start. They are not stored, but found again between the states.
    pub fn path_to(&self, space: &S, id: Id) -> Vec<S::Step> {
        let parent = |&id: &Id| (id != 0).then(|| self.links[id as usize].parent);
        let mut path = Vec::from_iter(successors(Some(id), parent).map(|id| *self.state(id)));
        path.reverse();
        space.steps_along(&path)
    }
}
