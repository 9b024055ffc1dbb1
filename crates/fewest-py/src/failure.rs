//! Errors as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fewest_front::settings::as_options;
use fewest_front::{Error, ErrorKind};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(fewest._errors, ParseError);
pyo3::import_exception!(fewest._errors, IllegalMoveError);
pyo3::import_exception!(fewest._errors, LimitError);

/// Runs work that uses the library. A panic would be a fault in it, and becomes an exception that
/// `except Exception` catches.
pub fn shielded<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    let result = catch_unwind(AssertUnwindSafe(work));
    result.map_err(|_| PyRuntimeError::new_err("fewest failed within itself"))?.map_err(|error| {
        let Error { kind, message } = error.respelled(as_options);
        match kind {
            ErrorKind::Text { line, column, .. } => ParseError::new_err((message, line, column)),
            ErrorKind::Move => IllegalMoveError::new_err(message),
            ErrorKind::Argument => PyValueError::new_err(message),
            ErrorKind::Limit => LimitError::new_err(message),
            ErrorKind::Internal => PyRuntimeError::new_err(message),
        }
    })
}
