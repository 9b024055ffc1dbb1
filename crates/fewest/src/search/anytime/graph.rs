//! What anytime search asks of a puzzle.

/// For each step, its place among the successors of the state before.
pub(crate) type Path = Vec<u32>;

/// A state space in which every step can be undone. A list of states is their words in a row.
pub(crate) trait Graph: Sync {
    fn start(&self) -> Vec<u64>;

    fn is_goal(&self, state: &[u64]) -> bool;

    /// Appends the state that each step leads to.
    fn successors(&self, state: &[u64], children: &mut Vec<u64>);

    /// The goal, if there is just one.
    fn only_goal(&self) -> Option<Vec<u64>> {
        None
    }

    fn after(&self, state: &[u64], step: u32) -> Vec<u64> {
        let mut children = Vec::new();
        self.successors(state, &mut children);
        children[step as usize * state.len()..][..state.len()].to_vec()
    }

    /// Every state on a path, the first too.
    fn states(&self, first: Vec<u64>, path: &[u32]) -> Vec<Vec<u64>> {
        let mut states = vec![first];
        (0..path.len()).for_each(|at| states.push(self.after(&states[at], path[at])));
        states
    }

    /// The steps between these states, up to the first goal.
    fn path_along(&self, states: &[Vec<u64>]) -> Path {
        let step = |pair: &[Vec<u64>]| {
            let mut children = Vec::new();
            self.successors(&pair[0], &mut children);
            Some(children.chunks(pair[1].len()).position(|child| child == pair[1])? as u32)
        };
        states.windows(2).take_while(|pair| !self.is_goal(&pair[0])).filter_map(step).collect()
    }
}

/// Translates between a graph's solutions and lists of `M`.
pub(crate) trait Notation<M>: Graph {
    fn read(&self, moves: &[M]) -> Path;

    fn spell(&self, path: &[u32]) -> Vec<M>;
}

/// A graph in which a step moves one piece. A *fact* is the number of a kind of piece in a place.
pub(crate) trait Pieces: Graph {
    fn fact_count(&self) -> usize;

    /// Appends a fact for each piece.
    fn facts(&self, state: &[u64], facts: &mut Vec<u32>);

    /// Appends the successors, and for each the fact that ends and the one that begins.
    fn changes(&self, state: &[u64], children: &mut Vec<u64>, changes: &mut Vec<[u32; 2]>);

    /// A guess at how far a goal is, and a number that states of like progress share.
    fn progress(&self, state: &[u64]) -> (u32, u32);
}
