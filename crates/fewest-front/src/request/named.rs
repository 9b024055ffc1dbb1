//! Options whose value is one of some names.

use fewest::slide::{Direction, Finish, Motion};
use fewest::text::Format;
use fewest::{Algorithm, Heuristic, Metric};
use serde::{Deserialize, Deserializer, de};

use crate::Error;

pub trait Named: Copy + Send + Sync + 'static {
    const OPTION: &str;
    const VALUES: &[Self];

    fn label(self) -> &'static str;
}

macro_rules! named {
    ($($option:literal: $Type:ident::$name:ident,)*) => {$(
        impl Named for $Type {
            const OPTION: &str = $option;
            const VALUES: &[Self] = Self::ALL;

            fn label(self) -> &'static str {
                self.$name()
            }
        }
    )*};
}

named! {
    "algorithm": Algorithm::name,
    "exit": Direction::side,
    "finish": Finish::name,
    "format": Format::name,
    "heuristic": Heuristic::name,
    "metric": Metric::name,
    "rules": Motion::name,
}

pub fn choose<T: Named>(given: &str) -> Result<T, Error> {
    let mut values = T::VALUES.iter().copied();
    values.find(|value| value.label().eq_ignore_ascii_case(given)).ok_or_else(|| {
        let names = Vec::from_iter(T::VALUES.iter().map(|value| value.label())).join(", ");
        Error::argument(format!("{} is one of {names}, but not {given:?}", T::OPTION))
    })
}

pub(super) fn by_name<'de, D: Deserializer<'de>, T: Named>(from: D) -> Result<Option<T>, D::Error> {
    let chosen = Option::<String>::deserialize(from)?.as_deref().map(choose).transpose();
    chosen.map_err(|error| de::Error::custom(error.message))
}
