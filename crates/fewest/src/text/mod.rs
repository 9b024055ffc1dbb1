//! Reads puzzles from the files that people have, and writes them.
//!
//! ```
//! use fewest::text::{Format, Options, Reader, write};
//!
//! let file = "Warm-up\n..B.\nAAB.\n....\n....\n";
//! for entry in Reader::new(file.as_bytes(), Options::default()) {
//!     let entry = entry?;
//!     assert_eq!(entry.name(), Some("Warm-up"));
//!     assert_eq!(write(entry.puzzle(), None, Format::Line, None)?.text(), "..B.AAB.........\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decode;
mod detect;
mod encodings;
mod entry;
mod error;
mod formats;
mod kind;
mod lines;
mod move_lists;
mod notation;
mod options;
mod permute;
mod picture;
mod reader;
mod source;
mod submissions;
mod table;
mod tokens;
mod writer;

pub use entry::Entry;
pub use error::ReadError;
pub use options::{Format, Options};
pub use reader::Reader;
pub use submissions::Submissions;
pub use writer::{WriteError, Written, write};

pub(crate) use notation::read_moves;
