//! A line that one command writes is the same puzzle to every other, with no flags.

use std::fs;

use serde_json::{Value, json};

use crate::{fewest, words};

const EASY: &str = "..B./AAB./..../....";
const ROTATION: &str = "1,1,1,1,1,1,1,1,2,2,2,2,2,2,2,2,3,3,3,3,3,3,3,3";

/// A level of each kind, with its length and its metric.
fn levels(more: &str) -> Vec<(String, u64, &'static str)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wheels.toml");
    fs::write(&path, "cells = 5\n[moves]\nA = '(1 2 3)'\nB = '(3 4 5)'\n").unwrap();
    let orders = [
        ("--size 5x6 --walls 1 --exit top", 5, "moves"),
        ("--size 5 --walls 1", 5, "moves"),
        ("--like AAB/CDB/E../..# --goal .../.../.../AA. --metric steps", 7, "steps"),
        ("--rules tiles --size 2x3 --goal snail --metric pushes", 6, "pushes"),
        (&format!("--like {ROTATION}"), 4, "steps"),
        (&format!("--like {ROTATION} --metric moves"), 3, "moves"),
        ("--puzzle loopover:3x3", 3, "moves"),
        ("--puzzle pancake:8", 5, "moves"),
        ("--puzzle pancake:5 --goal ?,?,1,2,3", 3, "moves"),
        ("--puzzle cube:2 --generators U,R", 12, "moves"),
        ("--puzzle cube:2 --metric steps", 7, "steps"),
        (&format!("--puzzle {}", path.display()), 3, "moves"),
    ];
    let made = orders.map(|(order, length, metric)| {
        let run = fewest(&words(&format!("generate --length {length} {order} {more}")), "");
        assert_eq!(run.status, 0, "{order}: {}", run.err);
        (run.out, length, metric)
    });
    made.into()
}

fn lines(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

fn column(records: &[Value], key: &str) -> Value {
    records.iter().map(|record| record[key].clone()).collect()
}

#[test]
fn a_mixed_pack_becomes_prompts_and_a_graded_batch_with_no_flags() {
    let levels = levels("--json");
    let pack: String = levels.iter().map(|(line, ..)| &line[..]).collect();
    let lengths: Value = levels.iter().map(|&(_, length, _)| length).collect();
    let metrics: Value = levels.iter().map(|&(.., metric)| metric).collect();
    let prompts = fewest(&["describe", "--json"], &pack).records();
    assert_eq!(column(&prompts, "length"), lengths);
    let converted = fewest(&["convert", "--to", "json"], &pack).out;
    let bare = lines(prompts.iter().map(|prompt| json!({"puzzle": prompt["puzzle"]})));
    for text in [&pack, &converted, &lines(prompts.clone()), &bare] {
        let run = fewest(&["solve", "--json"], text);
        assert_eq!(
            (column(&run.records(), "length"), &run.err[..]),
            (lengths.clone(), ""),
            "{text}"
        );
        assert_eq!(column(&run.records(), "metric"), metrics);
    }
    let solved = fewest(&["solve", "--json"], &pack).records();
    let made = pack.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for mut batch in [prompts, made] {
        for (line, solution) in batch.iter_mut().zip(&solved) {
            line["answer"] = solution["moves"].clone();
        }
        let pretty = serde_json::to_string_pretty(&batch).unwrap();
        for text in [json!(batch).to_string(), pretty, lines(batch)] {
            let verdicts = fewest(&["verify", "--json"], &text).records();
            assert_eq!(column(&verdicts, "optimum"), lengths, "{text}");
            assert!(verdicts.iter().all(|verdict| verdict["verdict"] == "optimal"));
        }
    }
}

#[test]
fn a_plain_line_is_its_puzzle_or_an_error() {
    for (line, length, metric) in levels("") {
        let run = fewest(&["solve", "--json"], &line);
        let record = &run.records()[0];
        let is_same = (&record["length"], &record["metric"]) == (&json!(length), &json!(metric));
        assert!(is_same || run.status == 2 && !line.starts_with('{'), "{line}: {record}");
    }
    let made = fewest(&words("generate --puzzle cube:2 --generators U,R --length 12"), "");
    assert_eq!(
        fewest(&words("solve --json --puzzle cube:2"), &made.out).records()[0]["length"],
        12
    );
    let in_steps = json!({"puzzle": EASY, "metric": "steps"}).to_string();
    assert!(fewest(&words("convert --to grid"), &in_steps).err.contains("the metric steps"));
    assert_eq!(fewest(&words("convert --to grid --metric moves"), &in_steps).status, 0);
}

#[test]
fn a_flag_overrides_a_record_and_voids_its_stated_length() {
    let level =
        r#"{"definition": "pancake:4", "generators": "P2,P4", "board": "2 1 4 3", "length": 4}"#;
    for (flags, length) in [
        ("", 4),
        ("--puzzle pancake:4", 4),
        ("--generators P2,P3,P4", 3),
        ("--puzzle pancake:4 --generators P2,P3,P4", 3),
        ("--goal 1,2,4,3", 1),
    ] {
        let run = fewest(&words(&format!("solve --json {flags}")), level);
        assert_eq!((&run.records()[0]["length"], &run.err[..]), (&json!(length), ""), "{flags}");
    }
    let wrong =
        fewest(&["solve"], &json!({"puzzle": EASY, "metric": "steps", "length": 5}).to_string());
    assert!(wrong.err.contains("states 5 steps, but the shortest solution has 4"), "{}", wrong.err);
}

#[test]
fn a_level_that_was_stored_without_its_definition_still_opens() {
    let level = r#"{"length": 1, "board": "2 1 3"}"#;
    let lost = fewest(&["solve"], level);
    assert!(lost.status == 2 && lost.err.contains("--puzzle"), "{}", lost.err);
    assert_eq!(fewest(&words("solve --json --puzzle pancake:3"), level).records()[0]["length"], 1);
}

#[test]
fn a_pack_that_went_through_pandas_opens() {
    let level = r#"{"length":2.0,"board":"..B.\/AAB.\/....\/....","states":5.0,"exit":"right","goal":null,"definition":null}"#;
    assert_eq!(fewest(&["solve", "--json"], level).records()[0]["length"], 2);
    assert_eq!(fewest(&["solve"], &level.replace("2.0", "2.5")).status, 2);
}

#[test]
fn a_line_of_a_batch_is_graded_and_summed_up_in_its_own_metric() {
    let line = |metric| json!({"puzzle": EASY, "metric": metric, "answer": "B+1 B+1 A+1 A+1"});
    let batch = lines([line("steps"), line("moves")]);
    let summary = &fewest(&words("verify --json --summary --by metric"), &batch).records()[0];
    let by_metric = &summary["by_extra"]["metric"];
    assert_eq!(
        (&by_metric["steps"]["score"], &by_metric["moves"]["score"]),
        (&json!(1.0), &json!(0.5))
    );
}

#[test]
fn records_within_records_have_a_limit() {
    let nested = (0..9).fold(json!(EASY), |inner, _| json!({"puzzle": inner}));
    assert!(fewest(&["solve"], &nested.to_string()).err.contains("limit of 4 records"));
}

#[test]
fn an_answer_that_is_not_proved_shortest_is_scored_against_the_best_known() {
    let scramble = "R U F D L B R2 U' F2 D' L2 B' U R' F' L D2 B2 R U2 F L' B D";
    let undo = |turn: &str| match turn.strip_suffix('\'') {
        Some(face) => face.to_owned(),
        None if turn.ends_with('2') => turn.to_owned(),
        None => format!("{turn}'"),
    };
    let answer = Vec::from_iter(scramble.rsplit(' ').map(undo));
    let line = json!({"definition": "cube:3", "puzzle": scramble, "answer": answer});
    let stating = |length: u32| {
        let mut line = line.clone();
        line["length"] = length.into();
        line
    };
    // No search gets anywhere in so little memory. No solution has 0 moves, and 30 is no optimum.
    let batch = lines([line.clone(), stating(18), stating(0), stating(30)]);
    let flags = "verify --json --no-cache --memory 1K --time-limit 0";
    let verdicts = fewest(&words(flags), &batch).records();
    assert_eq!(column(&verdicts, "best_known"), json!([24, 18, 24, 24]));
    assert_eq!(column(&verdicts, "score"), json!([1.0, 0.75, 1.0, 1.0]));
    assert!(verdicts.iter().all(|verdict| verdict["verdict"] == "unproved"));
    assert!(verdicts[0]["notes"][0].as_str().unwrap().contains("best length known"));
    let summary = &fewest(&words(&format!("{flags} --summary")), &batch).records()[0];
    assert_eq!(
        json!([summary["scored"], summary["provisional"], summary["score"]]),
        json!([4, 4, 0.9375])
    );
}

#[test]
fn good_enough_never_spoils_a_puzzle_that_is_proved_in_a_moment() {
    let cubes = "R F\nF R' B2\nL D' F2 R\nB U2 R' F L\nR U' F2 D B' L\nF' L2 D R B' U R\n";
    let run = fewest(&words("solve --json --puzzle cube:3 --good-enough 20"), cubes);
    assert_eq!(column(&run.records(), "length"), json!([2, 3, 4, 5, 6, 7]));
    let boards = "BAAC/BAAC/DFFE/DGHE/I..J\n\n867254301\n";
    let easy = fewest(&words("solve --json --good-enough any"), boards);
    assert_eq!(column(&easy.records(), "length"), json!([81, 31]));
    assert!(run.records().iter().chain(&easy.records()).all(|record| record["status"] == "solved"));
}
