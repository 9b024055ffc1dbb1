//! KPuzzle definitions and patterns, in JSON. Everything counts from 0.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Content, MAX_BYTES, Notation, Written, add_move, derived_move, spend};
use crate::permute::{Draft, MAX_MOVES, Mark, Shuffle, Twist};
use crate::text::ReadError;
use crate::text::error::quote;
use crate::text::formats::json::MAX_OBJECT_BYTES;
use crate::text::lines::Line;
use crate::text::source::Source;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    name: Option<String>,
    orbits: Vec<Orbit>,
    default_pattern: IndexMap<String, Pieces>,
    moves: IndexMap<String, IndexMap<String, Transformation>>,
    derived_moves: Option<IndexMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: usize,
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Pieces {
    pieces: Vec<u16>,
    orientation: Option<Vec<u8>>,
    orientation_mod: Option<Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Transformation {
    permutation: Vec<usize>,
    orientation_delta: Option<Vec<usize>>,
}

/// The set of this name, if each list has an entry for each of its cells.
fn find_set(draft: &Draft, name: &str, lengths: &[Option<usize>]) -> Result<usize, String> {
    let set = draft.sets().iter().position(|set| set.name == name);
    let set = set.ok_or_else(|| format!("the puzzle has no set {}", quote(name)))?;
    let cells = draft.sets()[set].cells.len();
    match lengths.iter().flatten().find(|&&length| length != cells) {
        Some(length) => {
            Err(format!("the set {name} has {cells} cells, but a list here has {length}"))
        }
        None => Ok(set),
    }
}

impl Pieces {
    fn marks(&self, draft: &Draft, name: &str) -> Result<(usize, Vec<Mark>), String> {
        let [twists, moduli] = [&self.orientation, &self.orientation_mod].map(Option::as_deref);
        let set = find_set(
            draft,
            name,
            &[Some(self.pieces.len()), twists.map(<[_]>::len), moduli.map(<[_]>::len)],
        )?;
        let mark = |(cell, &piece): (usize, &u16)| {
            let twist = match [twists, moduli].map(|list| list.map_or(0, |list| list[cell])) {
                _ if twists.or(moduli).is_none() => Twist::Unsaid,
                [twist, 0] => Twist::Known(twist),
                [twist, modulus] => Twist::Modulo(twist, modulus),
            };
            Mark { label: (usize::from(piece) + draft.first_label).to_string(), twist }
        };
        Ok((set, self.pieces.iter().enumerate().map(mark).collect()))
    }
}

fn shuffle(draft: &Draft, orbits: &IndexMap<String, Transformation>) -> Result<Shuffle, String> {
    let mut shuffle = draft.identity();
    for (name, Transformation { permutation, orientation_delta }) in orbits {
        let twists = orientation_delta.clone().unwrap_or_else(|| vec![0; permutation.len()]);
        let set = find_set(draft, name, &[Some(permutation.len()), Some(twists.len())])?;
        draft.arrange(&mut shuffle, set, permutation, &twists)?;
    }
    Ok(shuffle)
}

pub(super) fn read_definition(source: &Source) -> Result<Draft, ReadError> {
    let document: Document = source.json(MAX_BYTES)?;
    let mut draft = Draft::new(0);
    draft.name = document.name;
    for Orbit { orbit_name, num_pieces, num_orientations } in &document.orbits {
        draft
            .add_set(orbit_name, *num_pieces, *num_orientations)
            .map_err(|message| source.fault("orbits", message))?;
    }
    for (name, pieces) in &document.default_pattern {
        let solved =
            pieces.marks(&draft, name).and_then(|(set, marks)| draft.set_solved(set, &marks));
        solved.map_err(|message| source.fault("defaultPattern", message))?;
    }
    for (name, orbits) in &document.moves {
        let added = shuffle(&draft, orbits).and_then(|shuffle| add_move(&mut draft, name, shuffle));
        added.map_err(|message| {
            source.fault(name, format!("in the move {}: {message}", quote(name)))
        })?;
    }
    let derived = document.derived_moves.unwrap_or_default();
    let names = document.moves.keys().chain(derived.keys()).map(String::as_str);
    let notation = Notation::new(names.filter(|name| !name.is_empty()).take(MAX_MOVES + 1));
    let fault = |name: &str, message: &str| {
        source.fault(name, format!("in the move {}: {message}", quote(name)))
    };
    let (mut waiting, mut spent) = (Vec::new(), 0);
    for (name, moves) in derived.iter().take(MAX_MOVES + 1) {
        let turns = notation.turns(moves).map_err(|(_, message)| fault(name, &message))?;
        spend(&mut spent, &turns).map_err(|message| fault(name, &message))?;
        waiting.push((name, turns));
    }
    // A derived move may use one that comes after it.
    while !waiting.is_empty() {
        let known: HashSet<&str> = draft.names().collect();
        let ready = waiting
            .iter()
            .position(|(_, turns)| turns.iter().all(|(name, _)| known.contains(name)));
        let (name, turns) = waiting.remove(ready.unwrap_or(0));
        let named = derived_move(&draft, name, &turns);
        named.and_then(|named| draft.add_move(named)).map_err(|message| fault(name, &message))?;
    }
    Ok(draft)
}

pub(super) fn read_position(block: &[Line], draft: &Draft) -> Option<Result<Written, ReadError>> {
    let (first, source) = (block.first()?.clone(), Source(block));
    Some(source.json(MAX_OBJECT_BYTES).and_then(|pattern: IndexMap<String, Pieces>| {
        let mut sets = vec![None; draft.sets().len()];
        for (name, pieces) in &pattern {
            let (set, marks) =
                pieces.marks(draft, name).map_err(|message| source.fault(name, message))?;
            sets[set] = Some((block[source.key(name).0].clone(), marks));
        }
        Ok(Written { first, name: None, content: Content::Sets(sets) })
    }))
}
