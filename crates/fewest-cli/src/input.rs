//! Where puzzles come from: files, standard input, or the command line itself.

use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use fewest::text::{Encoding, Entry, Options, ReadError, Reader, Submissions};
use fewest_front::host::paths;
use fewest_front::request::flags::TextFlags;
use fewest_front::request::{Counting, Reading};

use crate::answer::Fault;
use crate::defining::{self, Defining, Item, Refusal};
use crate::file::{self, Bytes};
use crate::output::Output;

/// An open input. Results are flushed whenever it might keep the program waiting.
pub struct Source<'a> {
    bytes: Bytes,
    may_wait: bool,
    output: &'a Output,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut read = || self.bytes.read(buffer);
        if self.may_wait { self.output.while_waiting(read) } else { read() }
    }
}

/// The arguments that say which puzzles a command works on.
#[derive(clap::Args)]
pub struct Puzzles {
    /// Files, puzzles typed in place, or - for standard input [default: -]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    texts: TextFlags,
    #[command(flatten)]
    defining: Defining,
}

type Items<'a, T> = Box<dyn Iterator<Item = Item<T>> + Send + 'a>;

impl Puzzles {
    /// Opens the output, unless that would destroy an input.
    pub fn output(&self, path: Option<&Path>) -> Result<Output, String> {
        Output::open(path, &self.files())
    }

    /// Whatever may be the name of a file to read.
    pub fn files(&self) -> Vec<OsString> {
        let is_scrambled = self.defining.scramble.as_ref().is_some_and(|moves| moves != "-");
        let inputs =
            if is_scrambled { self.inputs.clone() } else { file::or_standard_input(&self.inputs) };
        inputs.into_iter().chain(self.defining.file()).chain(self.texts.goal.clone()).collect()
    }

    pub fn encoding(&self) -> Option<Encoding> {
        self.texts.encoding
    }

    fn options(&self, output: &Output) -> Result<Options, Refusal> {
        self.defining.options(self.reading.options(), &self.texts, output)
    }

    /// With no input, a permutation puzzle has the position that `default_scramble` makes, if any.
    pub fn entries<'a>(
        &'a self,
        output: &'a Output,
        counting: &'a Counting,
        default_scramble: Option<&str>,
    ) -> Items<'a, Entry> {
        let options = match self.options(output) {
            Ok(options) => options,
            Err(refusal) => return Box::new([refusal.into_item()].into_iter()),
        };
        let scramble = self
            .defining
            .scramble
            .as_deref()
            .or(default_scramble.filter(|_| self.inputs.is_empty()));
        let scramble = scramble.filter(|&moves| moves != "-");
        let first = scramble.and_then(|moves| defining::scrambled(&options, moves));
        let is_alone = first.is_some() && self.inputs.is_empty();
        let rest =
            (!is_alone).then(|| items(&self.inputs, options, self.encoding(), output, Reader::new));
        let all = first.into_iter().chain(rest.into_iter().flatten());
        Box::new(all.map(|item| counted(item, counting, |entry| entry)))
    }

    /// Puzzles that come with their answers.
    pub fn submissions<'a>(
        &'a self,
        output: &'a Output,
        counting: &'a Counting,
    ) -> Result<Items<'a, (Entry, String)>, String> {
        if self.defining.scramble.is_some() {
            return Err("--scramble needs --moves, the solution to judge".into());
        }
        Ok(match self.options(output) {
            Ok(options) => {
                let all = items(&self.inputs, options, self.encoding(), output, Submissions::new);
                Box::new(all.map(|item| counted(item, counting, |(entry, _)| entry)))
            }
            Err(refusal) => Box::new([refusal.into_item()].into_iter()),
        })
    }
}

/// Makes a fault of a puzzle that cannot be counted as was asked.
fn counted<T>(mut item: Item<T>, counting: &Counting, entry_of: fn(&T) -> &Entry) -> Item<T> {
    if let Ok(entry) = item.value.as_ref().map(entry_of)
        && let Some(reason) = counting.refusal(entry)
    {
        item.value = Err(Fault::Other(format!("{}: line {}: {reason}", item.origin, entry.line())));
    }
    item
}

/// Everything that `reader` finds in each input in turn. No inputs means standard input.
pub fn items<'a, T, I: Iterator<Item = Result<T, ReadError>> + Send>(
    inputs: &'a [OsString],
    options: Options,
    encoding: Option<Encoding>,
    output: &'a Output,
    reader: fn(Source<'a>, Options) -> I,
) -> impl Iterator<Item = Item<T>> + Send
where
    T: Send,
{
    file::or_standard_input(inputs).into_iter().flat_map(move |input| {
        let mut options = options.clone();
        let (origin, opened) = open(&input, &mut options, encoding);
        let may_wait = paths::may_wait(input.as_ref());
        let (found, fault) = match opened {
            Ok(bytes) => (Some(reader(Source { bytes, may_wait, output }, options)), None),
            Err(message) => {
                output.miss_an_input();
                (None, Some(Err(Fault::Other(message))))
            }
        };
        let values = found.into_iter().flatten().map(|value| value.map_err(Fault::Text));
        values.chain(fault).map(move |value| Item { origin: Arc::clone(&origin), value })
    })
}

fn open(
    input: &OsStr,
    options: &mut Options,
    encoding: Option<Encoding>,
) -> (Arc<str>, Result<Bytes, String>) {
    let (path, text) = (Path::new(input), input.to_string_lossy());
    if input == "-" {
        ("<stdin>".into(), Ok(file::decoded(io::stdin(), encoding)))
    } else if !path.is_file() && is_board(&text, path, options) {
        ("<argument>".into(), Ok(Box::new(Cursor::new(text.into_owned()))))
    } else {
        options.file_name = path.file_name().map(|name| name.to_string_lossy().into());
        (text.into(), file::open(path, encoding))
    }
}

/// Whether an argument that names no file was meant as a board, rightly typed or not.
fn is_board(text: &str, path: &Path, options: &Options) -> bool {
    let has_words = text.contains(|letter: char| letter.is_lowercase() && !"xo".contains(letter));
    // Facelets and moves may be small letters, but are longer than a name or have spaces.
    let is_position = options.definition.is_some()
        && !text.contains(['.', '/', '\\'])
        && (text.len() > 20 || text.contains(' '));
    let is_mistyped = !path.exists()
        && (!has_words || is_position || text.contains(['\n', '{']) || text.contains("..."));
    is_mistyped || Entry::parse(text, options.clone()).is_ok()
}
