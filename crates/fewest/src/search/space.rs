//! What the algorithms ask of a puzzle. Every step costs one.

use super::Key;

/// A step out of a node, with the key of the state that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Edge<K, S> {
    pub key: K,
    /// The node's position in its batch.
    pub parent: u8,
    pub step: S,
}

pub(super) type EdgeOf<S> = Edge<<S as Space>::Key, <S as Space>::Step>;

/// A state space for breadth-first search. Every step can be undone by one step.
pub(crate) trait Space: Sized {
    /// A state in the form that is quickest to expand.
    type Node: Copy;
    type Key: Key;
    /// A step in the form that is smallest to store, and in the form that the caller wants.
    type Step: Copy + Default;
    type Move;

    /// Roughly the nanoseconds that a node costs, to share time fairly with other methods.
    const NODE_WORK: u64;

    /// How many steps remain from a node for which [`is_goal`](Self::is_goal) holds.
    const LAST_STEPS: u32 = 0;

    fn start(&self) -> Self::Node;

    /// Nodes to expand together: enough to overlap cache misses, few enough to stay in the cache.
    /// At most 256.
    fn batch_size(&self) -> usize {
        256
    }

    fn key(&self, node: &Self::Node) -> Self::Key;

    fn is_goal(&self, node: &Self::Node) -> bool;

    /// Gives the steps out of `nodes`. It may omit a step whose end some other
    /// node of the same layer will reach.
    fn expand(&self, nodes: &[Self::Node], emit: impl FnMut(Edge<Self::Key, Self::Step>));

    fn follow(&self, parent: &Self::Node, edge: &Edge<Self::Key, Self::Step>) -> Self::Node;

    /// Translates a path from the start to a goal, and adds the last steps.
    fn moves(&self, steps: Vec<Self::Step>) -> Vec<Self::Move>;
}

/// What a lower bound says about solving a state within some number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Possible,
    /// It takes at least this many steps, which is more than were allowed.
    AtLeast(u32),
    Unsolvable,
}

/// A state space with an admissible lower bound.
pub(crate) trait Informed: Sync {
    type State: Key;
    type Step: Copy + Send + Sync;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Appends every legal step.
    fn steps(&self, state: &Self::State, steps: &mut Vec<Self::Step>);

    fn after(&self, state: &Self::State, step: Self::Step) -> Self::State;

    /// Whether `state`, which is no goal, might be solved within `limit` steps. If so, appends
    /// every step that might begin such a solution. Adds roughly its nanoseconds to `work`.
    fn probe(
        &self,
        state: &Self::State,
        limit: u32,
        promising: &mut Vec<Self::Step>,
        work: &mut u64,
    ) -> Probe;
}

/// A probe, with what else it showed of a state that it found possible.
pub(crate) struct Survey<Step> {
    pub probe: Probe,
    pub promising: Vec<Step>,
    /// More steps to try, which may bring the bound no lower.
    pub others: Vec<Step>,
    pub work: u64,
}

/// A space whose bound can tell what matters in a state. No proof rests on this.
pub(crate) trait Focused: Informed {
    /// The other steps are all of them, or if `is_focused` those that bear on the bound.
    fn survey(&self, state: &Self::State, limit: u32, is_focused: bool) -> Survey<Self::Step>;
}
