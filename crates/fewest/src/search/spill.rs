//! The folder that a search may spill to. Each search has one of its own within it, under a lock.

use std::cell::{Cell, RefCell};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const LOCK: &str = "lock";
const LAYER: &str = "layer-";
const RUN: &str = "run-";

pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// The first for this search that no other is using. A puzzle may be in a batch twice.
    fn claim(within: &Path, search: u128) -> io::Result<Self> {
        let mut copy = 0;
        loop {
            copy += 1;
            let path = within.join(format!("fewest-{search:032x}-{copy}"));
            fs::create_dir_all(&path)?;
            let _lock = File::create(path.join(LOCK))?;
            match _lock.try_lock() {
                Ok(()) => return Ok(Self { path, _lock }),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    pub fn layer(&self, depth: u32) -> PathBuf {
        self.path.join(format!("{LAYER}{depth}"))
    }

    pub fn run(&self, number: u64) -> PathBuf {
        self.path.join(format!("{RUN}{number}"))
    }

    /// Removes the files that are named by this word and a number.
    fn remove(&self, kind: &str) {
        for file in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = file.file_name();
            let number = name.to_str().and_then(|name| name.strip_prefix(kind));
            if number.is_some_and(|number| number.parse::<u64>().is_ok()) {
                _ = fs::remove_file(file.path());
            }
        }
    }
}

/// What the methods of one search have done with the folder.
pub(crate) struct Spill<'m> {
    within: Option<&'m Path>,
    folders: RefCell<Vec<Rc<Folder>>>,
    failure: Cell<Option<io::ErrorKind>>,
}

impl<'m> Spill<'m> {
    pub(super) fn new(within: Option<&'m Path>) -> Self {
        Self { within, folders: RefCell::default(), failure: Cell::new(None) }
    }

    pub(super) fn is_allowed(&self) -> bool {
        self.within.is_some()
    }

    pub(super) fn claim(&self, search: u128) -> io::Result<Option<Rc<Folder>>> {
        let Some(within) = self.within else { return Ok(None) };
        let folder = Rc::new(Folder::claim(within, search)?);
        folder.remove(RUN);
        self.folders.borrow_mut().push(Rc::clone(&folder));
        Ok(Some(folder))
    }

    pub(super) fn fail(&self, error: &io::Error) {
        self.failure.set(Some(error.kind()));
    }

    pub fn failure(&self) -> Option<io::ErrorKind> {
        self.failure.get()
    }

    /// For a search that has its answer. A folder stays only if someone else's file is in it.
    pub fn clear(&self) {
        for folder in self.folders.take() {
            folder.remove(LAYER);
            let path = folder.path.clone();
            _ = fs::remove_file(path.join(LOCK));
            drop(folder);
            _ = fs::remove_dir(path);
        }
    }
}
