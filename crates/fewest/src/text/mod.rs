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

mod aim;
mod block;
mod code;
mod description;
mod detect;
mod diagnosis;
mod encoding;
mod entry;
mod error;
mod exit;
mod formats;
mod heading;
mod kind;
mod letters;
mod likeness;
mod lines;
mod move_lists;
mod notation;
mod notes;
mod options;
mod pair;
mod permute;
mod picture;
mod playing;
mod reader;
mod recipe;
mod record;
mod rejoin;
mod reply;
mod sheet;
mod slide_moves;
mod source;
mod submissions;
mod table;
mod target;
mod tile_goal;
mod tile_moves;
mod tile_rows;
mod tokens;
mod unused;
mod writer;
mod written;

pub use encoding::Encoding;
pub use entry::Entry;
pub use error::ReadError;
use error::Result;
pub use options::{Format, Options};
pub use reader::Reader;
pub use submissions::Submissions;
pub use writer::{WriteError, Written, write};

pub(crate) use playing::{Letters, Listener, Playing, Stop};
pub(crate) use reply::{Answer, final_answer};
