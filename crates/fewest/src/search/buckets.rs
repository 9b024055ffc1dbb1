//! A priority queue for whole numbers of which only a few are in use at once.

use std::collections::BTreeMap;

use super::{Meter, Store};

pub(super) struct Buckets<'m, T> {
    pub meter: &'m Meter<'m>,
    by_priority: BTreeMap<u32, Store<'m, T>>,
}

impl<'m, T: Copy> Buckets<'m, T> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { meter, by_priority: BTreeMap::new() }
    }

    #[inline]
    pub fn at(&mut self, priority: u32) -> &mut Store<'m, T> {
        self.by_priority.entry(priority).or_insert_with(|| Store::new(self.meter))
    }

    /// The first bucket that is not empty. Those before it give their memory back.
    pub fn lowest(&mut self) -> Option<(u32, &mut Store<'m, T>)> {
        while self.by_priority.first_entry()?.get().is_empty() {
            self.by_priority.pop_first();
        }
        self.by_priority.first_entry().map(|first| (*first.key(), first.into_mut()))
    }
}
