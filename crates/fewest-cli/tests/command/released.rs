//! What a release printed and stored still holds.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::fewest;

fn released(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests/released", name].iter().collect()
}

#[test]
fn each_call_gives_its_status_and_its_fields() {
    let calls = ["commands.jsonl", "second/commands.jsonl", "third/commands.jsonl"]
        .map(|name| fs::read_to_string(released(name)).unwrap());
    for line in calls.concat().lines() {
        let call: Value = serde_json::from_str(line).unwrap();
        let list = |key: &str| call[key].as_array().cloned().unwrap_or_default();
        let output = assert_cmd::cargo::cargo_bin_cmd!("fewest")
            .current_dir(released(""))
            .args(list("words").iter().filter_map(Value::as_str))
            .write_stdin(call["input"].as_str().unwrap_or_default())
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(call["status"], output.status.code().unwrap(), "{line}");
        if let Some(text) = call["output"].as_str() {
            assert_eq!(printed, text, "{line}");
            continue;
        }
        assert_eq!(printed.lines().count(), list("records").len(), "{line}");
        for (got, want) in printed.lines().zip(list("records")) {
            let got: Value = serde_json::from_str(got).unwrap();
            assert!(
                want.as_object().unwrap().iter().all(|(key, value)| got[key] == *value),
                "{got}\n{line}"
            );
            assert!(
                list("present").iter().all(|key| got.get(key.as_str().unwrap()).is_some()),
                "{got}\n{line}"
            );
        }
    }
}

#[test]
fn a_search_on_disk_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let stored = fs::read_dir(released("second/spill")).unwrap().next().unwrap().unwrap();
    let own = folder.path().join(stored.file_name());
    fs::create_dir(&own).unwrap();
    for file in fs::read_dir(stored.path()).unwrap().flatten() {
        fs::copy(file.path(), own.join(file.file_name())).unwrap();
    }
    let search = "solve 867254301 --algorithm bfs --memory 400K --json --stats --spill";
    let words = Vec::from_iter(search.split(' ').chain(folder.path().to_str()));
    let [resumed, afresh] = [(); 2].map(|()| fewest(&words, "").records().remove(0));
    assert_eq!(resumed["length"], 31);
    assert!(resumed["stats"]["expanded"].as_u64() < afresh["stats"]["expanded"].as_u64());
}

#[test]
fn a_census_resumes() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["census.txt", "census.txt.progress"] {
        fs::copy(released(name), folder.path().join(name)).unwrap();
    }
    let path = folder.path().join("census.txt");
    let run =
        fewest(&["enumerate", "--size", "5", "--walls", "0..1", "-o", path.to_str().unwrap()], "");
    let levels = fs::read_to_string(path).unwrap();
    assert!(
        run.status == 0 && levels.starts_with(&fs::read_to_string(released("census.txt")).unwrap())
    );
    assert_eq!(
        (levels.lines().count(), levels.lines().collect::<HashSet<_>>().len()),
        (6041, 6041)
    );
}
