//! Tells which format a definition is in, so that any error comes from the reader that was meant.

use super::{kpuzzle, toml, tws};
use crate::families::permutation::model::Draft;
use crate::text::lines::Line;
use crate::text::source::Source;
use crate::text::{Result, json};

const FORMATS: &str = "a definition is in this project's TOML, or a .tws, ksolve or KPuzzle file";

/// The keys of which a KPuzzle definition has at least one, however broken it is.
const KPUZZLE_KEYS: [&str; 3] = ["orbits", "defaultPattern", "moves"];

/// Whether a line assigns to a name as GAP does, or makes a group.
fn is_gap(line: &Line) -> bool {
    let text = line.code().trim_start().trim_start_matches("gap> ");
    let rest = text.trim_start_matches(|mark: char| mark.is_alphanumeric() || mark == '_');
    rest.trim_start().starts_with(":=") || text.starts_with("Group(")
}

/// Whether a line gives a key its value, or heads a table.
fn is_toml(line: &Line) -> bool {
    let text = line.code().trim();
    let is_key = |key: &str| {
        key.trim().starts_with(|mark: char| mark.is_alphabetic() || "\"'".contains(mark))
            && key.trim().chars().all(|mark| mark.is_alphanumeric() || "_-.\"'".contains(mark))
    };
    let table = text.strip_prefix('[').map(|rest| rest.trim_matches(['[', ']']));
    table.or(text.split_once('=').map(|(key, _)| key)).is_some_and(is_key)
}

/// Reads the definition on these lines, of which `first` is the first that says anything.
pub(super) fn read_definition(first: &Line, lines: &[Line]) -> Result<Draft> {
    let is_kpuzzle = |line: &Line| KPUZZLE_KEYS.iter().any(|key| line.text.contains(key));
    if json::begins(first) && lines.iter().any(is_kpuzzle) {
        kpuzzle::read_definition(&Source(lines))
    } else if tws::has_sets(lines) {
        tws::read_definition(lines)
    } else if let Some(line) = lines.iter().find(|line| is_gap(line)).filter(|_| !is_toml(first)) {
        Err(line.fault(format!("this looks like a GAP file, which is not supported; {FORMATS}")))
    } else if lines.iter().any(is_toml) {
        toml::read_definition(&Source(lines))
    } else if lines.iter().any(tws::is_statement) {
        tws::read_definition(lines)
    } else {
        Err(first.fault(format!("no format fits this text; {FORMATS}")))
    }
}
