//! Somewhere to keep large tables between runs.

use std::io::{self, Read, Write};

/// A store of named blobs, such as a folder. Nothing read from it is trusted: a blob that is
/// damaged, or was made for another puzzle or release, is rebuilt and stored again.
pub trait Cache: Sync {
    /// Opens the blob of this name, if there is one. A name is letters, digits and hyphens.
    fn open(&self, name: &str) -> Option<Box<dyn Read + '_>>;

    /// Keeps what `write` writes, unless it fails. It is also fine to keep nothing.
    fn store(&self, name: &str, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>);
}
