//! The class `StateSpace`.

use bytemuck::cast_slice;
use fewest::Metric;
use fewest::levels::{DistanceMap, Episode};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arrays::Arrays;
use crate::failure::shielded;
use crate::puzzle::Puzzle;
use crate::work;

/// Every position that a puzzle can reach, with its distance from a goal. Get one with `explore`.
///
/// `len()` counts the positions, and `in` tests for one. Blocks that neither their shape nor the
/// goal tells apart count as interchangeable.
#[pyclass(frozen, module = "fewest")]
pub struct StateSpace {
    map: DistanceMap,
    metric: Metric,
    start: fewest::Puzzle,
    /// Those that it was explored with.
    options: String,
}

#[pyfunction]
pub fn explore(py: Python, puzzle: &Puzzle, options: &str) -> PyResult<StateSpace> {
    work::run(py, options, |request, limits| {
        let (puzzle, metric) = (puzzle.0.puzzle(), puzzle.0.metric(request.counting.metric)?);
        let (map, limit) = limits.alone(|budget| puzzle.distance_map(metric, budget));
        let map = map.map_err(|error| work::explain(error, limit.in_exploring(puzzle)))?;
        Ok(StateSpace { map, metric, start: puzzle.clone(), options: options.into() })
    })
}

#[pymethods]
impl StateSpace {
    /// The unit of the distances.
    #[getter]
    fn metric(&self) -> &'static str {
        self.metric.name()
    }

    /// The length of a position's shortest solution, or None if it has none. No search is made.
    ///
    /// Raises ValueError if the position is not in this space.
    fn distance(&self, position: &Puzzle) -> PyResult<Option<u32>> {
        shielded(|| Ok(self.map.distance(position.0.puzzle())?))
    }

    /// Every move that begins a shortest solution. There are none at a goal, or with no solution.
    fn best_moves(&self, position: &Puzzle) -> PyResult<Vec<String>> {
        shielded(|| {
            let (here, mut best) = (position.0.puzzle(), Vec::new());
            let distance = self.map.distance(here)?;
            for played in here.legal_moves(self.metric) {
                let mut next = here.clone();
                next.play(&played)?;
                best.extend((self.map.distance(&next)? < distance).then(|| played.to_string()));
            }
            Ok(best)
        })
    }

    /// Every position with its distance and its best moves, as NumPy arrays.
    ///
    /// Raises LimitError if they would take more than the memory that `explore` was given.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let module = py.import("fewest._arrays")?;
        let start = shielded(|| Ok(Episode::new(&self.start, self.metric)?))?;
        let Arrays { positions, distances, legal, best } =
            work::run(py, &self.options, |_, limits| Arrays::new(&start, &self.map, limits))?;
        let [positions, distances, legal, best] =
            [cast_slice(&positions), cast_slice(&distances), &legal, &best]
                .map(|bytes| PyByteArray::new(py, bytes));
        module.call_method1("from_bytes", (start.shape(), positions, distances, legal, best))
    }

    fn __len__(&self) -> usize {
        self.map.states().try_into().unwrap_or(usize::MAX)
    }

    fn __contains__(&self, position: &Puzzle) -> bool {
        self.distance(position).is_ok()
    }

    fn __repr__(&self) -> String {
        format!("<StateSpace of {} positions, in {}>", self.map.states(), self.metric)
    }
}
