//! What every family's picture in a terminal is made of.

use anstyle::{Ansi256Color, Style};

/// Light backgrounds on which black text reads well. Red is kept for the target.
const PALETTE: [u8; 12] = [117, 222, 151, 183, 216, 80, 229, 147, 114, 218, 187, 75];

/// A background and a foreground, from the terminal's 256 colours.
pub(crate) fn on(background: u8, foreground: u8) -> Style {
    Ansi256Color(foreground).on(Ansi256Color(background))
}

/// The style of the piece or the symbol with this number.
pub(crate) fn numbered(number: usize) -> Style {
    on(PALETTE[number % PALETTE.len()], 16)
}

/// A text in the middle of so many columns.
pub(crate) fn cell(text: &str, width: usize, style: Style, has_colour: bool) -> String {
    if has_colour { format!("{style}{text:^width$}{style:#}") } else { format!("{text:^width$}") }
}

/// Cells in columns of one width.
pub(crate) fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let line =
        |row: &Vec<String>| String::from_iter(row.iter().map(|cell| format!(" {cell:>width$}")));
    rows.iter().map(|row| format!(" {}", line(row))).collect()
}
