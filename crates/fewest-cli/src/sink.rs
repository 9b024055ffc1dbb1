//! Where the bytes of results end up.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fewest_front::host::{Draft, Ending};

/// Somewhere to write, which may want to know how far the job has got.
pub trait Sink: Write + Send {
    /// What has been written is exactly so many results, all successes, and perhaps the last.
    fn mark(&mut self, _results: usize, _is_last: bool) -> io::Result<()> {
        Ok(())
    }

    /// Something that was read has its result on the way.
    fn begin(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// No more will be written. If what was is kept under another name, gives that.
    fn end(&mut self, _is_whole: bool) -> io::Result<Option<PathBuf>> {
        Ok(None)
    }

    /// Writing has failed. If what was written could be kept under another name, gives that.
    fn salvage(&mut self) -> Option<PathBuf> {
        None
    }
}

impl Sink for io::Stdout {}

/// A file of results, which replaces earlier ones only if something was read and all was done.
pub struct Results {
    draft: Draft,
    /// Whether a program may be waiting for each result, so that the file needs a name at once.
    streams: bool,
    has_begun: bool,
}

impl Results {
    pub fn create(path: &Path, streams: bool) -> io::Result<Self> {
        Ok(Self { draft: Draft::create(path)?, streams, has_begun: false })
    }
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Sink for Results {
    fn begin(&mut self) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && self.streams { self.draft.reveal() } else { Ok(()) }
    }

    fn end(&mut self, is_whole: bool) -> io::Result<Option<PathBuf>> {
        self.draft.finish(match (self.has_begun, is_whole) {
            (false, _) => Ending::NothingRead,
            (true, false) => Ending::CutShort,
            (true, true) => Ending::Whole,
        })
    }

    fn salvage(&mut self) -> Option<PathBuf> {
        self.draft.set_aside().ok()?
    }
}
