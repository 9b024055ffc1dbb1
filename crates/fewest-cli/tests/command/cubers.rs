//! Lists of solutions, practice scrambles and links.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{fewest, spawn, words};

#[test]
fn a_list_is_printed_long_before_it_ends() {
    let mut child = spawn(&words("solve --puzzle cube:3 --up-to 40 R"));
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let listed = Vec::from_iter(lines.skip_while(|line| !line.starts_with("Solutions")).take(2));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(listed, ["Solutions of 1 move:", "R'"]);
}

#[test]
fn a_list_says_whether_there_are_more() {
    let list = |flags: &str| {
        let run = fewest(&words(&format!("solve --puzzle cube:3 {flags}")), "R L U2");
        (run.status, run.out.trim_end().lines().last().unwrap().to_owned())
    };
    assert_eq!(list("--all"), (0, "That is all: 2 solutions.".into()));
    assert_eq!(list("--one-order"), (0, "That is all: 1 solution.".into()));
    assert_eq!(
        list("--max-solutions 1"),
        (0, "Stopped after 1 solution: there may be more.".into())
    );
    assert_eq!(list("--up-to 2"), (1, "No solution is that short.".into()));

    let run = fewest(&words("solve --json --puzzle cube:3 --up-to 40 --time-limit 0.5 R"), "");
    let record = &run.records()[0];
    assert_eq!((run.status, &record["complete"]), (3, &json!(false)));
}

#[test]
fn random_positions_are_new_on_each_run_and_a_note_gives_their_seed() {
    let order = "generate --puzzle pancake:7 --random --count 9";
    let [first, second] = [(); 2].map(|()| fewest(&words(order), ""));
    assert_ne!(first.out, second.out);
    let seed = words(&first.err)[1..3].join(" ");
    let again = fewest(&words(&format!("{order} {seed}")), "");
    assert_eq!((again.out, again.err.as_str()), (first.out, ""));
}

#[test]
fn practice_scrambles_meet_the_goal_that_they_keep() {
    let made =
        fewest(&words("generate --puzzle cube:3 --random --keep f2l --count 3 --seed 2"), "");
    let scrambles = made.out.lines().map(|line| line.split_once('#').unwrap().1);
    let scrambles = Vec::from_iter(scrambles).join("\n");
    let lengths = |goal: &str| {
        let run = fewest(&["solve", "--json", "--puzzle=cube:3", "--up-to=0", goal], &scrambles);
        Vec::from_iter(run.records().iter().map(|record| record["length"].as_u64()))
    };
    assert_eq!((lengths("--goal=f2l"), lengths("--goal=pll")), (vec![Some(0); 3], vec![None; 3]));
}

#[test]
fn what_is_printed_with_a_link_reads_back_as_a_solution() {
    let printed = fewest(&words("solve --puzzle cube:3 --link"), "R U2").out;
    assert!(printed.contains("\nhttps://alg.cubing.net/?puzzle=3x3x3&setup=R_U2&alg=U2_R-\n"));
    assert_eq!(fewest(&["verify", "--puzzle=cube:3", "--moves", &printed], "R U2").status, 0);
}

#[test]
fn a_word_that_names_no_goal_is_not_taken_for_moves() {
    for name in ["zz", "LSE", "F2B", "roux", "white cross"] {
        let run = fewest(&["solve", "--puzzle=cube:3", "--goal", name, "R"], "");
        assert!(run.status == 2 && run.err.contains("cross-any"), "{name}: {}", run.err);
    }
    assert_eq!(fewest(&words("solve --puzzle cube:3 --goal Rw R"), "").status, 0);
    let flags = ["solve", "--puzzle=cube:3", "--generators=<R,U>", "--goal=f2l\u{a0}UP  to U", "R"];
    assert_eq!(fewest(&flags, "").status, 0);
}
