//! A file that is written beside its name, and takes that name only when it is worth having.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub struct Draft {
    file: File,
    /// The name that it has, and the name that it is to take.
    names: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn create(path: &Path) -> io::Result<Self> {
        let earlier = fs::metadata(path).ok();
        let path = match &earlier {
            // Replacing a link, a device or a pipe would not write to it.
            Some(earlier) if earlier.is_file() && !path.starts_with("/dev") => {
                path.canonicalize()?
            }
            None if !path.is_symlink() => path.to_owned(),
            _ => return Ok(Self { file: File::create(path)?, names: None }),
        };
        if earlier.is_some() {
            File::options().write(true).open(&path)?;
        }
        let (folder, create) =
            (path.parent().unwrap_or(&path), |name: &Path| File::create_new(name));
        let mut builder = Builder::new();
        let beside = builder.prefix("fewest-").suffix(".unfinished").make_in(folder, create);
        // A file may be writable in a folder that is not.
        let made = beside
            .or_else(|error| if earlier.is_some() { builder.make(create) } else { Err(error) });
        let (file, name) = made?.into_parts();
        if let Some(earlier) = earlier {
            file.set_permissions(earlier.permissions())?;
        }
        Ok(Self { file, names: Some((name, path)) })
    }

    /// Whether taking its name would replace something.
    pub fn would_replace(&self) -> bool {
        self.names
            .as_ref()
            .is_some_and(|(_, path)| fs::metadata(path).is_ok_and(|file| file.len() > 0))
    }

    /// Gives it its name. It can still be written to.
    pub fn publish(&mut self) -> io::Result<()> {
        let Some((name, path)) = self.names.take() else { return Ok(()) };
        self.file.sync_data()?;
        // A file that is a mount of its own cannot be replaced.
        if let Err(refused) = name.persist(&path) {
            self.file = File::create(&path)?;
            io::copy(&mut File::open(&refused.path)?, &mut self.file)?;
        }
        Ok(())
    }

    pub fn discard(&mut self) {
        self.names = None;
    }

    pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Self::create(path)?;
        draft.write_all(bytes)?;
        draft.publish()
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
