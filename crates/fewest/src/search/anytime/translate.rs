//! Between the paths of a graph and a caller's moves, and the graph that every space has.

use crate::search::{Graph, Path, Space};

/// Translates between a graph's solutions and lists of `M`.
pub(crate) trait Translate<M> {
    fn read(&self, moves: &[M]) -> Path;

    fn spell(&self, path: &[u32]) -> Vec<M>;
}

/// A space as a graph in which a whole state is one word. The methods are then compiled for it alone.
pub(crate) struct SpaceGraph<S>(pub S);

impl<S: Space> Graph<S::State> for SpaceGraph<S> {
    fn start(&self) -> Vec<S::State> {
        vec![self.0.start()]
    }

    fn is_goal(&self, state: &[S::State]) -> bool {
        self.0.is_goal(&state[0])
    }

    fn successors(&self, state: &[S::State], children: &mut Vec<S::State>) {
        self.0.successors(state, |_, _, child| children.push(child));
    }

    fn is_reversible(&self) -> bool {
        S::IS_REVERSIBLE
    }
}

impl<S: Space> Translate<S::Step> for SpaceGraph<S> {
    fn read(&self, steps: &[S::Step]) -> Path {
        let mut states = vec![self.start()];
        for &step in steps {
            states.push(vec![self.0.after(&states[states.len() - 1][0], step)]);
        }
        self.path_along(&states)
    }

    fn spell(&self, path: &[u32]) -> Vec<S::Step> {
        self.0.steps_along(&self.states(self.start(), path).concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::anytime::LazyGraph;
    use crate::search::{Budget, Given, Meter, Plan};

    /// From 0 to 34 by adding 1 or 7. Five sevens and a step back would be shorter than any solution.
    #[derive(Clone)]
    struct Counting;

    impl Space for Counting {
        type State = u32;
        type Step = u32;
        type Ordinal = u16;

        const IS_REVERSIBLE: bool = false;

        fn start(&self) -> u32 {
            0
        }

        fn is_goal(&self, &sum: &u32) -> bool {
            sum == 34
        }

        fn steps(&self, &sum: &u32, steps: &mut Vec<u32>) {
            steps.extend([1, 7].into_iter().filter(|step| sum + step < 50));
        }

        fn after(&self, sum: &u32, step: u32) -> u32 {
            sum + step
        }
    }

    #[test]
    fn a_neighbourhood_shortens_a_solution_and_takes_no_step_backward() {
        let budget = Budget::default();
        let (meter, graph) = (&Meter::new(&budget), LazyGraph::new(|| Some(SpaceGraph(Counting))));
        let given = Given { solution: Some(&[1; 34]), ..Given::default() };
        let outcome = Plan::new([graph.neighbourhood(meter)]).run(meter, given);
        let best = outcome.best().unwrap();
        assert_eq!((best.len(), best.iter().sum()), (10, 34));
    }
}
