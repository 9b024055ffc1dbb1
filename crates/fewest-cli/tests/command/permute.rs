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
