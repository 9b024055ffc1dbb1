//! Where the bytes of results end up.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::draft::{self, Draft};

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

    /// Writing has failed.
    fn abort(&mut self) {}
}

impl Sink for io::Stdout {}

/// A file of results, which replaces earlier ones only if something was read and all was done.
pub struct Results {
    draft: Draft,
    /// Whether a program may be waiting for each result, so that the file cannot wait to be whole.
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
        self.has_begun = true;
        if self.streams { self.draft.publish(None) } else { Ok(()) }
    }

    fn end(&mut self, is_whole: bool) -> io::Result<Option<PathBuf>> {
        let aside = self.draft.earlier().filter(|_| !(is_whole && self.has_begun));
        let aside = aside.map(draft::unfinished);
        match (&self.draft, &aside) {
            (Draft::Discarded, _) | (Draft::Planned(_), Some(_)) => self.abort(),
            (_, Some(_)) if !self.has_begun => self.abort(),
            _ => return self.draft.publish(aside.as_deref()).map(|()| aside),
        }
        Ok(None)
    }

    fn abort(&mut self) {
        self.draft = Draft::Discarded;
    }
}
