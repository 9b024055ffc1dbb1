use std::io::{self, Read};

use fewest::slide::Direction;
use fewest::text::{Entry, Format, Options, Reader, write};
use fewest::{Metric, Puzzle};

use crate::slips::{BRICKS, wandered};
use crate::support::blocks::{Blocks, Unit};
use crate::support::lanes::Grid;
use crate::support::rotation;
use crate::support::tiles::Tiles;
use crate::{puzzle, read, shortest};

const GRID: &str = "..B.\nAAB.\n...C\n...C\n";

/// What is left of a puzzle once labels are forgotten.
fn geometry(puzzle: &Puzzle) -> String {
    let Puzzle::Slide(board) = puzzle else { return format!("{puzzle:?}") };
    let tiles: Vec<_> = (0..board.rows())
        .flat_map(|row| (0..board.columns()).map(move |column| board.tile(row, column)))
        .collect();
    let targets: Vec<_> = (0..board.pieces().len()).map(|piece| board.is_target(piece)).collect();
    let goal: Vec<_> = (0..tiles.len())
        .map(|at| board.goal_tile(at / board.columns(), at % board.columns()))
        .collect();
    format!("{} {tiles:?} {targets:?} {goal:?} {:?}", board.columns(), board.exit())
}

fn geometries(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read(bytes)
        .into_iter()
        .map(|entry| entry.map_or_else(|error| error.to_string(), |entry| geometry(entry.puzzle())))
        .collect()
}

#[test]
fn every_way_to_type_a_board_gives_the_same_board() {
    for text in [
        "..B.AAB....C...C",
        "ooBoAABooooCoooC",
        "..B./AAB./...C/...C",
        "..B. AAB. ...C ...C  # easy",
        "02 ooBoAABooooCoooC 17",
        "2,ooBoAABooooCoooC,17",
        ". . B . A A B . . . . C . . . C",
        "..b.\naab.\n...c\n...c",
        "..A.\nXXA.\n...C\n...C",
        "..B.\nAAB.\n…C\n…C",
        "# mine\n..B.\nAAB. # the target\n...C\n...C",
        "Easy\n..B.\nAAB.\n...C\n...C",
        "LEVEL 7\n=======\n..B.\nAAB.\n...C\n...C\nThe end",
        "7.\n..B.\nAAB.\n...C\n...C",
        "7\n..B.\nAAB.\n...C\n...C",
        ".\t.\tB\t.\nA\tA\tB\t.\n.\t.\t.\tC\n.\t.\t.\tC",
        "\t\tB\t\nA\tA\tB\t\n\t\t\tC\n\t\t\tC",
        ",,B,\nA,A,B,\n,,,C\n,,,C",
        "My level;;;\n;;;\n;;B;\nA;A;B;\n;;;C\n;;;C\n;;;",
        "sep=;\n\".\";\".\";\"B\";\".\";;\nA;A;B;.;;\n.;.;.;C;;\n.;.;.;C;;\n;;;;;",
        ". . bus .\nA A bus .\n. . . van\n. . . van",
        "4\n0 0 2 0\n1 1 2 0\n0 0 0 3\n0 0 0 3\n0",
        "4 0 0 2 0 1 1 2 0 0 0 0 3 0 0 0 3",
        "4\n0 0\n2 0 1 1 2\n\n0 0 0 0 3 0\n0 0 3",
        "4,,,\n0,0,20,0\n1.0,1.0,20,0\n0,0,0,7\n0,0,0,7",
        "4,,,\n,,2,\n1,1,2,\n,,,3\n,,,3",
        "0 0 2 0\n1 1 2 0\n0 0 0 3\n0 0 0 3",
        "0 0 2 0 1 1 2 0 0 0 0 3 0 0 0 3",
        "[[0, 0, 2, 0],\n [1, 1, 2, 0],\n [0, 0, 0, 3],\n [0, 0, 0, 3]]",
        "0020\n1120\n0003\n0003",
        "4 4\n2\n..B.\nPPB.K\n...C\n...C",
        "4 4\n2\n. . B .\nP P B . K\n. . . C\n. . . C",
        "car,orientation,col,row,length\nX,H,1,2,2\nB,V,3,1,2\nC,V,4,3,2",
        "Cars\n\nLength;Row;Col;Note;Car;Orientation\n2;2;1;\"red; mine\";X;h\n;;;;;\n2;1;3;;B;v\n\n2;3;4;;C;V",
        "X,H,1,2,2\nB,V,3,1,2\nC,V,4,3,2",
        "Jam-1\n4\n0 1 h 2\n2 0 v 2\n3 2 v 2\n.",
        "1\n4\n0 1 H 2\n2 0 V 2\n3 2 V 2",
        "rules = \"lanes\"\nstart = '''\n..B.\nAAB.\n...C\n...C\n'''",
        r#"{"rules": "lanes", "start": "..B.\nRRB.\n...C\n...C", "target": "R"}"#,
        "[{\n  \"start\": [\n    \"..B.\",\n    \"AAB.\",\n    \"...C\",\n    \"...C\"\n  ]\n}]",
    ] {
        for (how, bytes) in as_saved(text) {
            assert_eq!(geometries(bytes), geometries(GRID), "{how}:\n{text}");
        }
    }
}

#[test]
fn every_way_to_type_klotski_gives_the_same_board() {
    for text in [
        "BAACBAACDFFEDGHEI@@J",
        "BAACBAACDFFEDGHEI..J",
        "1 2 2 3\n1 2 2 3\n4 5 5 6\n4 7 8 6\n9 0 0 10",
        "Red Donkey\nB,A,A,C\nB,A,A,C\nD,F,F,E\nD,G,H,E\nI,,,J",
        "start = '''\nBAAC\nBAAC\nDFFE\nDGHE\nI..J\n'''\ngoal = '..../..../..../.AA./.AA.'",
    ] {
        for (how, bytes) in as_saved(text) {
            assert_eq!(geometries(bytes), geometries("BAAC/BAAC/DFFE/DGHE/I..J"), "{how}:\n{text}");
        }
    }
}

#[test]
fn a_gnome_picture_survives_being_saved() {
    let text = "Small one\n######\n#a**b#\n#a**c#\n#    #\n##--##\n    ..\n    ..";
    let drawn = r#######"{"start": "######/#aAAb#/#aAAc#/#....#/##--##/....../......",
        "goal": "....../....../....../....../....../....AA/....AA"}"#######;
    for (how, bytes) in as_saved(text) {
        assert_eq!(geometries(bytes), geometries(drawn), "{how}");
    }
}

/// The same text as various programs and people would leave it.
pub fn as_saved(text: &str) -> Vec<(&str, Vec<u8>)> {
    let each_line =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into_bytes();
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
    };
    vec![
        ("as it is", text.into()),
        ("with a byte-order mark", format!("\u{FEFF}{text}").into()),
        ("in UTF-16", utf16("\u{FEFF}", u16::to_le_bytes)),
        ("in big-endian UTF-16", utf16("\u{FEFF}", u16::to_be_bytes)),
        ("under a Latin-1 comment", [b"# tr\xE8s facile\n", text.as_bytes()].concat()),
        ("with CRLF", each_line(|line| format!("{line}\r\n"))),
        ("with doubled returns", each_line(|line| format!("{line}\r\r\n"))),
        ("with CR", each_line(|line| format!("{line}\r"))),
        ("indented and padded", each_line(|line| format!("    {line}  \n"))),
        ("with no-break spaces", text.replace(' ', "\u{A0}").into()),
        ("in a code fence", format!("\n```text\n{text}\n```\n\n").into()),
    ]
}

#[test]
fn every_format_reads_back_what_it_wrote_or_refuses() {
    let mut puzzles: Vec<Puzzle> = (0..150).map(|seed| puzzle(&Grid::small(seed).text())).collect();
    puzzles.extend((0..62).map(|seed| {
        let (side, walls) = (2 + seed as usize / 2, seed as usize % 2);
        puzzle(&Grid::random(seed, (side, side), 2 * side, walls).text())
    }));
    puzzles
        .extend((0..20).map(|seed| puzzle(&rotation::text(&rotation::shuffled(seed, [9, 8, 7])))));
    puzzles.extend((0..300).map(|seed| puzzle(&Blocks::small(seed).text())));
    puzzles.extend((0..21).map(|seed| {
        let rules = Tiles::sample(seed);
        puzzle(&rules.text(&rules.goal))
    }));
    let klotski = Blocks::parse("BAAC/BAAC/DFFE/DGHE/I..J", "..../..../..../.AA./.AA.");
    let shuffled = klotski.successors(&klotski.start, Unit::StraightLine).into_iter();
    let shuffled = shuffled.flat_map(|cells| klotski.successors(&cells, Unit::StraightLine));
    puzzles.extend(shuffled.map(|start| puzzle(&Blocks { start, ..klotski.clone() }.text())));
    puzzles.extend((0..30).map(|seed| {
        puzzle(write(&wandered(BRICKS, seed), None, Format::Json, None).unwrap().text())
    }));
    for (board, exit) in [
        (".A./.A./BB.", Direction::Up),
        (".A./.A./BB.", Direction::Down),
        ("B.../B.AA", Direction::Left),
    ] {
        let mut options = Options::default();
        options.exit = Some(exit);
        puzzles.push(Entry::parse(board, options).unwrap().puzzle().clone());
    }
    // KAtomic's format is only read, and XSB is for Sokoban.
    for &format in
        Format::ALL.iter().filter(|format| !matches!(format, Format::Katomic | Format::Xsb))
    {
        let (mut file, mut written) = (String::new(), Vec::new());
        for (number, puzzle) in puzzles.iter().enumerate() {
            let name = [None, Some("Easy"), Some("Level 7 (hard)"), Some("AA..")][number % 4];
            match write(puzzle, name, format, None) {
                Ok(text) => {
                    file += text.text();
                    written.push(geometry(puzzle));
                }
                Err(error) => {
                    assert!(!error.to_string().contains("reads back"), "{format}: {puzzle:?}")
                }
            }
        }
        assert!(written.len() >= 20, "{format}: {}", written.len());
        let copies = geometries(&file);
        copies
            .iter()
            .zip(&written)
            .for_each(|(copy, original)| assert_eq!(copy, original, "{format}"));
        assert_eq!(copies.len(), written.len(), "{format}");
    }
}

#[test]
fn a_format_refuses_what_it_cannot_say() {
    let refusal =
        |board, format| write(&puzzle(board), None, format, None).unwrap_err().to_string();
    assert_eq!(refusal("AA./..x/...", Format::Numbers), "the numbers format cannot say a wall");
    assert_eq!(refusal("AA../....", Format::Jams), "the jams format cannot say an oblong board");
    assert!(refusal("AA./.../...", Format::Csv).contains("3x3"));
    assert!(write(&puzzle("AA./.../..."), None, Format::Csv, Some("mine3x3.csv")).is_ok());
}

#[test]
fn the_exit_may_be_on_any_side() {
    for (text, length) in [
        ("3 4\n1\n K\nBB..\n.P..\n.P..", 2),
        ("3 4\n1\n.P..\n.P..\nBB..\n K", 2),
        ("3 4\n1\n .B..\nK.BPP\n ....", 0),
    ] {
        let expected = Some(length).filter(|&length| length > 0);
        for (how, bytes) in as_saved(text) {
            assert_eq!(
                shortest(read(bytes)[0].as_ref().unwrap().puzzle(), Metric::Moves),
                expected,
                "{how}:\n{text}"
            );
        }
    }
}

#[test]
fn titles_lengths_and_assumptions_are_kept() {
    let entry = |text| Entry::parse(text, Options::default()).unwrap();
    assert_eq!(entry("Level 7 (hard):\n\nAA.\n...").name(), Some("Level 7 (hard)"));
    assert_eq!(entry("09 ooBoAABooooCoooC 17").stated_length(), Some(9));
    assert!(entry("XX..\nAA..").notes()[0].contains("took X"));
    assert!(entry("car,orientation,col,row,length\nX,H,1,3,2").notes()[0].contains("3x3"));
}

#[test]
fn a_hash_is_a_wall_only_in_a_row_of_the_right_width() {
    assert_eq!(geometries("# my levels\n#..#\nAA.#\n#easy\n####"), geometries("x..x/AA.x/xxxx"));
}

#[test]
fn short_lines_may_each_be_a_board() {
    let sixteen = "..B.AAB.........\n".repeat(8) + &"AA..............\n".repeat(8);
    assert_eq!(read(sixteen).iter().flatten().count(), 16);
    let one = "AA..............\n".to_owned() + &"................\n".repeat(15);
    assert_eq!(read(one).iter().flatten().count(), 1);
}

#[test]
fn rotation_cases_may_be_spread_in_any_way() {
    let cases = (0..5)
        .map(|seed| rotation::text(&rotation::shuffled(seed, [8, 8, 8])))
        .collect::<Vec<_>>()
        .join("\n");
    let symbols: Vec<&str> = cases.split_whitespace().chain(["0", "ignored"]).collect();
    for width in [1, 2, 7, 20, 40, 48, 121] {
        let lines: Vec<String> = symbols[..121].chunks(width).map(|line| line.join(" ")).collect();
        assert_eq!(geometries(lines.join("\n") + "\nignored"), geometries(&cases), "{width}");
    }
    assert_eq!(geometries(cases.replace(' ', "")), geometries(&cases));
    assert_eq!(geometries(cases.replace(' ', ",")), geometries(&cases));
}

/// Gives its text, then fails the test if it is asked for more.
struct HeldOpen<'a>(&'a [u8]);

impl Read for HeldOpen<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "waited for more input");
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_whole_puzzle_is_answered_without_waiting_for_more() {
    for text in [
        "..B.....B...AAB.....................\n",
        "..B.AAB.........\n",
        "AA../....\n",
        "..B.\nAAB.\n....\n....\n\n",
        "3\n1 1 0\n0 0 0\n0 0 0\n",
        "2 3\n0\nPP.K\n...\n",
        "Jam\n4\n0 1 h 2\n.\n",
        "{\"start\": \"AA./...\"}\n",
        "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3\n",
    ] {
        assert!(
            Reader::new(HeldOpen(text.as_bytes()), Options::default()).next().unwrap().is_ok(),
            "{text}"
        );
    }
}
