use std::io::Read;

use fewest::text::{Options, Reader};
use rand::RngExt;

use crate::read;
use crate::support::random;

const CASE: &str = "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3";

const FAULTS: &[(&str, (usize, usize), &str)] = &[
    ("..BB\nAAB.\n....\n....", (2, 3), "setting `rules = blocks`"),
    ("BB..\nAA..\n....\n..BB", (4, 3), "split"),
    ("..B.\nAA..\n....\n....", (1, 3), "one cell"),
    ("..B.\n..B.\n....\n....", (1, 1), "no target"),
    ("A...\nA...\n....\n....", (1, 1), "setting `exit`"),
    ("..B.\nAAB\n....\n....", (2, 4), "3 cells"),
    ("..B\nAAB.\n....\n....", (1, 4), "3 cells"),
    ("BBCCD\nAA...D\n......", (1, 6), "5 cells"),
    ("bbccd\naa...d\n......", (1, 6), "5 cells"),
    ("BB?CC\nAA...\n.....", (1, 3), "`?`"),
    ("....\nAA..\n....\n..?.", (4, 3), "`?`"),
    ("..B.....B...AAB....................", (1, 1), "35 cells"),
    ("..B.....B...AAB......?..............", (1, 22), "`?`"),
    ("4000000000\n1 1 0", (1, 1), "from 2 to 32"),
    ("3\n1 1 0\n0 0\n0 0 0\n0", (3, 4), "2 numbers"),
    ("3\n1 1 0\n0 0 0 0\n0 0 0", (3, 7), "4 numbers"),
    ("3\n1 1 0\n0 0 0\n0 0 0 0 5", (4, 7), "5 numbers"),
    ("3\n1 1 0\n0 0 0", (1, 1), "2 rows"),
    ("3\n1 1 0\n0 -2 0\n0 0 0", (3, 3), "`-2`"),
    ("1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3\n0", (1, 46), "23 symbols"),
    ("1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3\n0", (1, 49), "25 symbols"),
    ("1 1 1 4 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3", (1, 7), "`4`"),
    ("car,orientation,col,row,length\nX,H,1,3,2\nB,V,2,2,3", (3, 1), "overlaps"),
    ("car,orientation,col,row,length\nX,H,1,3,2\nX,V,5,2,3", (3, 1), "already"),
    ("car,orientation,col,row,length\nX,H,0,3,2", (2, 5), "from 1 to 32"),
    ("car,orientation,col,row,length\nX,H,1,3,2\nB,D,5,2,3", (3, 3), "H or V"),
    ("car,orientation,col,row\nX,H,1,3", (1, 1), "`length`"),
    ("Jam\n4\n3 1 h 2\n.", (3, 1), "sticks out"),
    ("2 3\n0\nPP.\n...K", (4, 4), "not in line"),
    ("2 3\n0\nPP.\n...", (1, 1), "no exit"),
    ("{\"start\": \"AA./...\", \"exti\": \"left\"}", (1, 27), "unknown field"),
    ("{\"format\": 2, \"start\": \"AA./...\"}", (1, 3), "format 2"),
    ("exit = \"north\"\nstart = \"AA./...\"", (1, 1), "one of"),
    ("start = '''\nAA.\n..\n...'''", (3, 3), "2 cells"),
    ("start = 'AB./..B'\ngoal = '..A/...'", (1, 16), "two separate pieces"),
    ("start = 'AA./...'\ngoal = '..A/..A'", (2, 11), "another shape"),
    ("start = 'AA./...'\ngoal = '.AA'", (2, 9), "differ in size"),
    ("start = 'AA./...'\ngoal = '.../.BB'", (2, 14), "no such piece"),
    ("BAACBAACDFFEDFFEI@@J", (1, 1), "exactly one piece"),
    ("...C..\n...C..\nAA.C..\n......\nDD.__.", (5, 4), "`_`"),
    ("...B..\n...B..\nAA.B..\n#..CC\n......", (4, 6), "5 cells"),
    ("Level 1BBCC\nAA..\n....", (1, 12), "cells"),
    ("BBIJ....IJCC..IAAMGDDK.MGH.KL.GHFFL. B0 C2", (1, 38), "`B0 C2`"),
    ("car,orientation,col,row,length\nX,H,1,3,2\nB,V,4,1,3,C,H,3,5,2", (3, 11), "`C`"),
    ("car,orientation,col,row,length\nX,H,1,3,2\n#B,V,4,1,3", (3, 1), "`#B`"),
    ("Jam\n4\n0 1 h 2#2 0 v 2\n.", (3, 8), "looks like a row"),
    ("EEBE\nAABE\nEEEC\nEEEC", (1, 4), "setting `empty`"),
    ("+---+\n|AA\n|BB \n+---+", (3, 5), "second gap"),
    ("^11^\nv11v\n^<<^\nv22v\n2..2", (3, 2), "no `>`"),
    ("4,3,\n1,1,1,1,\n1,2,0,1,\n1,1,1,1,", (2, 1), "no cell is marked"),
    (",,B,,\nA,A,B,,\n,,,C,\n,,,C,", (1, 1), "empty columns"),
    ("12 BJCGFD/BJCGFD/BECGLD/.EAAL./xExKKK IIHHHH 345", (1, 45), "2 cells"),
    ("", (1, 1), "no puzzle"),
    ("0\n", (1, 1), "no puzzle"),
    ("Just some words\n", (1, 1), "no puzzle"),
];

#[test]
fn a_fault_is_reported_once_with_its_place_and_cause() {
    for &(text, place, cause) in FAULTS {
        let results = read(text);
        let [Err(error)] = &results[..] else { panic!("{text}\n{results:?}") };
        assert_eq!((error.line(), error.column()), place, "{text}\n{error}");
        assert!(error.message().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn reading_goes_on_after_a_bad_puzzle() {
    let good = "..B.....B...AAB.....................";
    for text in [
        format!("{good}\n{}\n{good}", &good[1..]),
        format!("{good}\nAAB\n{good}"),
        format!("{CASE}\n{}\n{CASE}\n0", &CASE[2..]),
        format!("{CASE}\n{CASE} 1\n{CASE}\n0"),
        "AA.\n...\n\nAA.\n..\n\nAA.\n...".into(),
        "2\n1 1\n0 0\n3\n1 1 0\n0 0\n0 0 0\n2\n1 1\n0 0".into(),
        "2\n1 1\n0 0\n3\n1 1 0\n0 0 0\n0 0\n2\n1 1\n0 0".into(),
        "2\n1 1\n0 0\n3\n1 1 0\n0 2 0\n0 0 0\n2\n1 1\n0 0".into(),
        "One\n3\n0 0 h 2\n.\nTwo\n3\n0 0 h 2\n0 0 q 2\n.\nThree\n3\n0 0 h 2\n.".into(),
        "{\"start\": \"AA./...\"}\n{\"start\": \"AA./...\",\n{\"start\": \"AA./...\"}".into(),
    ] {
        let results = read(&text);
        assert_eq!(
            results.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true],
            "{text}\n{results:?}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let many = (0..129).map(|car| format!("C{car},H,{},{},2\n", 1 + car % 16 * 2, 1 + car / 16));
    for (text, cause) in [
        (("AA".to_owned() + &".".repeat(31) + "\n").repeat(2), "33 cells"),
        ("AA.\n".to_owned() + &"...\n".repeat(32), "32 rows"),
        ("AA.\n".to_owned() + &"...\n".repeat(100_000), "32 rows"),
        ("AA".to_owned() + &".".repeat(33 * 33 - 2), "32 by 32"),
        (many.collect(), "128 pieces"),
        ("{\"start\":".to_owned() + &"[".repeat(10_000) + "}", "recursion limit"),
        ("start = ".to_owned() + &"[".repeat(10_000), "recurs"),
    ] {
        let error = read(text).remove(0).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn an_endless_line_ends_the_input() {
    let input = "AA./...\n".as_bytes().chain(std::io::repeat(b'A'));
    let results: Vec<_> = Reader::new(input, Options::default()).collect();
    assert!(
        matches!(&results[..], [Ok(_), Err(error)] if error.line() == 2 && error.message().contains("1 MiB"))
    );
}

#[test]
fn mangled_input_gives_results_in_order_and_ends() {
    let mut random = random(7);
    for round in 0..20_000 {
        let mut bytes =
            [round, round / 7].map(|at| FAULTS[at % FAULTS.len()].0).join("\n").into_bytes();
        for _ in 0..random.random_range(0..4) {
            let marks = "0123 \n\t,;#./\"{}=AKPXhvxé".as_bytes();
            let at = random.random_range(0..bytes.len());
            bytes[at] = marks[random.random_range(0..marks.len())];
        }
        let results = read(&bytes);
        assert!((1..=bytes.len()).contains(&results.len()));
        assert!(results.iter().flatten().map(|entry| entry.line()).is_sorted());
    }
}
