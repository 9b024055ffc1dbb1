//! Refuses an option that a puzzle cannot use, so that no option is ever ignored.

use super::{Format, Options};
use crate::Puzzle;
use crate::families::in_family;
use crate::family::Input;

/// Why some option had no effect on a puzzle that was read with these, if one had none.
pub(crate) fn unused_option(options: &Options, puzzle: &Puzzle) -> Option<String> {
    options
        .given()
        .find_map(|setting| in_family!(puzzle, position => position.refuse(setting, options)))
}

/// Why a format had no use for an option, if it had none.
pub(crate) fn unused_by_format(options: &Options, format: Format) -> Option<String> {
    let has_no_sign = matches!(format, Format::Csv | Format::Jams | Format::Drexel);
    (has_no_sign && options.empty.is_some())
        .then(|| format!("setting `empty` does not apply to the {format} format"))
}
