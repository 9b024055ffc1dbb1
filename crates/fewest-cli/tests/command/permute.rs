use std::fs;

use serde_json::json;

use crate::fewest;

#[test]
fn a_definition_a_goal_and_positions_come_from_files() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzle, goal] =
        ["ring.tws", "goal.scr"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&puzzle, "Set P 4 1\nMove R\nP\n2 3 4 1\nEnd\nMoveAlias S R").unwrap();
    fs::write(&goal, "ScrambleAlg g\nR2\nEnd").unwrap();
    let input = "Scramble twins\nP\n1 1 2 3\nEnd\n2 1 3 4\n";
    let run = fewest(
        &["solve", "--json", "--puzzle", &puzzle, "--goal", &goal, "--scramble", "S", "-"],
        input,
    );
    let records = run.records();
    assert_eq!(
        (&records[0]["moves"], &records[1]["error"]["line"], &records[2]["status"]),
        (&json!(["R"]), &json!(2), &json!("unsolvable"))
    );
    assert!(run.status == 2 && run.err.starts_with("note: using the moves R "), "{}", run.err);
    assert_eq!(fewest(&["solve", "--puzzle", &puzzle, "-o", &puzzle], "").status, 2);
}

#[test]
fn a_bad_definition_is_one_invalid_result() {
    for flags in [
        ["--puzzle", "cube:9", "--json"],
        ["--puzzle=cube:3", "--generators=U,Q", "--json"],
        ["--puzzle=cube:3", "--scramble=Q", "--json"],
    ] {
        let run = fewest(&[&["solve"], &flags[..]].concat(), "");
        assert!(
            run.status == 2 && run.records().len() == 1 && run.records()[0]["status"] == "invalid",
            "{flags:?}"
        );
    }
}

#[test]
fn the_rotation_game_has_all_its_solutions_listed() {
    let run =
        fewest(&["solve", "--json", "--all"], "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3");
    let record = &run.records()[0];
    assert_eq!(
        (&record["solutions"][0], &record["symbol"]),
        (&json!(["D", "D", "H", "H"]), &json!(2))
    );
    assert!(record["solutions"].as_array().unwrap().contains(&json!(["H", "D", "H", "D"])));
}

#[test]
fn a_ring_of_more_pieces_than_a_byte_counts_is_analysed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cells) = (folder.path().join("ring.tws"), (2..=257).chain([1]));
    let cells: String = cells.map(|cell| format!("{cell} ")).collect();
    fs::write(&path, format!("Set P 257 1\nMove R\nP\n{cells}\nEnd")).unwrap();
    let run = fewest(&["analyze", "--json", "--puzzle", path.to_str().unwrap()], "");
    assert_eq!(run.records()[0]["distances"], json!([1, 256]), "{}", run.err);
}

#[test]
fn an_analysis_that_cannot_fit_says_how_large_it_is() {
    for (name, size) in
        [("rotation", "9465511770"), ("cube:3", "1e19"), ("pancake:13", "6227020800")]
    {
        let run = fewest(&["analyze", "--puzzle", name, "--memory", "1G"], "");
        let says = |words: &str| run.err.contains(words);
        assert!(
            run.status == 3 && says(&format!(" {size} positions")) && says("--memory"),
            "{}",
            run.err
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_cache_is_listed_limited_and_cleared() {
    let home = tempfile::tempdir().unwrap();
    let cache = |words: &[&str]| {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("fewest");
        let output =
            command.env("XDG_CACHE_HOME", home.path()).args(["cache", "--json"]).args(words);
        let record: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        (record["limit"].as_u64().unwrap(), record["tables"].as_array().unwrap().len())
    };
    assert_eq!(cache(&[]), (8 << 30, 0));
    assert_eq!(cache(&["limit", "3K"]), (3072, 0));
    for name in ["table-v1-a", "table-v1-b", "table-v1-c"] {
        fs::write(home.path().join("fewest").join(name), [0; 1000]).unwrap();
    }
    assert_eq!(
        [cache(&["list"]), cache(&["limit", "2K"]), cache(&["clear"])],
        [(3072, 3), (2048, 2), (2048, 0)]
    );
}

#[test]
fn a_mistyped_cube_is_not_taken_for_the_name_of_a_file() {
    let rest = "rwrrrrrrr ggggggggg yyyyyyyyy ooooooooo bbbbbbbbb";
    let solve = |up: &str| fewest(&["solve", "--puzzle", "cube:3", &format!("{up} {rest}")], "");
    let (flipped, wrong) = (solve("wwwwwrwww"), solve("wwwwwywww"));
    assert!(flipped.status == 1 && flipped.err.contains("an edge is flipped"), "{}", flipped.err);
    assert!(wrong.status == 2 && wrong.err.contains("the edge at UR shows y w"), "{}", wrong.err);
}
