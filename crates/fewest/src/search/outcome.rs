//! How a search ends.

/// The result of a search, with solutions as lists of `M`, one for each unit of the metric.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<M> {
    /// A solution, proved shortest.
    Solved(Vec<M>),
    /// Proved to have no solution.
    Unsolvable,
    /// The budget ran out first, or a solution was [good enough](crate::Budget::with_good_enough).
    #[non_exhaustive]
    Limit {
        /// No solution is shorter.
        lower_bound: u32,
        /// The shortest solution that was found.
        best: Option<Vec<M>>,
    },
}

impl<M> Outcome<M> {
    /// The solution, whether or not it is proved shortest.
    pub fn best(&self) -> Option<&[M]> {
        match self {
            Self::Limit { best, .. } => best.as_deref(),
            _ => self.shortest(),
        }
    }

    /// The solution, if one was proved shortest.
    pub fn shortest(&self) -> Option<&[M]> {
        match self {
            Self::Solved(moves) => Some(moves),
            _ => None,
        }
    }

    /// Rewrites the solution, whether or not it is proved shortest.
    pub fn map<N>(self, rewrite: impl FnOnce(Vec<M>) -> Vec<N>) -> Outcome<N> {
        match self {
            Self::Solved(moves) => Outcome::Solved(rewrite(moves)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Limit { lower_bound, best } => {
                Outcome::Limit { lower_bound, best: best.map(rewrite) }
            }
        }
    }
}
