//! The `[goals]` of a definition in TOML.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::algorithm::{MoveNames, effect};
use super::goal::moves_left;
use crate::families::permutation::model::{Draft, Group, MAX_GOALS, NamedGoal, Piece, Set};
use crate::text::tokens::words;

/// The keys of one goal. Each text lists cells or moves.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with such keys as `solved`")]
pub(super) struct Keys {
    like: Option<String>,
    solved: String,
    oriented: Vec<String>,
    placed: Vec<String>,
    turned: Vec<String>,
    up_to: String,
}

/// Gives the number of a cell by its name.
pub(super) type Cells<'a> = &'a dyn Fn(&str) -> Result<usize, String>;

pub(super) fn read(
    draft: &Draft,
    cells: Cells,
    goals: &BTreeMap<String, Keys>,
    name: &str,
) -> Result<NamedGoal, String> {
    let (keys, mut groups) = (&goals[name], Vec::new());
    if let Some(other) = &keys.like {
        let is_plain = |other: &&Keys| {
            other.like.is_none() && other.turned.is_empty() && other.up_to.is_empty()
        };
        let fault =
            || format!("`like` must name a goal that only lists cells, and {other} is none");
        groups = own_groups(draft, cells, goals.get(other).filter(is_plain).ok_or_else(fault)?)?;
    }
    groups.extend(own_groups(draft, cells, keys)?);
    if groups.is_empty() {
        groups = draft.identity().0.into_iter().map(|cell| vec![cell]).collect();
    }
    let mut listed = Vec::from_iter(groups.iter().flatten().map(|cell| cell.kind));
    listed.sort_unstable();
    if listed.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err("this goal lists a cell twice".into());
    } else if keys.turned.len() > MAX_GOALS {
        return Err(format!("a goal has from 1 to {MAX_GOALS} patterns"));
    }
    let turned = |moves: &String| {
        let turns = MoveNames::new(draft.names()).turns(moves).map_err(|(_, message)| message)?;
        let back = effect(draft, &turns)?.inverse();
        let carried = |cell: &Piece| {
            let to = back.0[usize::from(cell.kind)];
            Piece { kind: to.kind, ..cell.turned_back(to.twist) }
        };
        Ok(groups.iter().map(|group| group.iter().map(carried).collect()).collect())
    };
    let alternatives = match keys.turned.is_empty() {
        true => vec![groups],
        false => keys.turned.iter().map(turned).collect::<Result<_, String>>()?,
    };
    Ok(NamedGoal { name: name.into(), alternatives, up_to: moves_left(draft, &keys.up_to)? })
}

fn own_groups(draft: &Draft, cells: Cells, keys: &Keys) -> Result<Vec<Group>, String> {
    let identity = draft.identity();
    let list = |text: &str| -> Result<Group, String> {
        text.lines().flat_map(words).map(|name| Ok(identity.0[cells(name)?])).collect()
    };
    let group = |text: &String| {
        let group = list(text)?;
        let has_all = |set: &&Set| group.iter().all(|cell| set.cells.contains(&cell.kind.into()));
        draft.sets().iter().find(has_all).ok_or("the cells of a group must be of one set")?;
        Ok::<_, String>(group)
    };
    let mut groups = Vec::from_iter(list(&keys.solved)?.into_iter().map(|cell| vec![cell]));
    for text in &keys.oriented {
        groups.push(group(text)?);
    }
    for text in &keys.placed {
        groups.push(group(text)?.into_iter().map(|cell| cell.blurred(1)).collect());
    }
    Ok(groups)
}
