//! Notes, and the files that the command reads and writes.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command};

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
    let run = fewest(&["solve", EASY, "missing.txt", "-o", &input], "");
    assert!(run.status == 2 && run.err.contains("in.txt.unfinished"), "{}", run.err);
    assert_eq!(fs::read_to_string(&input).unwrap(), EASY);
}

/// Starts to solve a puzzle from a pipe that stays open, and waits for its result in a file.
fn follow(output: &str, followed: &str) -> Child {
    let mut child = spawn(&["solve", "--json", "-o", output]);
    writeln!(child.stdin.as_mut().unwrap(), "{EASY}").unwrap();
    while !fs::read_to_string(followed).is_ok_and(|text| text.contains("solved")) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child
}

#[test]
fn results_for_a_pipe_can_be_followed_and_replace_earlier_ones_only_when_whole() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.txt").display().to_string();
    assert!(follow(&output, &output).wait().unwrap().success());

    let aside = format!("{output}.unfinished");
    fs::write(&output, "earlier").unwrap();
    let mut killed = follow(&output, &aside);
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_eq!(fs::read_to_string(&output).unwrap(), "earlier");

    // What the killed run left is not replaced either.
    assert!(follow(&output, &format!("{aside}-2")).wait().unwrap().success());
    assert!(fs::read_to_string(&output).unwrap().contains("solved"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_is_known_by_its_kind_and_not_by_its_path() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    let (kept, link) = (file(&folder, "kept.txt", "earlier\n"), folder.path().join("link"));
    fs::set_permissions(&kept, fs::Permissions::from_mode(0o600)).unwrap();
    fewest(&["solve", "missing.txt", "-o", &kept], "");
    let mut appending = Command::new(env!("CARGO_BIN_EXE_fewest"));
    appending.args(["solve", "--json", EASY, "-o", "/dev/stdout"]);
    assert!(
        appending
            .stdout(File::options().append(true).open(&kept).unwrap())
            .status()
            .unwrap()
            .success()
    );
    assert!(fs::read_to_string(&kept).unwrap().starts_with("earlier\n{"));

    symlink("kept.txt", &link).unwrap();
    assert_eq!(fewest(&["solve", "--json", EASY, "-o", link.to_str().unwrap()], "").status, 0);
    assert!(link.is_symlink() && fs::read_to_string(&kept).unwrap().starts_with('{'));
    assert_eq!(fs::metadata(&kept).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fewest(&["solve", EASY, "-o", "/dev/null"], "").status, 0);
}

#[test]
fn a_killed_run_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let input = file(&folder, "in.txt", format!("AABB/CC../....\n{}", include_str!("endless.txt")));
    let output = file(&folder, "out.txt", "earlier");
    let mut child = spawn(&["solve", &input, "--threads", "1", "-o", &output]);
    // The first puzzle's note comes with its result.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (fs::read_to_string(output).unwrap(), fs::read_dir(&folder).unwrap().count()),
        ("earlier".into(), 2)
    );
}
