//! Legal moves, equality and distance maps.

#![allow(clippy::mutable_key_type, reason = "a definition's tables are no part of its hash")]

use std::collections::HashSet;

use fewest::Metric::{Moves, Slides, Steps};
use fewest::slide::Finish;
use fewest::text::{Entry, Format, Options, write};
use fewest::{Budget, Metric, Puzzle};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::support::blocks::{Blocks, Unit};
use crate::support::lanes::Grid;
use crate::support::permute::Toy;
use crate::support::{random, rotation};
use crate::{grid, position, puzzle, shortest};

/// Where the legal moves lead, after checking that each is one unit, reads back and is no repeat.
fn successors(start: &Puzzle, metric: Metric) -> HashSet<Puzzle> {
    let moves = start.legal_moves(metric);
    let after = |played: &fewest::Move| {
        let (mut made, mut read) = (start.clone(), start.clone());
        made.play(played).unwrap();
        assert_eq!(read.play_text(&played.to_string()).unwrap().len(), 1);
        assert_eq!(made, read);
        made
    };
    let successors: HashSet<Puzzle> = moves.iter().map(after).collect();
    assert_eq!(successors.len(), moves.len());
    successors
}

fn labels(puzzle: &Puzzle) -> Vec<u8> {
    grid(puzzle).cells.into_iter().map(|cell| if cell == b'x' { b'.' } else { cell }).collect()
}

#[test]
fn legal_moves_agree_with_the_references() {
    for seed in 0..60 {
        let grid = Grid::small(seed);
        for (metric, by_steps) in [(Moves, false), (Slides, false), (Steps, true)] {
            let expected =
                grid.successors(by_steps).iter().map(|next| puzzle(&next.text())).collect();
            assert_eq!(successors(&puzzle(&grid.text()), metric), expected);
        }
        let blocks = Blocks::small(seed);
        for (metric, unit) in
            [(Moves, Unit::AnyPath), (Slides, Unit::StraightLine), (Steps, Unit::OneCell)]
        {
            let next = blocks
                .successors(&blocks.start, unit)
                .into_iter()
                .filter(|cells| *cells != blocks.start);
            assert_eq!(
                successors(&puzzle(&blocks.text()), metric)
                    .iter()
                    .map(labels)
                    .collect::<HashSet<_>>(),
                next.collect()
            );
        }
    }
}

#[test]
fn a_target_may_go_wholly_out_and_no_further() {
    let mut options = Options::default();
    options.finish = Some(Finish::Out);
    let mut board = Entry::parse("AA./.../...", options).unwrap().puzzle().clone();
    let spelled: Vec<String> = board.legal_moves(Moves).iter().map(ToString::to_string).collect();
    assert_eq!(spelled, ["A+1", "A+2", "A+3"]);
    assert_ne!(board, puzzle("AA./.../..."));
    board.play_text("A+3").unwrap();
    assert!(board.legal_moves(Moves).is_empty());
}

#[test]
fn a_target_on_a_gate_is_written_and_read_back() {
    let mut board = puzzle(r#"{"start": "A-./B..", "goal": "..A/..."}"#);
    board.play_text("A:R").unwrap();
    assert_eq!(puzzle(write(&board, None, Format::Json, None).unwrap().text()), board);
    assert!(r#"{"start": "AB./...", "goal": ".-A/..."}"#.parse::<Puzzle>().is_err());
}

#[test]
fn an_illegal_text_changes_nothing() {
    let (mut board, before) = (puzzle("..B./AAB./..../...."), puzzle("..B./AAB./..../...."));
    let error = board.play_text("B+1 A+1").unwrap_err();
    assert_eq!((error.to_string(), board), ("A would hit B at row 2, column 3".into(), before));
}

#[test]
fn a_move_that_looks_like_a_number_is_a_move() {
    let mut board = puzzle(r#"{"start": ["1E 1E . .", ". . . ."], "target": "1E"}"#);
    board.play_text("1E+2").unwrap();
    assert!(board.is_solved());
}

#[test]
fn boards_differ_by_walls_goals_and_labels() {
    let texts = [
        r#"{"start": "AA./BB./..."}"#,
        r#"{"start": "AA./BB./..#"}"#,
        r#"{"start": "AA./CC./..."}"#,
        r#"{"start": "AA./BB./...", "target": "B"}"#,
        r#"{"start": "AA./BB./...", "exit": "left"}"#,
        r#"{"rules": "blocks", "start": "AA./BB./...", "goal": ".AA/.../..."}"#,
        r#"{"rules": "blocks", "start": "AA./BB./...", "goal": ".AA/.BB/..."}"#,
    ];
    for (first, second) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
        assert_eq!(puzzle(first) == puzzle(second), first == second, "{first} and {second}");
    }
}

fn check_a_walk(start: &Puzzle, metric: Metric, seed: u64) {
    let map = start.distance_map(metric, &Budget::default()).unwrap();
    let (mut here, mut random) = (start.clone(), random(seed));
    for _ in 0..8 {
        let distance = map.distance(&here).unwrap().map(|distance| distance as usize);
        assert_eq!(distance, shortest(&here, metric), "seed {seed}");
        for _ in 0..3 {
            here.legal_moves(metric)
                .choose(&mut random)
                .inspect(|played| here.play(played).unwrap());
        }
    }
}

#[test]
fn a_map_gives_what_a_search_would() {
    for (seed, metric) in (0..45).zip([Moves, Slides, Steps].into_iter().cycle()) {
        check_a_walk(&puzzle(&Grid::small(seed).text()), metric, seed);
        check_a_walk(&puzzle(&Blocks::small(seed).text()), metric, seed);
    }
    check_a_walk(&puzzle(&rotation::text(&rotation::shuffled(1, [8, 8, 8]))), Steps, 1);
    check_a_walk(&puzzle(&rotation::text(&rotation::shuffled(1, [20, 3, 1]))), Steps, 1);
}

#[test]
fn a_map_of_a_permutation_puzzle_agrees_with_the_reference_or_refuses() {
    let mut refused = 0;
    for (seed, metric) in (0..120).zip([Moves, Steps].into_iter().cycle()) {
        let (mut toy, mut random) = (Toy::random(seed), random(seed));
        let definition = toy.definition().parse().unwrap();
        let map = position(&definition, &toy.position())
            .unwrap()
            .distance_map(metric, &Budget::default())
            .unwrap();
        let (_, distances) = toy.distances(metric == Steps);
        let mut known: Vec<_> = distances.iter().collect();
        known.sort();
        for &(pieces, &distance) in known.sample(&mut random, 10) {
            toy.start.clone_from(pieces);
            assert_eq!(
                map.distance(&position(&definition, &toy.position()).unwrap()),
                Ok(Some(distance as u32))
            );
        }
        for _ in 0..4 {
            toy.start.shuffle(&mut random);
            let other = position(&definition, &toy.position()).unwrap();
            match map.distance(&other) {
                Ok(distance) => assert_eq!(
                    distance.map(|distance| distance as usize),
                    shortest(&other, metric),
                    "seed {seed}"
                ),
                Err(_) => {
                    assert!(!distances.contains_key(&toy.start));
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 50);
}

#[test]
fn a_map_refuses_what_it_did_not_reach() {
    let map = puzzle("AA.BB/...../.....").distance_map(Moves, &Budget::default()).unwrap();
    assert_eq!(map.distance(&puzzle(".AABB/...../.....")), Ok(None));
    for other in
        ["BB.AA/...../.....", "AA.../...../.....", "AA.BB/...../....x", "AA.../BB.../....."]
    {
        assert!(map.distance(&puzzle(other)).is_err(), "{other}");
    }
}

#[test]
fn solutions_read_back_whatever_the_labels() {
    let labels = [
        "1", "2", "12", "1E", "D", "R", "U2", "up", "by", "car", "x", "é", "+", ",", ":", "[", "'",
    ];
    for seed in 0..300 {
        let (blocks, mut labels) = (Blocks::small(seed), labels);
        labels.shuffle(&mut random(seed));
        let picture = |cells: &[u8]| {
            let mark = |(&cell, &ground): (&u8, &u8)| match cell {
                b'.' => char::from(ground).to_string(),
                letter => labels[usize::from(letter - b'A')].to_owned(),
            };
            let marks: Vec<String> = cells.iter().zip(&blocks.ground).map(mark).collect();
            Vec::from_iter(marks.chunks(blocks.width).map(|row| row.join(" ")))
        };
        let text = format!(
            r#"{{"rules": "blocks", "start": {:?}, "goal": {:?}}}"#,
            picture(&blocks.start),
            picture(&blocks.goal)
        );
        let (start, mut random) = (puzzle(&text), random(seed));
        let (mut end, mut written) = (start.clone(), Vec::new());
        for _ in 0..6 {
            let Some(played) = end.legal_moves(Moves).choose(&mut random).cloned() else { break };
            end.play(&played).unwrap();
            written.push(played.to_string());
        }
        let mut replayed = start;
        let read = replayed
            .play_text(&written.join(" "))
            .map(|moves| Vec::from_iter(moves.iter().map(ToString::to_string)));
        assert_eq!((read, replayed), (Ok(written), end), "{text}");
    }
}
