//! Analyses, rates and makes levels.
//!
//! ```
//! use fewest::Budget;
//! use fewest::levels::{Generator, Request};
//!
//! let mut generator = Generator::lanes(Request::new((6, 6), 10..=15), 1)?;
//! let level = generator.next_level(&Budget::default())?;
//! assert!((10..=15).contains(&level.length()));
//! # Ok::<(), fewest::levels::LevelError>(())
//! ```

mod analysis;
mod attempt;
mod bitboard;
mod census;
mod difficulty;
mod distance_map;
mod episode;
mod generator;
mod hold_out;
mod level;
mod profile;
mod rearrange;
mod scramble;
mod scrambler;
pub(crate) mod state_space;

pub use analysis::Analysis;
pub use attempt::Request;
pub use census::Census;
pub use distance_map::DistanceMap;
pub use episode::Episode;
pub use generator::Generator;
pub use level::{Level, LevelError};
pub use profile::Profile;
pub use scrambler::Scrambler;
