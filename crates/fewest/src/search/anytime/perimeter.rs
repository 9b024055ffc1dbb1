//! Perimeter search's table (Dillenburg and Nelson): states whose way to a goal is known.

use crate::search::states::{Id, States};
use crate::search::{Graph, Meter, Result};

pub(super) struct Perimeter<'m> {
    /// Each root is a goal.
    pub states: States<'m>,
    /// Every state that is no farther from a goal than this is here, or is a goal.
    pub radius: u32,
    expanded: Id,
}

impl<'m> Perimeter<'m> {
    /// The states of a solution, or just a goal.
    pub fn along(meter: &'m Meter<'m>, solution: &[Vec<u64>]) -> Result<Self> {
        let (mut states, mut next) = (States::new(meter, &solution[solution.len() - 1])?, 0);
        for state in solution.iter().rev() {
            next = states.insert(state, Some(next))?.0;
        }
        Ok(Self { states, radius: 0, expanded: 0 })
    }

    /// Grows breadth-first from the one goal to about `size` states. Gives how many it generated.
    pub fn grow(&mut self, graph: &dyn Graph, size: usize) -> Result<usize> {
        let (mut children, mut generated) = (Vec::new(), 0);
        while (self.expanded as usize + 1..size).contains(&self.states.len()) {
            generated += self.states.expand(graph, self.expanded, &mut children, |_| Ok(()))?;
            self.radius = self.states.depth(self.expanded);
            self.expanded += 1;
        }
        Ok(generated)
    }
}
