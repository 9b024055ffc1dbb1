//! States numbered in order of arrival, as a forest.

use std::iter::successors;

use crate::search::{Meter, Registry, Result, Store, mix};

pub(super) type Id = u32;

#[inline]
pub(super) fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |hash, word| mix(hash ^ word))
}

#[derive(Clone, Copy)]
struct Link {
    /// A root's is itself.
    parent: Id,
    depth: u32,
}

pub(super) struct States<'m> {
    width: usize,
    words: Store<'m, u64>,
    links: Store<'m, Link>,
    registry: Registry<Store<'m, u32>>,
}

impl<'m> States<'m> {
    pub fn new(meter: &'m Meter<'m>, root: &[u64]) -> Result<Self> {
        let (words, links, registry) = (Store::new(meter), Store::new(meter), Registry::new(meter));
        let mut states = Self { width: root.len(), words, links, registry };
        states.insert(root, None).map(|_| states)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn get(&self, id: Id) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn depth(&self, id: Id) -> u32 {
        self.links[id as usize].depth
    }

    /// Makes it quicker to look these up soon.
    #[inline]
    pub fn warm<'s>(&self, states: impl Iterator<Item = &'s [u64]>) {
        self.registry.warm(states.map(hash));
    }

    #[inline]
    pub fn find(&self, state: &[u64]) -> Option<Id> {
        self.registry.find(hash(state), |id| self.get(id as Id) == state).map(|id| id as Id)
    }

    /// Gives the state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64], parent: Option<Id>) -> Result<(Id, bool)> {
        let (next, Self { width, words, registry, .. }) = (self.len(), &mut *self);
        let known = |id: usize| &words[id * *width..][..*width];
        if !registry.can_hold(next + 1) {
            registry.rebuild(next, 1, |id| hash(known(id)))?;
        }
        if let Some(id) = registry.find_or_insert(hash(state), next, |id| known(id) == state) {
            return Ok((id as Id, false));
        }
        let depth = parent.map_or(0, |parent| self.depth(parent) + 1);
        self.words.extend(state.iter().copied())?;
        self.links.push(Link { parent: parent.unwrap_or(next as Id), depth })?;
        Ok((next as Id, true))
    }

    /// The states from this one to its root.
    pub fn ancestry(&self, id: Id) -> Vec<Vec<u64>> {
        let parent = |&id: &Id| Some(self.links[id as usize].parent).filter(|&up| up != id);
        successors(Some(id), parent).map(|id| self.get(id).to_vec()).collect()
    }
}
