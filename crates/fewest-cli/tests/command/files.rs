//! Notes, and the files that the command reads and writes.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::{fewest, spawn};

const EASY: &str = "..B./AAB./..../....";

fn file(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn every_result_has_its_notes_and_a_terminal_shows_each_once() {
    let input = "AABB/CC../....\n".repeat(3);
    for command in [&["solve"][..], &["analyze"], &["verify", "--moves", ""]] {
        let run = fewest(&[command, &["--json"]].concat(), &input);
        let counts: Vec<_> =
            run.records().iter().map(|record| record["notes"].as_array().unwrap().len()).collect();
        // Any summary follows a blank line.
        let notes = run.err.split("\n\n").next().unwrap().trim_end();
        assert_eq!((counts, notes.lines().count()), (vec![2; 3], 2), "{command:?}");
        assert!(notes.ends_with("a likelier one has --target C"), "{}", run.err);
    }
}

#[test]
fn goals_moves_and_boards_come_from_files_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let [board, goal, moves] =
        [("board", &b"\xE9\xE9~/"[..]), ("goal.txt", b".\xE9\xE9/"), ("moves.txt", b"\xE9:R\r\n")]
            .map(|(name, bytes)| file(&folder, name, bytes));
    let arguments =
        ["verify", "--json", &board, "--empty", "~", "--goal", &goal, "--moves", &moves];
    assert_eq!(
        fewest(&[&arguments[..], &["--encoding", "latin1"]].concat(), "").records()[0]["verdict"],
        json!("optimal")
    );
    assert!(fewest(&arguments, "").err.contains("--encoding"));
    assert!(fewest(&["verify", EASY, "--moves", "missing.txt"], "").err.contains("cannot read"));
}

#[test]
fn verify_takes_what_solve_printed() {
    for puzzle in [
        EASY,
        "BAAC/BAAC/DFFE/DGHE/I..J",
        ".AA/...",
        "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3",
    ] {
        for flags in [&[][..], &["--json"], &["--show"]] {
            let printed = fewest(&[&["solve", puzzle], flags].concat(), "").out;
            assert!(
                fewest(&["verify", puzzle, "--moves", &printed], "").out.starts_with("Optimal"),
                "{printed}"
            );
        }
    }
}

#[test]
fn the_output_destroys_neither_an_input_nor_earlier_results() {
    let folder = tempfile::tempdir().unwrap();
    let (input, link) = (file(&folder, "in.txt", EASY), folder.path().join("link.txt"));
    fs::hard_link(&input, &link).unwrap();
    let mut redirected = Command::new(env!("CARGO_BIN_EXE_fewest"));
    redirected.args(["solve", "-o", &input]).stdin(File::open(&input).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(fewest(&["solve", &input, "-o", link.to_str().unwrap()], "").status, 2);
    for command in [&["solve", "--json"][..], &["convert", "--to", "grid"], &["judge", "candy"]] {
        assert_eq!(fewest(&[command, &["missing.txt", "-o", &input]].concat(), "").status, 2);
    }
    assert_eq!(fewest(&["generate", "--length", "9", "--size", "1", "-o", &input], "").status, 2);
    assert_eq!(fs::read_to_string(&input).unwrap(), EASY);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn results_for_a_pipe_can_be_followed_in_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let output = file(&folder, "out.txt", "earlier");
    let mut child = spawn(&["solve", "--json", "-o", &output]);
    writeln!(child.stdin.as_mut().unwrap(), "{EASY}").unwrap();
    while !fs::read_to_string(&output).unwrap().contains("solved") {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success());
}
