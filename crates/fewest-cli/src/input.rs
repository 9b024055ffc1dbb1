//! Where puzzles come from: files, standard input, or the command line itself.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use fewest::text::{Entry, Options, ReadError};

use crate::output::Output;

pub enum Fault {
    Text(ReadError),
    Other(String),
}

/// Something that was read, and the name of the input that it came from.
pub struct Item<T> {
    pub origin: Arc<str>,
    pub value: Result<T, Fault>,
}

/// An open input. Results are flushed whenever it might keep the program waiting.
pub struct Source<'a> {
    bytes: Box<dyn Read + Send>,
    output: &'a Output,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.output.while_waiting(|| self.bytes.read(buffer))
    }
}

/// Everything that `reader` finds in each input in turn. No inputs means standard input.
pub fn items<'a, T, I: Iterator<Item = Result<T, ReadError>> + Send>(
    inputs: &'a [OsString],
    options: Options,
    output: &'a Output,
    reader: fn(Source<'a>, Options) -> I,
) -> impl Iterator<Item = Item<T>> + Send
where
    T: Send,
{
    let inputs =
        inputs.iter().map(OsString::as_os_str).chain(inputs.is_empty().then_some("-".as_ref()));
    inputs.flat_map(move |input| {
        let mut options = options.clone();
        let (origin, opened) = open(input, &mut options);
        let (found, fault) = match opened {
            Ok(bytes) => (Some(reader(Source { bytes, output }, options)), None),
            Err(message) => (None, Some(Err(Fault::Other(message)))),
        };
        let values = found.into_iter().flatten().map(|value| value.map_err(Fault::Text));
        values.chain(fault).map(move |value| Item { origin: Arc::clone(&origin), value })
    })
}

fn open(input: &OsStr, options: &mut Options) -> (Arc<str>, Result<Box<dyn Read + Send>, String>) {
    let (path, text) = (Path::new(input), input.to_string_lossy());
    if input == "-" {
        ("<stdin>".into(), Ok(Box::new(io::stdin())))
    } else if !path.is_file() && is_board(&text, path, options) {
        ("<argument>".into(), Ok(Box::new(Cursor::new(text.into_owned()))))
    } else {
        options.file_name = path.file_name().map(|name| name.to_string_lossy().into());
        let file =
            if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
        let file = file.map_err(|error| format!("cannot read {text}: {error}"));
        (text.into(), file.map(|file| Box::new(file) as _))
    }
}

/// Whether an argument that names no file was meant as a board, rightly typed or not.
fn is_board(text: &str, path: &Path, options: &Options) -> bool {
    let has_words = text.contains(|letter: char| letter.is_lowercase() && !"xo".contains(letter));
    let is_mistyped =
        !path.exists() && (!has_words || text.contains(['\n', '{']) || text.contains("..."));
    is_mistyped || Entry::parse(text, options.clone()).is_ok()
}
