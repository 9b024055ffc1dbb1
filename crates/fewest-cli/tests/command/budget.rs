//! What the whole process takes, as the system counts it.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::spawn;

const ENDLESS: &str = include_str!("endless.txt");
const KLOTSKI: &str = "BAAC/BAAC/DFFE/DGHE/I..J";
const CROWD: &str =
    "start = 'AABCDE/AAFGHI/JJKKLM/NOPQR./STUV..'\ngoal = '....../....../....../....AA/....AA'";

/// What the manual allows beyond `--memory`, in KiB.
const OVERHEAD: u64 = 48 << 10;

fn status_field(child: &Child, name: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// 128 blocks on 32x32 cells, with lengths in turn from `shortest` to `longest`.
fn largest_board(shortest: usize, longest: usize) -> String {
    let mut cells = Vec::new();
    for (piece, length) in (0..128).zip((shortest..=longest).cycle()) {
        let room = 32 - cells.len() % 32;
        cells.extend(vec![".".to_owned(); if length > room { room } else { 0 }]);
        cells.extend(vec![format!("p{piece}"); length].into_iter().chain([".".into()]));
    }
    cells.resize(1024, ".".into());
    let goal = [vec![".".to_owned(); 1024 - shortest], vec!["p0".into(); shortest]].concat();
    let rows = |cells: &[String]| Vec::from_iter(cells.chunks(32).map(|row| row.join(" ")));
    serde_json::json!({"rules": "blocks", "start": rows(&cells), "goal": rows(&goal)}).to_string()
}

fn jobs(folder: &tempfile::TempDir) -> Vec<Vec<String>> {
    let file = |name: &str, text: String| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let pack = file("pack.txt", format!("{ENDLESS}\n").repeat(5));
    let crowd = file("crowd.toml", CROWD.into());
    let scrambles =
        file("cubes.txt", "R U F D L B R2 U' F2 D' L2 B' R' U2 F' D2 L' B2\n".repeat(4));
    let rows = (0..12).map(|row| match row {
        5 => "1 1 0 0 0 0 0 0 0 0 2 2\n".into(),
        _ => format!("{0} {0} 0 0 0 0 0 0 0 0 0 0\n", row + 3),
    });
    let candy = file("candy.txt", format!("12\n{}", rows.collect::<String>()));
    let tiles =
        file("tiles.txt", (1..25).rev().map(|tile| format!("{tile} ")).collect::<String>() + "0");
    let [bars, units] = [(2, 8), (1, 1)].map(|(shortest, longest)| {
        file(&format!("blocks-{longest}.json"), largest_board(shortest, longest))
    });
    let ring = file(
        "ring.txt",
        String::from_iter((0..1000).map(|at| format!("{} ", at * 377 % 1000 + 1))),
    );
    let answer = file("answer.txt", "8 8 ".repeat(500_000) + "8");
    let picture = file("picture.png", String::new());
    let jobs: &[&[&str]] = &[
        &["solve", &bars, &bars, &bars, &bars],
        &["solve", &units, &units, "--algorithm", "idastar"],
        &["analyze", &bars],
        &["solve", &ring, "--puzzle", "topspin:1000,4", "--no-cache"],
        &["shorten", "123/456/7.8", "--moves", &answer],
        &["verify", "123/456/7.8", "--moves", &answer, "--extract"],
        &["solve", &tiles, &tiles, "--no-cache"],
        &["solve", &tiles, "--metric", "pushes", "--no-cache"],
        &["solve", &pack],
        &["solve", &crowd, &crowd, &crowd],
        &["solve", &scrambles, "--puzzle", "cube:3", "--no-cache"],
        &["compare", KLOTSKI],
        &["verify", &pack, "--moves", ""],
        &["judge", "candy", &candy],
        &["analyze", &pack],
        &["analyze", "--puzzle", "rotation"],
        &["generate", "--size", "8", "--length", "30..", "--count", "99"],
        &["enumerate", "--size", "7"],
        &["render", KLOTSKI, "--solution", "--scale", "10", "-o", &picture],
        &["render", &pack, "-o", &picture, "--scale", "1"],
    ];
    jobs.iter().map(|words| words.iter().map(|&word| word.into()).collect()).collect()
}

#[test]
fn every_command_keeps_to_its_memory_and_its_threads() {
    let folder = tempfile::tempdir().unwrap();
    for job in jobs(&folder) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fewest"));
        command.args(&job).args(["--memory", "8M", "--threads", "5", "--time-limit", "0.3"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut peak, mut threads) = (0, 0);
        while child.try_wait().unwrap().is_none() {
            peak = peak.max(status_field(&child, "VmHWM:").unwrap_or(0));
            threads = threads.max(status_field(&child, "Threads:").unwrap_or(0));
            std::thread::sleep(Duration::from_millis(1));
        }
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let names_a_flag = said.contains("(see --memory)") || said.contains("(see --time-limit)");
        match output.status.code() {
            Some(0 | 1) => {}
            status => assert!(status == Some(3) && names_a_flag, "{job:?}: {status:?} {said}"),
        }
        // The first thread only waits for the others.
        assert!(peak <= (8 << 10) + OVERHEAD && threads <= 5 + 1, "{job:?}: {peak} KiB, {threads}");
    }
}

#[test]
fn few_addresses_are_a_limit_and_never_an_abort() {
    let folder = tempfile::tempdir().unwrap();
    for job in jobs(&folder) {
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -v 100000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_fewest")]);
        let output = limited.args(&job).args(["--threads", "16", "--time-limit", "0.1"]).output();
        let output = output.unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{job:?}: {output:?}");
    }
}

/// Waits until the process has taken over the signal and then worked a little.
fn signal(signal: Signal, mut child: Child) -> Option<i32> {
    while status_field(&child, "Threads:").is_none_or(|threads| threads < 2) {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(300));
    kill_process(Pid::from_child(&child), signal).unwrap();
    let _input = child.stdin.take();
    child.wait().unwrap().code()
}

#[test]
fn a_signal_keeps_what_is_done_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [output, aside, input] =
        ["out", "out.unfinished", "in"].map(|name| folder.path().join(name).display().to_string());
    let words = ["generate", "--length", "1..3", "--count", "999999", "--sort", "length"];
    let flags = ["--threads", "2", "-o", &output];
    assert_eq!(signal(Signal::TERM, spawn(&[&words[..], &flags].concat())), Some(3));
    let levels = fs::read_to_string(&output).unwrap();
    assert!(!levels.is_empty() && levels.lines().map(|line| &line[..2]).is_sorted());

    fs::write(&input, ENDLESS).unwrap();
    assert_eq!(signal(Signal::HUP, spawn(&[&["solve", &input], &flags[..]].concat())), Some(3));
    assert!(fs::read_to_string(aside).unwrap().contains("Stopped early"));
    assert_eq!(signal(Signal::TERM, spawn(&[&["solve"], &flags[..]].concat())), Some(143));
    assert_eq!(
        (fs::read_to_string(output).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (levels, 3)
    );
}

#[test]
fn searches_that_take_turns_with_the_memory_give_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.json").display().to_string();
    fs::write(&path, (largest_board(2, 8) + "\n").repeat(4)).unwrap();
    let mut child = spawn(&[
        "solve",
        "--json",
        &path,
        "--memory",
        "32M",
        "--threads",
        "4",
        "--time-limit",
        "0.5",
    ]);
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(status_field(&child, "VmHWM:").unwrap_or(0));
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(peak <= (32 << 10) + OVERHEAD, "{peak} KiB");
}

#[test]
fn results_that_cannot_all_be_written_are_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "..B./AAB./..../....\n".repeat(2000)).unwrap();
    fs::write(&output, "earlier").unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 16; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_fewest")]);
    assert_eq!(
        limited.args(["solve", &input, "-o", &output]).output().unwrap().status.code(),
        Some(2)
    );
    assert!(fs::read_to_string(format!("{output}.unfinished")).unwrap().contains("2 moves"));
    assert_eq!(fs::read_to_string(output).unwrap(), "earlier");
}

#[test]
fn an_answer_past_the_limit_of_moves_is_refused() {
    let answer = "(x y)4096 ".repeat(128) + "R'";
    let run =
        crate::fewest(&["verify", "--puzzle", "cube:2", "--scramble", "R", "--moves", &answer], "");
    assert_eq!(run.status, 2);
    assert!(run.err.contains("limit of 1,048,576 moves"), "{}", run.err);
}
