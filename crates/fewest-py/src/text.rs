//! Python's strings as Rust's.

use pyo3::prelude::*;
use pyo3::types::PyString;

/// A string, with a question mark for each half of a surrogate pair that stands alone.
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let string = object.cast::<PyString>()?;
        if let Ok(text) = string.to_str() {
            return Ok(Self(text.into()));
        }
        let bytes = string.call_method1("encode", ("utf-8", "replace"))?;
        Ok(Self(String::from_utf8_lossy(bytes.extract()?).into()))
    }
}
