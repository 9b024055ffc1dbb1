//! A text with a slip or two in it gives an error, or the puzzle that it now shows.

use fewest::permute::Definition;
use fewest::slide::Tile;
use fewest::text::{Entry, Format, Options, write};
use fewest::{Budget, Metric, Puzzle, Verdict};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::puzzle;
use crate::support::lanes::Grid;
use crate::support::{random, rotation};

const ROUNDS: u64 = 160;
const SLIPS: usize = 2;

/// The text with one or two characters added, dropped or changed.
fn damage(text: &str, random: &mut ChaCha8Rng) -> String {
    let strange: Vec<char> = "._-,;:'\"?*#/|+=()[]{}<>^@~ \t\n0127ABKXaehovxé空".chars().collect();
    let mut marks: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..=SLIPS) {
        let at = random.random_range(0..marks.len());
        let (dropped, added) = *[(1, 0), (0, 1), (1, 1)].choose(random).unwrap();
        marks.splice(at..at + dropped, strange.sample(random, added).copied());
    }
    marks.into_iter().collect()
}

fn read_all(text: &str, options: &Options) -> Option<Vec<Entry>> {
    Entry::parse_all(text, options.clone()).collect::<Result<_, _>>().ok()
}

/// The rows, the columns, the pieces, and the cells that are not empty.
fn outline(puzzle: &Puzzle) -> [usize; 4] {
    let Puzzle::Slide(board) = puzzle else { return [0; 4] };
    let (rows, columns) = (board.rows(), board.columns());
    let tiles = (0..rows * columns).map(|at| board.tile(at / columns, at % columns));
    [rows, columns, board.pieces().len(), tiles.filter(|&tile| tile != Tile::Empty).count()]
}

/// Damages a text in many ways, and gives each with what was read, where that had no error.
fn survivors(text: &str, options: &Options, seed: u64) -> Vec<(String, Vec<Entry>)> {
    let clean = read_all(text, options).unwrap_or_else(|| panic!("cannot read\n{text}"));
    let mut random = random(seed);
    let texts = std::iter::repeat_with(|| damage(text, &mut random)).take(12);
    // Two slips can make a whole position into a plain comment.
    let texts = texts.filter(|text| options.definition.is_none() || !text.contains("# "));
    let read = texts.filter_map(|text| Some((read_all(&text, options)?, text)));
    read.map(|(entries, text)| {
        assert_eq!(entries.len(), clean.len(), "the count of puzzles in\n{text}");
        (text, entries)
    })
    .collect()
}

/// No more cells may be lost than there were slips. In a list of cars a slip changes a whole car.
fn check_boards(text: &str, boards: &[Puzzle], options: &Options, is_cars: bool, seed: u64) {
    let clean = read_all(text, options).unwrap_or_else(|| panic!("cannot read\n{text}"));
    assert!(
        clean.iter().map(|entry| outline(entry.puzzle())).eq(boards.iter().map(outline)),
        "{text}"
    );
    for (text, entries) in survivors(text, options, seed) {
        // A word with a blank line under it is a title, whatever it was before.
        let is_titled =
            |entry: &Entry| entry.name().is_some_and(|name| text.contains(&format!("{name}\n\n")));
        for (entry, board) in entries.iter().zip(boards).filter(|(entry, _)| !is_titled(entry)) {
            let ([rows, columns, pieces, covered], want) =
                (outline(entry.puzzle()), outline(board));
            let is_stated = is_cars
                && text.lines().any(|line| {
                    line.trim_matches(|mark: char| !mark.is_numeric())
                        .split('#')
                        .next()
                        .unwrap()
                        .trim_start_matches('0')
                        == rows.to_string()
                });
            assert!([rows, columns] == want[..2] || is_stated, "the size of\n{text}");
            assert!(
                if is_cars { pieces == want[2] } else { covered + SLIPS >= want[3] },
                "the pieces of\n{text}"
            );
        }
    }
}

/// Ways to type a board that no writer has.
fn by_hand(rows: &[String]) -> Vec<String> {
    let spaced = |between: &str| {
        let spread = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(between);
        rows.iter().map(spread).collect::<Vec<_>>().join("\n") + "\n\n"
    };
    let framed = |corner: &str, edge: &str, side: &str| {
        let border = format!("{corner}{}{corner}\n", edge.repeat(rows[0].len()));
        let row =
            |row: &String| format!("{side}{row}{}\n", if row.contains('A') { "" } else { side });
        format!("{border}{}{border}\n", rows.iter().map(row).collect::<String>())
    };
    let (grid, walled) = (spaced(""), spaced("").replace('x', "#"));
    vec![
        grid.replace('.', "o"),
        grid.replace('.', "-"),
        walled.replace('O', "Z").to_lowercase(),
        // With as many dots as stars, it could be a level of GNOME Klotski.
        walled.replace('A', if grid.matches('.').count() > 4 { "*" } else { "X" }),
        format!("Level 7\n{walled}"),
        format!("# an easy one\n{grid}"),
        spaced(" ").replace('x', "#"),
        spaced(","),
        rows.join("/") + "\n",
        rows.join(" ").replace('x', "#") + "\n",
        rows.join(" ").replace('.', "o") + " # mine\n",
        format!("12 {} 345\n", rows.join("/")),
        framed("*", "*", "*"),
        framed("+", "-", "|").replace('.', " "),
    ]
}

#[test]
fn in_a_lanes_board() {
    for seed in 0..ROUNDS {
        let side = 5 + seed as usize % 4;
        let count = 1 + seed / 4 % 2;
        let grid =
            |at| Grid::random(2 * seed + at, (side, side), side * side / 3, seed as usize % 3);
        let grids: Vec<Grid> = (0..count).map(grid).collect();
        let boards: Vec<Puzzle> = grids.iter().map(|grid| puzzle(&grid.text())).collect();
        let mut options = Options::default();
        options.file_name = Some(format!("{side}x{side}.csv"));
        for &format in Format::ALL {
            let name = Some("Warm up").filter(|_| seed % 5 == 0);
            let text = |board| write(board, name, format, options.file_name.as_deref()).ok();
            let texts: Option<Vec<_>> = boards.iter().map(text).collect();
            let text: String = texts.iter().flatten().map(|written| written.text()).collect();
            if !text.is_empty() {
                check_boards(
                    &text,
                    &boards,
                    &options,
                    matches!(format, Format::Csv | Format::Jams),
                    seed,
                );
            }
        }
        let styles: Vec<Vec<String>> = grids.iter().map(|grid| by_hand(&grid.rows())).collect();
        for style in 0..styles[0].len() {
            let text: String = styles.iter().map(|texts| &texts[style][..]).collect();
            check_boards(&text, &boards, &options, false, seed);
        }
    }
}

/// A position some random moves from this one.
pub fn wandered(text: &str, seed: u64) -> Puzzle {
    let (mut puzzle, mut random) = (puzzle(text), random(seed));
    for _ in 0..seed % 40 {
        let moves = puzzle.legal_moves(Metric::Moves);
        puzzle.play(moves.choose(&mut random).unwrap()).unwrap();
    }
    puzzle
}

pub const BRICKS: &str = "6,7,\n1,1,1,1,1,1,\n1,3,4,2,2,1,\n1,3,5,2,2,1,\n1,6,6,0,7,1,\n1,8,0,0,7,1,\n1,9,0,10,11,1,\n1,1,-1,-1,1,1,";

#[test]
fn in_a_blocks_board() {
    let gnome = "######\n#a**b#\n#a**c#\n#d  e#\n#df g#\n##--##\n    ..\n    ..";
    for seed in 0..ROUNDS {
        for model in ["BAAC/BAAC/DFFE/DGHE/I..J", BRICKS, gnome] {
            let boards = [wandered(model, seed)];
            for &format in Format::ALL {
                let Ok(written) = write(&boards[0], None, format, None) else { continue };
                if format != Format::Gnome {
                    check_boards(written.text(), &boards, &Options::default(), false, seed);
                    continue;
                }
                // Here the board is whatever is drawn, so its size is as the text shows it.
                for (text, entries) in survivors(written.text(), &Options::default(), seed) {
                    let ([rows, .., covered], want) =
                        (outline(entries[0].puzzle()), outline(&boards[0]));
                    let is_wall_set_apart = text.trim().contains("\n\n");
                    assert!(
                        rows + 1 >= want[0] && covered + SLIPS >= want[3] || is_wall_set_apart,
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn in_cases_of_the_rotation_game() {
    for seed in 0..ROUNDS {
        let cases = [0, 1, 2].map(|at| rotation::shuffled(3 * seed + at, [8, 8, 8]));
        let text = cases.iter().map(|case| rotation::text(case) + "\n").collect::<String>();
        for text in [text.clone() + "0\n", text.replace(' ', ""), text.replace(' ', ",")] {
            for (text, entries) in survivors(&text, &Options::default(), seed) {
                assert!(entries.iter().all(|entry| entry.puzzle().kind() == "rotation"), "{text}");
                let cells = entries.iter().flat_map(|entry| entry.puzzle().cells().concat());
                let symbols = cells.map(|symbol| symbol.parse::<u8>().unwrap());
                let shown = text.lines().flat_map(|line| line.split('#').next().unwrap().bytes());
                assert!(
                    symbols.eq(shown
                        .filter(|byte| b"123".contains(byte))
                        .map(|byte| byte - b'0')
                        .take(72)),
                    "{text}"
                );
            }
        }
    }
}

const CELLS: usize = 7;

/// Three moves, each a cycle of all cells, in this project's format, twsearch's and KPuzzle's.
fn definitions(random: &mut ChaCha8Rng) -> [String; 3] {
    let list = |numbers: &[usize], first: usize, between: &str| {
        Vec::from_iter(numbers.iter().map(|number| (number + first).to_string())).join(between)
    };
    let home = Vec::from_iter(0..CELLS);
    let (mut toml, mut tws, mut json) = (String::new(), String::new(), Vec::new());
    for name in ["A", "B", "C"] {
        let (mut cycle, mut sources) = (home.clone(), home.clone());
        cycle.shuffle(random);
        (0..CELLS).for_each(|at| sources[cycle[(at + 1) % CELLS]] = cycle[at]);
        toml += &format!("{name} = '({})'\n", list(&cycle, 1, " "));
        tws += &format!("Move {name}\nP\n{}\nEnd\n", list(&sources, 1, " "));
        json.push(format!(r#""{name}": {{"P": {{"permutation": [{}]}}}}"#, list(&sources, 0, ",")));
    }
    let orbits = format!(r#"[{{"orbitName": "P", "numPieces": {CELLS}, "numOrientations": 1}}]"#);
    [
        format!(
            "cells = {CELLS}\nsolved = '{}'\n[moves]\n{toml}D = '(1 2)(3 4)'\n",
            list(&home, 1, " ")
        ),
        format!(
            "Set P {CELLS} 1\nSolved\nP\n{}\nEnd\n{tws}MoveSequence D A B C'\n",
            list(&home, 1, " ")
        ),
        format!(
            r#"{{"orbits": {orbits}, "defaultPattern": {{"P": {{"pieces": [{}]}}}}, "moves": {{{}}}, "derivedMoves": {{"D": "A B C'"}}}}"#,
            list(&home, 0, ","),
            json.join(",\n")
        ),
    ]
}

#[test]
fn in_a_definition() {
    for seed in 0..10 * ROUNDS {
        let mut random = random(seed);
        for text in definitions(&mut random) {
            let (clean, text) = (text.parse::<Definition>().unwrap(), damage(&text, &mut random));
            let Ok(read) = text.parse::<Definition>() else { continue };
            let is_said = !Entry::new(Puzzle::Permute(read.solved())).notes().is_empty();
            let cells = read.solved().picture().concat().len();
            assert!(cells == CELLS || text.contains('#'), "the cells of\n{text}");
            // A move that is named like a rotation, or does what another does, is still defined.
            let is_defined = |name: &&str| read.scrambled(name).is_ok();
            let renamed = read.generators().filter(|name| clean.scrambled(name).is_err()).count();
            let kept = ["A", "B", "C", "D"].into_iter().filter(is_defined).count();
            let shown = kept + renamed + text.matches(['#', 'x', 'v']).count().min(SLIPS);
            assert!(
                shown >= 4 || is_said || read.generators().count() >= clean.generators().count(),
                "the moves of\n{text}"
            );
        }
    }
}

#[test]
fn in_positions() {
    type Style<'a> = dyn Fn(&Vec<String>) -> String + 'a;
    let mut options = Options::default();
    options.definition = Definition::built_in("loopover:3x3").ok();
    for seed in 0..ROUNDS {
        let mut random = random(seed);
        let boards = [(); 2].map(|()| {
            let mut pieces: Vec<char> = ('1'..='9').collect();
            pieces.shuffle(&mut random);
            pieces.into_iter().map(String::from).collect::<Vec<_>>()
        });
        let rows =
            |board: &Vec<String>| Vec::from_iter(board.chunks(3).map(<[_]>::concat)).join("\n");
        let styles: [&Style; 5] = [
            &|board| board.join(" "),
            &|board| format!("Mine:\n{}", board.join(",")),
            &|board| {
                rows(board)
                    .chars()
                    .map(|mark| if mark == '\n' { mark } else { (mark as u8 + 16).into() })
                    .collect()
            },
            &|board| format!("Scramble s\ncells\n{}\nEnd", board.join(" ")),
            &|board| {
                format!(
                    r#"{{"cells": {{"pieces": {:?}}}}}"#,
                    Vec::from_iter(board.iter().map(|piece| piece.as_bytes()[0] - b'1'))
                )
            },
        ];
        for style in styles {
            let text: String = boards.iter().map(|board| style(board) + "\n").collect();
            for (text, entries) in survivors(&text, &options, seed) {
                for (entry, board) in entries.iter().zip(&boards) {
                    let Puzzle::Permute(position) = entry.puzzle() else { panic!() };
                    // Two slips can move one piece, but leave the others in their order.
                    let read = position.to_string();
                    let is_moved = |piece: &String| {
                        read.split(' ')
                            .filter(|own| own != piece)
                            .eq(board.iter().filter(|own| *own != piece))
                    };
                    let differences = read.split(' ').zip(board).filter(|(a, b)| a != b).count();
                    assert!(
                        differences <= SLIPS
                            || board.iter().any(is_moved)
                            || entry.notes().concat().contains("no set"),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn in_a_list_of_moves() {
    let (board, at_once) = (
        puzzle("..B.../..B.../AAB.../....../....../......"),
        Budget::default().with_deadline(|| true),
    );
    for seed in 0..10 * ROUNDS {
        for text in [
            "B+1 B+2 A+1 A-1 A+4",
            "B down 1; B down 2; A right 1; A left 1; A right 4",
            "1. BD1\n2. BD2\n3. AR1\n4. AL1\n5. AR4",
            r#"["B+1", "B+2", "A+1", "A-1", "A+4"]"#,
        ] {
            let text = damage(text, &mut random(seed));
            let length = match board.grade(&text, Metric::Moves, &at_once).verdict {
                Verdict::Illegal { .. } => continue,
                Verdict::Optimal { length, .. }
                | Verdict::Longer { length, .. }
                | Verdict::Unproved { length, .. }
                | Verdict::Unfinished { length, .. } => length as usize,
                other => panic!("{other:?}"),
            };
            // A car may be named by all its letters.
            let named =
                text.replace("aA", "A").replace("Aa", "A").replace("AA", "A").replace("BB", "B");
            let shown = named
                .lines()
                .map(|line| line.split('#').next().unwrap().matches(['A', 'B', 'a']).count());
            assert!(length >= shown.sum(), "{text}");
        }
    }
}
