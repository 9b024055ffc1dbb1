//! Keeps large tables in the user's cache directory. Any failure only means that none is kept.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use fewest::Cache;

const UNFINISHED: &str = "unfinished-";

/// An unfinished file of this age was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Folder(PathBuf);

impl Folder {
    pub fn of_user() -> Option<Self> {
        dirs::cache_dir().map(|folder| Self(folder.join("fewest")))
    }

    fn sweep(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.0)?.flatten() {
            let age = entry.metadata()?.modified()?.elapsed().unwrap_or_default();
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && age > ABANDONED {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// The file gets its name only when it is whole, so no other process sees a part of it.
    fn write(
        &self,
        name: &str,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut file = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(&self.0)?;
        write(&mut file)?;
        file.persist(self.0.join(name))?;
        self.sweep()
    }
}

impl Cache for Folder {
    fn open(&self, name: &str) -> Option<Box<dyn Read + '_>> {
        let path = Some(self.0.join(name)).filter(|path| path.is_file())?;
        Some(Box::new(File::open(path).ok()?))
    }

    fn store(&self, name: &str, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) {
        let _ = self.write(name, write);
    }
}
