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

pub(crate) mod block;
pub(crate) mod code;
pub(crate) mod description;
mod detect;
mod dispatch;
mod document;
pub(crate) mod encoding;
mod entry;
pub(crate) mod error;
pub(crate) mod fillers;
pub(crate) mod form;
pub(crate) mod heading;
pub(crate) mod json;
pub(crate) mod kind;
pub(crate) mod likeness;
pub(crate) mod lines;
mod move_lists;
pub(crate) mod notation;
pub(crate) mod notes;
mod options;
pub(crate) mod pair;
pub(crate) mod playing;
mod reader;
pub(crate) mod record;
mod reply;
pub(crate) mod source;
mod submissions;
pub(crate) mod tokens;
pub(crate) mod toml;
pub(crate) mod unused;
mod written;

pub use dispatch::write;
pub use encoding::Encoding;
pub use entry::Entry;
pub use error::ReadError;
pub use options::{Format, Options};
pub use reader::Reader;
pub use submissions::Submissions;
pub use written::{WriteError, Written};

pub(crate) use error::Result;
pub(crate) use options::Setting;
pub(crate) use playing::{Convention, Listener, Played, Stop};
pub(crate) use reply::{Answer, final_answer};
