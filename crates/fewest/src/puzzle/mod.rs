//! What all families' rules have in common. Nothing here searches or reads text.

mod dispatch;
pub(crate) mod geometry;
mod illegal;
mod limits;
mod memo;
mod metric;

pub use illegal::IllegalMove;
pub(crate) use limits::MAX_SIDE;
pub(crate) use memo::Memo;
pub use metric::Metric;
