//! A file that is written beside its name, and takes that name only when it is worth having.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

pub enum Draft {
    /// Nothing is on the disk yet, so a process that is killed leaves nothing behind.
    Planned(PathBuf),
    Begun(NamedTempFile, PathBuf),
    Published(File),
    Discarded,
}

/// The file that a path leads to, unless it is a device, a pipe or a broken link, which cannot be
/// written by replacing it.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() && !path.starts_with("/dev") => path.canonicalize().ok(),
        Err(_) if !path.is_symlink() => Some(path.to_owned()),
        _ => None,
    }
}

pub fn holds_something(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.to_owned();
    path.as_mut_os_string().push(ending);
    path
}

/// Where results go that are not whole, so that they replace none that are.
pub fn unfinished(path: &Path) -> PathBuf {
    with_ending(path, ".unfinished")
}

/// Gives `path` the contents of `new`, and opens it for more.
pub fn replace(path: &Path, new: &Path) -> io::Result<File> {
    let file = File::options().append(true).open(new)?;
    if let Ok(earlier) = fs::metadata(path) {
        let _ = file.set_permissions(earlier.permissions());
    }
    file.sync_data()?;
    if fs::rename(new, path).is_ok() {
        return Ok(file);
    }
    // A file that is a mount of its own cannot be renamed over.
    let mut file = File::create(path)?;
    io::copy(&mut File::open(new)?, &mut file)?;
    fs::remove_file(new).map(|()| file)
}

fn begin(path: &Path) -> io::Result<NamedTempFile> {
    let earlier = path.exists().then(|| File::options().write(true).open(path)).transpose()?;
    let (mut builder, create) = (Builder::new(), |name: &Path| File::create_new(name));
    builder.prefix("fewest-").suffix(".unfinished");
    let file = match (builder.make_in(path.parent().unwrap_or(path), create), &earlier) {
        // A file may be writable in a folder that is not.
        (Err(_), Some(_)) => builder.make(create)?,
        (beside, _) => beside?,
    };
    earlier
        .map(|earlier| file.as_file().set_permissions(earlier.metadata()?.permissions()))
        .transpose()?;
    Ok(file)
}

impl Draft {
    /// Fails now if it could not be written later.
    pub fn create(path: &Path) -> io::Result<Self> {
        match replaceable(path) {
            Some(path) => begin(&path).map(|_| Self::Planned(path)),
            None => File::create(path).map(Self::Published),
        }
    }

    /// The file with something in it that publishing would replace.
    pub fn earlier(&self) -> Option<&Path> {
        let (Self::Planned(path) | Self::Begun(_, path)) = self else { return None };
        holds_something(path).then_some(path)
    }

    fn file(&mut self) -> io::Result<&mut File> {
        if let Self::Planned(path) = self {
            *self = Self::Begun(begin(path)?, path.clone());
        }
        match self {
            Self::Begun(file, _) => Ok(file.as_file_mut()),
            Self::Published(file) => Ok(file),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// Gives it its name, or else this other one. It can still be written to.
    pub fn publish(&mut self, other: Option<&Path>) -> io::Result<()> {
        self.file()?;
        if let Self::Begun(file, path) = self {
            *self = Self::Published(replace(other.unwrap_or(path), file.path())?);
        }
        Ok(())
    }

    pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Self::create(path)?;
        draft.write_all(bytes)?;
        draft.publish(None)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
