//! What the path of an output leads to, and which files lie beside it.

use std::fs;
use std::io::ErrorKind;
use std::iter::successors;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// What the name of a file ends with while it is not whole.
pub(super) const UNFINISHED: &str = ".unfinished";

/// Linux follows no more symbolic links in a row than this.
const MOST_LINKS: usize = 40;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The plain file, existing or not, that a path leads to through any links.
///
/// It is `None` for what cannot be written by replacing it: a device, a pipe, or a descriptor that
/// the caller has opened, as `/dev/stdout` is even when it is redirected to a plain file.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let is_new = |error: std::io::Error| error.kind() == ErrorKind::NotFound && !names_a_folder;
    let is_plain = fs::metadata(path).map_or_else(is_new, |file| file.is_file());
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = Vec::from_iter(successors(Some(path.to_owned()), follow).take(MOST_LINKS));
    let is_descriptor = |path: &PathBuf| {
        let descriptors = fs::canonicalize("/dev/fd").ok();
        descriptors.is_some() && descriptors == folder_of(path).canonicalize().ok()
    };
    (is_plain && !chain.iter().any(is_descriptor)).then(|| chain.pop())?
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
    with_ending(path, UNFINISHED)
}

/// The plain file that an argument names, where `-` is standard input.
fn handle(input: &Path) -> Option<Handle> {
    // Opening a pipe would wait for its writer.
    let handle = match input.as_os_str() == "-" {
        true => Handle::stdin(),
        false => input.is_file().then(|| Handle::from_path(input))?,
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// Refuses an output that could destroy an input, under any of its names.
pub fn spare_inputs(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), String> {
    let file = handle(output);
    if file.is_some() && inputs.iter().any(|input| handle(input.as_ref()) == file) {
        return Err(format!("{} is both an input and the output", output.display()));
    }
    Ok(())
}

/// Whether an input is a pipe or a terminal, whose writer may wait for results.
pub fn may_wait(input: &Path) -> bool {
    (input.as_os_str() == "-" || input.exists()) && handle(input).is_none()
}
