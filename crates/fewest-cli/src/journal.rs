//! An output file that a long job can resume after it is killed or the disk fills.
//!
//! Beside `FILE` lies `FILE.progress`, which says how many parts are safely in how many of its
//! bytes. Whatever follows those is cut off and done again. If `FILE` is finished, the job
//! runs in `FILE.unfinished` until it is finished too.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fewest_front::host::{Draft, copy_permissions, paths};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::sink::Sink;

const VERSION: u32 = 1;

/// How much work a crash may cost.
const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Deserialize, Serialize)]
struct Progress {
    format: u32,
    job: String,
    parts: u64,
    bytes: u64,
    checksum: String,
}

pub struct Journal {
    file: File,
    path: PathBuf,
    /// The file's own path and that of the finished one, if it is to replace one.
    replacement: Option<[PathBuf; 2]>,
    /// As it was when this run began, but for the bytes, which are counted as they are written.
    progress: Progress,
    checksum: Xxh3,
    saved: Instant,
}

impl Journal {
    pub fn open(output: &Path, job: String) -> Result<Self, String> {
        let record = |output: &Path| paths::with_ending(output, ".progress");
        let finished = paths::replaceable(output).filter(|finished| {
            let is_begun = record(&paths::unfinished(finished)).exists();
            !record(output).exists() && (is_begun || paths::holds_something(finished))
        });
        let replacement = finished.map(|finished| [paths::unfinished(&finished), finished]);
        let output = &replacement.as_ref().map_or(output, |[own, _]| own).to_owned();
        let path = record(output);
        let cannot = |error: io::Error| format!("cannot write {}: {error}", output.display());
        // Windows does not let a file that was opened to append be cut.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(output);
        let file = file.map_err(cannot)?;
        replacement.iter().for_each(|[_, finished]| copy_permissions(finished, &file));
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(format!("another run is writing {}", output.display()));
        }
        let checksum = Xxh3::new();
        let progress =
            Progress { format: VERSION, job, parts: 0, bytes: 0, checksum: String::new() };
        let mut journal =
            Self { file, path, replacement, progress, checksum, saved: Instant::now() };
        if journal.path.exists() {
            let advice = format!("to start afresh, delete {}", journal.path.display());
            journal.resume().map_err(|reason| {
                format!("cannot resume {}: {reason}; {advice}", output.display())
            })?;
        }
        // Resuming has read the file up to just this place, and writing goes on from there.
        journal
            .file
            .set_len(journal.progress.bytes)
            .and_then(|()| journal.save(0))
            .map_err(cannot)?;
        Ok(journal)
    }

    fn resume(&mut self) -> Result<(), String> {
        let text = File::open(&self.path)
            .and_then(|file| io::read_to_string(file.take(4096)))
            .map_err(|error| error.to_string())?;
        let earlier: Progress =
            serde_json::from_str(&text).map_err(|_| "its record of progress is damaged")?;
        if earlier.format != VERSION {
            return Err(format!(
                "its progress is in format {}, but this release reads {VERSION}",
                earlier.format
            ));
        } else if earlier.job != self.progress.job {
            return Err(format!("it was begun with {}", earlier.job));
        }
        let (mut kept, mut buffer) = ((&self.file).take(earlier.bytes), vec![0; 1 << 16]);
        while let count @ 1.. = kept.read(&mut buffer).map_err(|error| error.to_string())? {
            self.checksum.update(&buffer[..count]);
        }
        if self.digest(earlier.parts) != earlier.checksum {
            return Err("it has changed since the last run".into());
        }
        self.progress = earlier;
        Ok(())
    }

    pub fn parts_done(&self) -> u64 {
        self.progress.parts
    }

    fn digest(&self, parts: u64) -> String {
        let mut checksum = self.checksum.clone();
        checksum.update(&parts.to_le_bytes());
        format!("{:016x}", checksum.digest())
    }

    /// The levels reach the disk before the record that counts them.
    fn save(&mut self, new_parts: u64) -> io::Result<()> {
        self.file.sync_data()?;
        let Progress { format, ref job, parts, bytes, .. } = self.progress;
        let record = Progress {
            format,
            job: job.clone(),
            parts: parts + new_parts,
            bytes,
            checksum: self.digest(parts + new_parts),
        };
        let line = serde_json::to_string(&record)? + "\n";
        Draft::save(&self.path, |file| file.write_all(line.as_bytes()).and_then(|()| file.sync()))?;
        self.saved = Instant::now();
        Ok(())
    }
}

impl Write for Journal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.checksum.update(&bytes[..count]);
        self.progress.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Sink for Journal {
    fn mark(&mut self, results: usize, is_last: bool) -> io::Result<()> {
        if is_last || self.saved.elapsed() > INTERVAL { self.save(results as u64) } else { Ok(()) }
    }

    fn end(&mut self, is_whole: bool) -> io::Result<Option<PathBuf>> {
        if !is_whole {
            return Ok(self.replacement.take().map(|[own, _]| own));
        }
        self.file.sync_data()?;
        fs::remove_file(&self.path)?;
        if let Some([_, finished]) = self.replacement.take() {
            Draft::adopt(self.file.try_clone()?, &finished)?;
        }
        Ok(None)
    }
}
