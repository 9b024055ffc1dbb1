//! The files that arguments name.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fewest::text::Encoding;

/// The most bytes of a goal or of a list of moves.
const MAX_TEXT: u64 = 16 << 20;

pub type Bytes = Box<dyn Read + Send>;

pub fn decoded(input: impl Read + Send + 'static, encoding: Option<Encoding>) -> Bytes {
    match encoding {
        Some(encoding) => Box::new(encoding.decode(input)),
        None => Box::new(input),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Bytes, String> {
    let file =
        if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
    file.map(|file| decoded(file, encoding)).map_err(|error| unreadable(path, &error))
}

/// The text of the file that an argument names, or else the argument itself.
pub fn text(argument: &OsStr, encoding: Option<Encoding>) -> Result<String, String> {
    let (path, own) = (Path::new(argument), argument.to_string_lossy());
    let is_word =
        |word: &OsStr| word.len() > 1 && word.as_encoded_bytes().iter().all(u8::is_ascii_lowercase);
    let is_file_name =
        path.extension().is_some_and(is_word) && !own.contains("..") && !own.contains([' ', '\n']);
    if !is_file_name && (!path.exists() || path.is_dir()) {
        return Ok(own.into());
    }
    let mut bytes = Vec::new();
    let input = encoding.unwrap_or_default().decode(open(path, None)?);
    match input.take(MAX_TEXT + 1).read_to_end(&mut bytes) {
        Ok(count) if count as u64 > MAX_TEXT => Err(format!("{own} is past the limit of 16 MiB")),
        Ok(_) => Ok(String::from_utf8(bytes)
            .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into())),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// No inputs means standard input.
pub fn or_standard_input(inputs: &[OsString]) -> Vec<OsString> {
    if inputs.is_empty() { vec!["-".into()] } else { inputs.to_vec() }
}
