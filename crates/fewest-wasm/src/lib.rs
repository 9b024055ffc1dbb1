//! The library for JavaScript. JSON goes both ways, and `web/package` gives it types.

#![allow(missing_docs, reason = "the TypeScript package documents these")]

mod spending;
mod view;

use fewest::draw::{Lettering, Picture};
use fewest_front::{Error, Order, Portable, Reading, Saved, notes_with_options, record};
use serde::Serialize;
use serde_json::from_str;
use wasm_bindgen::prelude::*;

use spending::{Spending, Watcher};

/// A failure is thrown as JSON too.
type Reply = Result<String, String>;

fn reply(work: impl FnOnce() -> Result<String, Error>) -> Reply {
    work().map_err(|error| record::json(&error.with_options_for_flags()))
}

fn load(saved: &str) -> Result<Portable, Error> {
    from_str::<Saved>(saved)?.load()
}

#[wasm_bindgen]
pub fn parse(text: &str, options: &str) -> Reply {
    reply(|| Ok(record::json(&view::puzzle(&from_str::<Reading>(options)?.parser()?.one(text)?)?)))
}

#[wasm_bindgen]
pub fn parse_all(text: &str, options: &str) -> Reply {
    reply(|| {
        let puzzles = from_str::<Reading>(options)?.parser()?.all(text);
        Ok(record::json(
            &puzzles.map(|puzzle| view::puzzle(&puzzle?)).collect::<Result<Vec<_>, _>>()?,
        ))
    })
}

#[wasm_bindgen]
pub fn legal_moves(saved: &str, metric: Option<String>) -> Reply {
    reply(|| {
        let held = load(saved)?;
        let moves = held.puzzle().legal_moves(held.metric(metric.as_deref())?);
        Ok(record::json(&moves.iter().map(view::played).collect::<Vec<_>>()))
    })
}

#[wasm_bindgen]
pub fn apply(saved: &str, moves: &str) -> Reply {
    reply(|| Ok(record::json(&view::puzzle(&load(saved)?.after(moves)?)?)))
}

#[wasm_bindgen]
pub fn solve(saved: &str, spending: &str, watcher: &Watcher) -> Reply {
    reply(|| {
        let (held, spending) = (load(saved)?, from_str::<Spending>(spending)?);
        let (puzzle, metric) = (held.puzzle(), held.metric(spending.metric.as_deref())?);
        let outcome = puzzle.solve(metric, &spending.budget(watcher));
        let notes = notes_with_options(&held.notes().on_outcome(metric, &outcome));
        Ok(record::json(&record::noted(
            record::solution(puzzle, held.name(), metric, &outcome, None),
            &notes,
        )))
    })
}

#[wasm_bindgen]
pub fn verify(saved: &str, answer: &str, spending: &str, watcher: &Watcher) -> Reply {
    reply(|| {
        let (held, spending) = (load(saved)?, from_str::<Spending>(spending)?);
        let metric = held.metric(spending.metric.as_deref())?;
        let verdict = held.puzzle().verify(answer, metric, &spending.budget(watcher));
        let notes = notes_with_options(&held.notes().on_verdict(&verdict));
        Ok(record::json(&record::noted(record::verdict(held.name(), metric, &verdict), &notes)))
    })
}

#[wasm_bindgen]
pub fn generate(
    order: &str,
    like: Option<String>,
    count: u32,
    spending: &str,
    watcher: &Watcher,
) -> Reply {
    #[derive(Serialize)]
    struct Level {
        puzzle: view::Puzzle,
        length: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        states: Option<u64>,
    }
    reply(|| {
        let (model, spending) =
            (like.as_deref().map(load).transpose()?, from_str::<Spending>(spending)?);
        let mut generator = from_str::<Order>(order)?.generator(model.as_ref())?;
        let next = |_| {
            let level = generator.next_level(&spending.budget(watcher))?;
            let puzzle = view::puzzle(&Portable::like(model.as_ref(), level.puzzle()))?;
            Ok(Level { puzzle, length: level.length(), states: level.states() })
        };
        Ok(record::json(&(0..count).map(next).collect::<Result<Vec<_>, Error>>()?))
    })
}

#[wasm_bindgen]
pub fn svg(saved: &str) -> Reply {
    reply(|| Ok(Picture::new(load(saved)?.puzzle()).svg(&Lettering::plain())))
}
