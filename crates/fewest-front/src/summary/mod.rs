//! What a whole batch comes to, as a record and as text. Neither depends on the order of adding.

mod answers;
mod levels;

pub use answers::{Answers, Marks};
pub use levels::Levels;
