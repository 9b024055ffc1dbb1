//! How every front writes a file, so that earlier results give way only to whole ones.
//!
//! A draft has no name until it is worth having, so a process that is killed leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::paths::{UNFINISHED, folder_of, holds_something, replaceable, unfinished, with_ending};

/// How the run that wrote a draft has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Whole,
    CutShort,
    /// No input could be read, so the draft has only errors.
    NothingRead,
}

enum Stage {
    /// It is meant for `path`. Meanwhile it has no name, or one such as `PATH.unfinished`.
    Pending { path: PathBuf, aside: Option<PathBuf> },
    /// Nothing is left to do: it has its name, or it is a device or a pipe.
    Settled,
}

pub struct Draft {
    file: File,
    stage: Stage,
}

impl Draft {
    /// Fails now if the file could not be written later.
    pub fn create(path: &Path) -> io::Result<Self> {
        let Some(path) = replaceable(path) else {
            return Ok(Self {
                file: File::options().append(true).open(path)?,
                stage: Stage::Settled,
            });
        };
        let earlier = path.exists().then(|| File::options().write(true).open(&path)).transpose()?;
        let file = match (tempfile::tempfile_in(folder_of(&path)), earlier) {
            // A file may be writable in a folder that is not.
            (Err(error), Some(_)) if is_forbidden(&error) => tempfile::tempfile()?,
            (beside, _) => beside?,
        };
        Ok(Self { file, stage: Stage::Pending { path, aside: None } })
    }

    /// Writes a whole file.
    pub fn save(path: &Path, write: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let mut draft = Self::create(path)?;
        write(&mut draft)?;
        draft.finish(Ending::Whole).map(drop)
    }

    /// Lets another program follow the file as it grows. While its path has earlier results, it is
    /// [set aside](Self::set_aside).
    pub fn reveal(&mut self) -> io::Result<()> {
        match &self.stage {
            Stage::Pending { path, .. } if !holds_something(path) => self.settle(),
            // In a folder that cannot be written, the results can only wait until they are whole.
            _ => self
                .name_aside()
                .map(drop)
                .or_else(|error| if is_forbidden(&error) { Ok(()) } else { Err(error) }),
        }
    }

    /// Gives the file its name, unless that would replace earlier results with less than whole
    /// ones. If it is kept under another name instead, returns that.
    pub fn finish(&mut self, ending: Ending) -> io::Result<Option<PathBuf>> {
        let has_earlier =
            matches!(&self.stage, Stage::Pending { path, .. } if holds_something(path));
        match ending {
            Ending::CutShort if has_earlier => self.set_aside(),
            Ending::NothingRead if has_earlier => Ok(None),
            _ => self.settle().map(|()| None),
        }
    }

    /// Keeps what has been written, if anything, and returns its name. That is `PATH.unfinished`, or
    /// if another run has left one, `PATH.unfinished-2` and so on.
    pub fn set_aside(&mut self) -> io::Result<Option<PathBuf>> {
        let is_empty = matches!(self.stage, Stage::Settled) || self.file.stream_position()? == 0;
        if is_empty { Ok(None) } else { self.name_aside() }
    }

    fn name_aside(&mut self) -> io::Result<Option<PathBuf>> {
        let Stage::Pending { path, aside } = &self.stage else { return Ok(None) };
        if aside.is_some() {
            return Ok(aside.clone());
        }
        let (path, mut name) = (path.clone(), unfinished(path));
        // Making the name at once keeps another run from choosing it too.
        for number in 2.. {
            match File::create_new(&name) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    name = with_ending(&unfinished(&path), &format!("-{number}"));
                }
                made => {
                    made?;
                    break;
                }
            }
        }
        self.take_name(&name, &path).inspect_err(|_| _ = fs::remove_file(&name))?;
        self.stage = Stage::Pending { path, aside: Some(name.clone()) };
        Ok(Some(name))
    }

    /// Waits until what has been written is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    fn settle(&mut self) -> io::Result<()> {
        let Stage::Pending { path, aside } = &self.stage else { return Ok(()) };
        let (path, aside) = (&path.clone(), aside.clone().filter(|aside| aside.exists()));
        let named = match &aside {
            Some(aside) => self.sync_before_replacing(path).and_then(|()| fs::rename(aside, path)),
            None => self.take_name(path, path),
        };
        match named {
            // The folder cannot be written, or the file is a mount of its own.
            Err(error) if is_forbidden(&error) && path.exists() => {
                self.continue_in(File::create(path)?)?;
                aside.map(fs::remove_file).transpose()?;
            }
            named => named?,
        }
        self.stage = Stage::Settled;
        Ok(())
    }

    /// Replaces `name` in one step. The file gets the permissions of `earlier`, if that exists.
    fn take_name(&mut self, name: &Path, earlier: &Path) -> io::Result<()> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("fewest-").suffix(UNFINISHED);
        copy_permissions(earlier, &self.file);
        self.sync_before_replacing(name)?;
        let passing = match builder.make_in(folder_of(name), |passing| link(&self.file, passing)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                let copy = builder.make_in(folder_of(name), |passing| File::create_new(passing))?;
                let (copy, passing) = copy.into_parts();
                copy_permissions(earlier, &copy);
                self.continue_in(copy)?;
                self.sync_before_replacing(name).map(|()| passing)?
            }
        };
        // On Windows, `persist` could not replace a file that another program is reading.
        fs::rename(&passing, name)
    }

    /// Otherwise a power cut could leave neither the earlier contents nor the new ones.
    fn sync_before_replacing(&self, name: &Path) -> io::Result<()> {
        if holds_something(name) { self.file.sync_data() } else { Ok(()) }
    }

    /// Copies what has been written into another file, which takes this one's place.
    fn continue_in(&mut self, mut other: File) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, &mut other)?;
        self.file = other;
        Ok(())
    }

    /// Puts a file that was written as `PATH.unfinished` in the place of `path`.
    pub fn adopt(file: File, path: &Path) -> io::Result<()> {
        let stage = Stage::Pending { path: path.to_owned(), aside: Some(unfinished(path)) };
        Self { file, stage }.settle()
    }
}

/// Gives a file the permissions, the group and the owner of an earlier one, as far as this user
/// and the file system allow.
pub fn copy_permissions(earlier: &Path, file: &File) {
    let Ok(earlier) = fs::metadata(earlier) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, None, Some(earlier.gid()));
        _ = fchown(file, Some(earlier.uid()), None);
    }
    _ = file.set_permissions(earlier.permissions());
}

/// Whether the system does not allow the operation there, as opposed to a full or failing disk.
fn is_forbidden(error: &io::Error) -> bool {
    use io::ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), CrossesDevices | PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Names an open file without copying it, as `open(2)` describes for `O_TMPFILE`.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name and the text of each file in a folder.
    fn listing(folder: &Path) -> Vec<String> {
        let describe = |entry: fs::DirEntry| {
            format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut files = Vec::from_iter(fs::read_dir(folder).unwrap().flatten().map(describe));
        files.sort();
        files
    }

    #[test]
    fn only_whole_results_replace_earlier_ones() {
        for (earlier, ending, files) in [
            ("old", Ending::Whole, &["out=new"][..]),
            ("old", Ending::CutShort, &["out.unfinished=new", "out=old"]),
            ("old", Ending::NothingRead, &["out=old"]),
            ("", Ending::CutShort, &["out=new"]),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("out");
            fs::write(&path, earlier).unwrap();
            let mut draft = Draft::create(&path).unwrap();
            draft.write_all(b"new").unwrap();
            assert_eq!(listing(folder.path()), [format!("out={earlier}")]);
            assert_eq!(draft.finish(ending).unwrap().is_some(), files.len() == 2);
            assert_eq!(listing(folder.path()), files);
        }
    }

    #[test]
    fn two_runs_with_one_output_each_keep_their_own_results() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let [mut whole, mut interrupted] = ["whole", "part"].map(|text| {
            let mut draft = Draft::create(&path).unwrap();
            draft.reveal().and_then(|()| draft.write_all(text.as_bytes())).unwrap();
            draft
        });
        whole.finish(Ending::Whole).unwrap();
        interrupted.finish(Ending::CutShort).unwrap();
        assert_eq!(listing(folder.path()), ["out.unfinished-2=part", "out=whole"]);
    }

    /// This is the way on every system but Linux.
    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let removed = tempfile::NamedTempFile::new().unwrap().into_file();
        let mut draft = Draft { file: removed, stage: Stage::Pending { path, aside: None } };
        draft.write_all(b"one ").unwrap();
        draft.reveal().unwrap();
        draft.write_all(b"two").unwrap();
        assert_eq!(listing(folder.path()), ["out.unfinished=one two", "out=old"]);
        draft.finish(Ending::Whole).unwrap();
        assert_eq!(listing(folder.path()), ["out=one two"]);
    }
}
