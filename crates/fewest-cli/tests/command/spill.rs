//! A search on disk that is killed, or runs out of room.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use crate::{fewest, spawn};

/// It takes 31 moves, and every state of its puzzle.
const SEARCH: [&str; 6] = ["solve", "867254301", "--algorithm", "bfs", "--memory", "400K"];

fn words(folder: &Path) -> Vec<&str> {
    [&SEARCH[..], &["--json", "--stats", "--spill", folder.to_str().unwrap()]].concat()
}

fn has_layer(folder: &Path, depth: u32) -> bool {
    let mut own = fs::read_dir(folder).unwrap();
    own.any(|own| own.unwrap().path().join(format!("layer-{depth}")).exists())
}

/// The moves, and the states that were expanded.
fn finish(folder: &Path) -> (String, u64) {
    let run = fewest(&words(folder), "");
    let record = &run.records()[0];
    assert_eq!((run.status, record["length"].as_u64()), (0, Some(31)), "{}", run.err);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    (record["moves"].to_string(), record["stats"]["expanded"].as_u64().unwrap())
}

#[test]
fn the_same_command_resumes_after_a_kill_at_any_point() {
    let folder = tempfile::tempdir().unwrap();
    let (moves, whole) = finish(folder.path());
    for round in 0..4 {
        for depth in (1 + round..25).step_by(4) {
            let mut child = spawn(&words(folder.path()));
            while !has_layer(folder.path(), depth) && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_micros(100));
            }
            thread::sleep(Duration::from_micros(u64::from(depth * 7919 % 1000)));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let is_begun = has_layer(folder.path(), 20);
        let (resumed, expanded) = finish(folder.path());
        assert!(resumed == moves && (expanded < whole || !is_begun), "{expanded} of {whole}");
    }
}

#[test]
fn a_full_disk_is_a_limit_and_the_same_command_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (moves, whole) = finish(folder.path());
    let script = "ulimit -f 16; exec \"$0\" \"$@\"";
    let mut cramped = Command::new("sh");
    cramped.args(["-c", script, env!("CARGO_BIN_EXE_fewest")]).args(words(folder.path()));
    let output = cramped.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.code() == Some(3) && said.contains("to spill to failed"), "{said}");
    let (resumed, expanded) = finish(folder.path());
    assert!(resumed == moves && expanded < whole, "{expanded} of {whole}");
}

#[test]
fn a_search_that_runs_out_of_memory_names_the_flag() {
    let run = fewest(&SEARCH, "");
    assert!(run.status == 3 && run.err.contains("--spill"), "{}", run.err);
}
