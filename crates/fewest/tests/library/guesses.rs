//! What a reader guesses, what it says of that, and what it refuses to guess.

use fewest::Metric::Moves;
use fewest::text::{Encoding, Entry, Format, Options, Reader};

use crate::{read, shortest};

const CARDS: &str = "aa...o\np..q.o\npxxq.o\np..q..\nb...cc\nb.rrr.";
const QUZZLE: &str = "AABB/AACD/..CD/EFFG/EHHI";
const HUARONG: &str = "张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙空空丁";
const CARS: &str = "car,orientation,col,row,length\nX,H,1,3,2\nB,V,4,1,3\nC,H,3,5,2";

fn with(text: &str, change: impl FnOnce(&mut Options)) -> Entry {
    let mut options = Options::default();
    change(&mut options);
    Entry::parse(text, options).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn entry(text: &str) -> Entry {
    with(text, |_| {})
}

fn length(entry: &Entry) -> Option<usize> {
    shortest(entry.puzzle(), Moves)
}

#[test]
fn each_guess_is_said_with_its_flag() {
    for (text, moves, said) in [
        (CARDS, Some(8), "took x for a car"),
        (CARDS, Some(8), "took x (see setting `target`)"),
        ("aa...d\np..q.d\nprrq.d\np..q..\nb...cc\nb.sss.", Some(8), "took r for the target"),
        ("AA../BB../....", Some(1), "off the middle (see setting `target`)"),
        ("AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.", Some(8), "took X (see setting `target`)"),
        ("aa.x\n....\n....", None, "took x for a wall"),
        ("0020\n1120\n0000\n0000", Some(2), "took 1 for the target"),
        (CARS, None, "5x5 (see setting `size`)"),
        ("X,H,1,2,2\nB,V,3,2,2", None, "took the columns"),
        (QUZZLE, None, "Klotski's goal"),
        (HUARONG, None, "setting `empty`"),
        ("--B-\nAAB-\n----\n----", Some(2), "took - for an empty cell"),
        ("____\nAAB_\n__B_\n____", Some(2), "took _ for an empty cell"),
        ("-1,-1,1,-1\n0,0,1,-1\n-1,-1,-1,-1\n-1,-1,-1,-1", Some(2), "0 for the target"),
        ("0.0,0.0,-1.0\n-1.0,-1.0,-1.0", Some(1), "0 for the target"),
        ("张曹曹马\n张曹曹马\n黄关关赵\n黄卒卒赵\n卒..卒", Some(81), "each soldier"),
    ] {
        let entry = entry(text);
        assert_eq!(length(&entry), moves, "{text}");
        assert!(
            entry.notes().iter().any(|note| note.contains(said)),
            "{text}\n{:?}",
            entry.notes()
        );
    }
}

#[test]
fn what_a_format_fixes_is_no_guess() {
    for text in [
        "..B./AAB./..../....",
        "..B.\nXXB.\n....\n....",
        "..B.\n**B.\n....\n....",
        "02 AABoooBoCCoooooo 5",
        "BAACBAACDFFEDGHEI@@J",
        "4\n0 0 2 0\n1 1 2 0\n0 0 0 0\n0 0 0 0",
        r#"{"start": "AA../BB../...."}"#,
    ] {
        let entry = entry(text);
        assert_eq!((entry.notes(), entry.note_if_unsolvable()), (&[][..], None), "{text}");
    }
}

#[test]
fn unsolvable_after_a_guess_names_a_reading_that_is_solvable() {
    let doubt = |text| entry(text).note_if_unsolvable().unwrap();
    assert!(
        doubt(CARS).ends_with("setting `size = 6`")
            && doubt(HUARONG).ends_with("setting `empty = 空`")
    );
    assert!(
        doubt("AABB/CC../....").ends_with("setting `target = C`")
            && doubt(QUZZLE).contains("guess")
    );
    assert_eq!(length(&with("A,A,,\n,B,B,", |options| options.size = Some((2, 3)))), Some(1));
    assert_eq!(length(&with(CARS, |options| options.size = Some((6, 6)))), Some(3));
    assert_eq!(length(&with(HUARONG, |options| options.empty = Some("空".into()))), Some(81));
}

#[test]
fn a_goal_replaces_that_of_any_format() {
    let aimed = |text, goal: &str| with(text, |options| options.goal = Some(goal.into()));
    let quzzle = aimed(QUZZLE, "..AA\n..AA\n....\n....\n....\n");
    assert_eq!((length(&quzzle), quzzle.notes()), (Some(84), &[][..]));
    for text in ["AA./B..", "2 3\n1\nAA.K\nB..", "start = 'AA./B..'\ngoal = '.AA/...'"] {
        assert_eq!(
            aimed(text, ".../.AA").puzzle(),
            entry("start = 'AA./B..'\ngoal = '.../.AA'").puzzle()
        );
    }
    let mut options = Options::default();
    options.goal = Some("..../.BB.".into());
    let error = Entry::parse("AA../....", options).unwrap_err();
    assert!(error.message().starts_with("in the goal, at line 1, column 7"), "{error}");
    for rest in ["\n".repeat(99) + "..AA", "\n".to_owned() + &"A".repeat(2 << 20)] {
        let mut options = Options::default();
        options.goal = Some(format!("....\n.AA.{rest}"));
        assert!(Entry::parse("AA../....", options).is_err());
    }
}

#[test]
fn boards_are_read_as_courses_and_programs_write_them() {
    for (text, moves) in [
        ("******\n*..B.*\n*AAB.\n*....*\n*....*\n******", Some(2)),
        ("+----+\n|  B |\n|RRB  => EXIT\n|    |\n|    |\n+----+", Some(2)),
        ("+- --+\n|BB  |\n| A  |\n| A  |\n+----+", Some(2)),
        ("+---------+\n| . . B . |\n| A A B .\n| . . . . |\n| . . . . |\n+---------+", Some(2)),
        ("+---+---+---+\n| A | A |   |\n+---+---+---+\n|   | B | B |\n+---+---+---+", Some(1)),
        ("^11^\nv11v\n^<>^\nv22v\n2..2", Some(81)),
        ("5,5,\n1,1,1,1,1,\n1,2,2,3,1,\n1,4,0,0,1,\n1,0,0,0,1,\n1,1,-1,-1,1,", Some(2)),
        ("4,3,1,1,1,1,-1,0,2,1,1,1,1,1,", Some(1)),
        ("#* ##\n## ##\n#.c #\nddcce", None),
        ("######\n#*,; #\n#{,; #\n#  :.#\n######", Some(3)),
        ("..B... ..B... AAB... ...... #..... ......", Some(2)),
        ("..B./AAB./ ..../....", Some(2)),
        ("横刀立马\n张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙..丁", Some(81)),
    ] {
        for (how, bytes) in crate::formats::as_saved(text) {
            let lengths = read(bytes).into_iter().map(|entry| entry.map(|entry| length(&entry)));
            assert_eq!(Vec::from_iter(lengths), [Ok(moves)], "{how}:\n{text}");
        }
    }
}

#[test]
fn two_valid_readings_are_refused_until_a_flag_decides() {
    let text = "**..\n#BB#";
    assert!(read(text).remove(0).unwrap_err().message().contains("setting `format`"));
    let [grid, gnome] = [Format::Grid, Format::Gnome]
        .map(|format| with(text, |options| options.format = Some(format)));
    assert_ne!(grid.puzzle(), gnome.puzzle());
}

#[test]
fn a_number_that_counts_the_levels_is_no_length() {
    let stated = |text| Vec::from_iter(read(text).iter().flatten().map(Entry::stated_length));
    assert_eq!(stated("1 ooBoAABooooooooo\n2 ooBoAABooooooooo"), [None, None]);
    assert_eq!(
        stated("1 ooBoAABooooooooo 9\n2 ooBoAABooooooooo 9\n07 ooBoAABooooooooo 9"),
        [None, None, Some(7)]
    );
    assert_eq!(entry("7 ooBoAABooooooooo").name(), Some("7"));
}

#[test]
fn one_label_on_two_pieces_marks_both() {
    let error = read("BB..\nAA..\n....\n..BB").remove(0).unwrap_err();
    let first = error.related().unwrap();
    assert_eq!([(first.line(), first.column()), (error.line(), error.column())], [(1, 1), (4, 3)]);
}

#[test]
fn bytes_that_do_not_decode_matter_by_where_they_are() {
    assert!(read(b"# tr\xE8s\nAA.\n... # \xE8 la")[0].as_ref().unwrap().notes().is_empty());
    assert!(
        read(b"Tr\xE8s facile\nAA.\n...")[0].as_ref().unwrap().notes()[0]
            .contains("setting `encoding`")
    );
    let (gbk, ..) = encoding_rs::GBK.encode("张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙..丁");
    let utf16: Vec<u8> = "AA.\n...".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, label) in [(&gbk[..], "gbk"), (b"AA.\n\xE9\xE9.", "latin1"), (&utf16, "utf-16le")] {
        let refusals = read(bytes);
        assert!(
            refusals.iter().all(|read| read
                .as_ref()
                .is_err_and(|error| error.message().contains("setting `encoding`"))),
            "{refusals:?}"
        );
        let decoded = Encoding::for_label(label).unwrap().decode(bytes);
        assert!(
            matches!(Vec::from_iter(Reader::new(decoded, Options::default()))[..], [Ok(_)]),
            "{label}"
        );
    }
}
