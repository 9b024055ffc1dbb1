//! A move-pruning automaton: it refuses a turn if the last few then do what an earlier sequence does.
//!
//! Sequences are listed by length and then alphabet. Every part of the first shortest solution
//! is itself the first sequence with its effect, so that solution is never refused.

use foldhash::HashMap;

use crate::puzzle::permute::{Transformation, Turns};
use crate::search::Wanted;

/// A turn that may come next, and the state after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Onward {
    pub turn: u16,
    pub state: u32,
}

/// A state is the last few turns. State 0 is none.
pub(super) struct Automaton(Vec<Vec<Onward>>);

impl Automaton {
    /// Looks as far back as about `products` products allow. If all solutions are wanted, only
    /// sequences that can be shortened are refused.
    pub fn new(turns: &Turns, wanted: Wanted, products: usize) -> Self {
        let identity = turns.effects[0].identity();
        let mut lengths: HashMap<Transformation, usize> = HashMap::default();
        lengths.insert(identity.clone(), 0);
        // The sequences of one length: the effect of each, and its state without its first turn.
        let mut layer = vec![(identity, 0)];
        let (mut states, mut length): (Vec<Vec<Onward>>, _) = (Vec::new(), 0);
        let all =
            Vec::from_iter((0..turns.effects.len() as u16).map(|turn| Onward { turn, state: 0 }));
        loop {
            length += 1;
            let (first_new, mut next) = (states.len() + layer.len(), Vec::new());
            for (effect, suffix) in &layer {
                let mut onward = states.get(*suffix).unwrap_or(&all).clone();
                onward.retain_mut(|Onward { turn, state }| {
                    let effect = effect.then(&turns.effects[usize::from(*turn)]);
                    let earlier = lengths.get(&effect).copied();
                    lengths.entry(effect.clone()).or_insert(length);
                    let is_allowed =
                        earlier.is_none_or(|earlier| wanted == Wanted::All && earlier == length);
                    if is_allowed {
                        let suffix = std::mem::replace(state, (first_new + next.len()) as u32);
                        next.push((effect, suffix as usize));
                    }
                    is_allowed
                });
                states.push(onward);
            }
            if next.is_empty() || (first_new + next.len()) * turns.effects.len() > products {
                // The longest sequences have no state: they forget their first turn.
                for onward in states[first_new - layer.len()..].iter_mut().flatten() {
                    onward.state = next[onward.state as usize - first_new].1 as u32;
                }
                return Self(states);
            }
            layer = next;
        }
    }

    #[inline]
    pub fn after(&self, state: u32) -> &[Onward] {
        &self.0[state as usize]
    }
}
