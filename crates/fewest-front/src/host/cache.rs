//! Keeps large tables in the user's cache directory, and evicts the least recently used. To a
//! search, any failure only means that none is kept.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use fewest::Cache;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::paths::UNFINISHED;

const SETTINGS: &str = "settings.json";
const VERSION: u32 = 1;

const USUAL_LIMIT: u64 = 8 << 30;

/// A table, or a part of one that a killed process left. Nothing reads such a part, so it is soon
/// the least recently used.
fn is_ours(name: &str) -> bool {
    name.starts_with("table-") || name.starts_with("unfinished-") || name.ends_with(UNFINISHED)
}

#[derive(Serialize, Deserialize)]
struct Settings {
    format: u32,
    limit: u64,
}

pub struct CacheFolder(PathBuf);

pub struct CachedTable {
    pub name: String,
    pub bytes: u64,
    /// Since it was last written or read.
    pub idle: Duration,
}

impl CacheFolder {
    pub fn of_user() -> Option<Self> {
        dirs::cache_dir().map(|folder| Self(folder.join("fewest")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The most bytes that the tables may take.
    pub fn limit(&self) -> u64 {
        let text = fs::read(self.0.join(SETTINGS)).unwrap_or_default();
        serde_json::from_slice(&text).map_or(USUAL_LIMIT, |settings: Settings| settings.limit)
    }

    pub fn set_limit(&self, limit: u64) -> io::Result<()> {
        let settings = Settings { format: VERSION, limit };
        self.write(SETTINGS, |file| Ok(serde_json::to_writer(file, &settings)?))?;
        self.evict_down_to(limit)
    }

    /// The most recently used first.
    pub fn tables(&self) -> io::Result<Vec<CachedTable>> {
        let (entries, now) = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => (entries?, SystemTime::now()),
        };
        // Another process may remove a file meanwhile.
        let describe = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| is_ours(name))?;
            let file = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let idle = now.duration_since(file.modified().ok()?).unwrap_or_default();
            Some(CachedTable { name, bytes: file.len(), idle })
        };
        let mut files: Vec<_> = entries.flatten().filter_map(describe).collect();
        files.sort_by_key(|file| file.idle);
        Ok(files)
    }

    /// Removes tables until the rest take no more than `bytes`.
    pub fn evict_down_to(&self, bytes: u64) -> io::Result<()> {
        let mut total = 0;
        let mut surplus = self.tables()?.into_iter().filter(|table| {
            total += table.bytes.max(1);
            total > bytes
        });
        surplus.try_for_each(|file| match fs::remove_file(self.0.join(file.name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }

    /// The file gets its name only when it is whole, so no other process sees a part of it.
    fn write(
        &self,
        name: &str,
        write: impl FnOnce(&mut Draft) -> io::Result<()>,
    ) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        Draft::save(&self.0.join(name), write)
    }
}

impl Cache for CacheFolder {
    fn open(&self, name: &str) -> Option<Box<dyn Read + '_>> {
        let path = Some(self.0.join(name)).filter(|path| path.is_file())?;
        Some(Box::new(Dated { file: File::open(&path).ok()?, unread: Some(path) }))
    }

    fn store(&self, name: &str, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) {
        let limit = self.limit();
        if self.write(name, |file| write(&mut Capped { file, room: limit })).is_ok() {
            let _ = self.evict_down_to(limit);
        }
    }
}

/// A table counts as used once it is read. A search opens others only to see that they are there.
struct Dated {
    file: File,
    unread: Option<PathBuf>,
}

impl Read for Dated {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(Ok(file)) =
            self.unread.take().map(|path| File::options().write(true).open(path))
        {
            let _ = file.set_modified(SystemTime::now());
        }
        self.file.read(buffer)
    }
}

/// A table that is larger than the whole cache must not evict the others.
struct Capped<'a> {
    file: &'a mut Draft,
    room: u64,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::FileTooLarge)?;
        self.file.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_tables_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let cache = CacheFolder(folder.path().into());
        let store =
            |name: &str, bytes| cache.store(name, &mut |file| file.write_all(&vec![0; bytes]));
        let names = || {
            let mut names =
                Vec::from_iter(cache.tables().unwrap().into_iter().map(|table| table.name));
            names.sort();
            names
        };
        cache.set_limit(300).unwrap();
        fs::write(folder.path().join("mine.txt"), [0; 999]).unwrap();
        for (name, hours) in [("table-a", 3), ("table-b", 2), ("table-c", 1)] {
            store(name, 100);
            let file = File::options().write(true).open(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
        }
        cache.open("table-a").unwrap().read_exact(&mut [0]).unwrap();
        assert!(cache.open("table-b").is_some());
        store("table-d", 100);
        store("table-huge", 301);
        assert_eq!(names(), ["table-a", "table-c", "table-d"]);
        for left in ["unfinished-a1", "fewest-a1.unfinished"] {
            fs::write(folder.path().join(left), [0; 9]).unwrap();
        }
        assert_eq!(names().len(), 5);
        cache.evict_down_to(0).unwrap();
        assert_eq!((fs::read_dir(&folder).unwrap().count(), cache.limit()), (2, 300));
    }
}
