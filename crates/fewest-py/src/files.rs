//! The command's way of writing a file, for the jobs on Dask.

use std::io::Write;
use std::path::PathBuf;

use fewest_front::host::{self, Ending, paths};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// A file that has no name until it is finished.
#[pyclass(module = "fewest._native")]
pub struct Draft(host::Draft);

#[pymethods]
impl Draft {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self(host::Draft::create(&path)?))
    }

    fn write(&mut self, text: &str) -> PyResult<()> {
        Ok(self.0.write_all(text.as_bytes())?)
    }

    /// Gives the other name that it is kept under, if it has left earlier results in their place.
    fn finish(&mut self, py: Python, ending: &str) -> PyResult<Option<PathBuf>> {
        let ending = match ending {
            "whole" => Ending::Whole,
            "cut short" => Ending::CutShort,
            _ => Ending::NothingRead,
        };
        Ok(py.detach(|| self.0.sync().and_then(|()| self.0.finish(ending)))?)
    }
}

/// The plain file that an output leads to. It must be none of the inputs.
#[pyfunction]
pub fn output_file(output: PathBuf, inputs: Vec<PathBuf>) -> PyResult<PathBuf> {
    paths::spare_inputs(&output, &inputs).map_err(PyValueError::new_err)?;
    let refusal = || PyValueError::new_err(format!("{} is not a plain file", output.display()));
    paths::replaceable(&output).ok_or_else(refusal)
}
