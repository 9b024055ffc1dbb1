//! The values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewest::text::Encoding;

use super::named::{Named, choose};

pub fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VALUES.iter().map(|value| value.label()))
        .try_map(|text| choose(&text).map_err(|error| error.message))
}

/// Both ends are included. `A..` has no upper end.
pub fn range(text: &str) -> Result<(u32, u32), &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let high = high.trim_start_matches('=').trim();
    let ends = low.trim().parse().ok().zip(if high.is_empty() {
        Some(u32::MAX)
    } else {
        high.parse().ok()
    });
    ends.filter(|(low, high)| low <= high).ok_or("expected a number, or A..B with A no more than B")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=32).contains(side));
    side(rows).zip(side(columns)).ok_or("expected N or ROWSxCOLS, from 1 to 32")
}

/// The side of a square, as N or NxN.
pub fn side(text: &str) -> Result<usize, &'static str> {
    let square = size(text).ok().filter(|(rows, columns)| rows == columns);
    square.map(|(side, _)| side).ok_or("expected the side of a square board")
}

pub fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or("expected a label such as latin1, gbk or utf-16le")
}

pub fn length_or_any(text: &str) -> Result<u32, &'static str> {
    let any = text.eq_ignore_ascii_case("any").then_some(u32::MAX);
    any.or(text.parse().ok()).ok_or("expected a length, or any")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

pub fn memory(text: &str) -> Result<usize, &'static str> {
    Some(bytes(text)?).filter(|&bytes| bytes > 0).ok_or("expected a size such as 512M or 2G")
}

/// Units are powers of 1024, however they are spelled.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&known| known == unit.trim_end_matches('B').trim_end_matches('I'));
    let amount = amount.trim().parse::<f64>().ok().filter(|&amount| amount >= 0.0);
    let bytes =
        amount.zip(power).map(|(amount, power)| (amount * 1024_f64.powi(power as i32)) as usize);
    bytes.ok_or("expected a size such as 512M or 2G")
}
