//! Every option, declared once. The command takes each part as flags, with these comments for help,
//! and the packages send a whole [`Request`] as JSON.

mod budget;
#[cfg(feature = "flags")]
pub mod flags;
mod grading;
mod listing;
mod named;
mod order;
mod reading;
mod searching;
#[cfg(feature = "flags")]
pub mod values;

pub use budget::BudgetOptions;
pub use grading::Grading;
pub use listing::{Listing, OnSolution};
pub use named::{Named, choose};
pub use order::Order;
pub use reading::{Reading, Texts};
pub use searching::{Cost, Counting, Found, Improving, Searching};

use serde::Deserialize;

use crate::Error;

/// The packages have refused unknown names already.
#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    pub reading: Reading,
    #[serde(flatten)]
    pub texts: Texts,
    #[serde(flatten)]
    pub counting: Counting,
    #[serde(flatten)]
    pub searching: Searching,
    #[serde(flatten)]
    pub listing: Listing,
    #[serde(flatten)]
    pub grading: Grading,
    #[serde(flatten)]
    pub budget: BudgetOptions,
}

impl Request {
    pub fn from_json(json: &str) -> Result<Self, Error> {
        Ok(serde_json::from_str(json)?)
    }
}
