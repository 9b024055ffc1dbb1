//! Twisty puzzles as their solvers use them: facelets, notation, phases and random positions.

use std::collections::HashMap;

use fewest::levels::Scrambler;
use fewest::permute::{Definition, Position};
use fewest::text::{Entry, Options};
use fewest::{Algorithm, Budget, Heuristic, Metric, Outcome, Puzzle, Strategy};

use crate::support::permute::Toy;
use crate::{position, shortest};

/// After `R`.
const FACES: &str = "UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB";
const NET: &str =
    "   UUF\n   UUF\n   UUF\nLLLFFDRRRUBB\nLLLFFDRRRUBB\nLLLFFDRRRUBB\n   DDB\n   DDB\n   DDB";

fn built_in(name: &str) -> Definition {
    Definition::built_in(name).unwrap()
}

fn entries(definition: &Definition, text: &str) -> Vec<Result<Entry, String>> {
    let mut options = Options::default();
    options.definition = Some(definition.clone());
    Entry::parse_all(text, options).map(|read| read.map_err(|error| error.to_string())).collect()
}

fn spelled(text: &str, signs: [&str; 6], gap: &str) -> String {
    let sign =
        |mark: char| "URFDLB".find(mark).map_or(mark.into(), |at| format!("{}{gap}", signs[at]));
    text.chars().map(sign).collect()
}

fn drawn(position: &Position) -> String {
    let rows = position.net().unwrap().picture().into_iter();
    rows.map(|row| String::from_iter(row.into_iter().map(|own| own.unwrap_or(" ".into()))) + "\n")
        .collect()
}

#[test]
fn facelets_in_any_signs_and_shape_are_the_same_cube() {
    let cube = built_in("cube:3");
    let turned = Puzzle::Permute(cube.scrambled("R").unwrap());
    let framed =
        format!("   +---+\n{}\n   +---+", NET.replace("\nL", "\n|L").replace("BB\n", "BB|\n"));
    let shapes = [
        FACES,
        &FACES.replace(' ', ""),
        &FACES.replace(' ', "\n"),
        &FACES.replace(' ', "\n\n"),
        NET,
        &NET.replace(' ', ""),
        &framed,
    ];
    let signs = [
        "U R F D L B",
        "u r f d l b",
        "w r g y o b",
        "B U R L D F",
        "0 1 2 3 4 5",
        "⬜\u{FE0F} 🟥 🟩 🟨 🟧 🟦",
        "white red green yellow orange blue",
    ];
    for shape in shapes {
        for signs in signs.map(|own| <[&str; 6]>::try_from(Vec::from_iter(own.split(' '))).unwrap())
        {
            for gap in ["", " ", ","].into_iter().skip(usize::from(signs[0] == "white")) {
                let text = format!("U2\n{}\nR", spelled(shape, signs, gap));
                let read = Vec::from_iter(
                    entries(&cube, &text)
                        .into_iter()
                        .map(|own| own.map(|own| own.puzzle().clone())),
                );
                assert_eq!(read[1..], [Ok(turned.clone()), Ok(turned.clone())], "{text}");
            }
        }
    }
    let spaced = entries(&cube, &spelled(FACES, ["U", "R", "F", "D", "L", "B"], " "));
    assert!(spaced[0].as_ref().unwrap().notes()[0].contains("took the letters for facelets"));
}

#[test]
fn a_net_reads_back_and_so_do_the_pieces() {
    for name in ["cube:2", "cube:3"] {
        let (cube, mut scramble) = (built_in(name), String::new());
        for turn in "R U' F2 D L' B x R2 y' U F z2 D' L B2 R'".split(' ') {
            scramble += turn;
            let own = cube.scrambled(&scramble).unwrap();
            for text in [drawn(&own), own.to_string(), own.to_string().replace(' ', "\n")] {
                assert_eq!(position(&cube, &text), Ok(Puzzle::Permute(own.clone())), "{text}");
            }
        }
    }
}

#[test]
fn a_slip_in_the_facelets_is_an_error_that_names_it() {
    let (cube, line) = (built_in("cube:3"), FACES.replace(' ', ""));
    let changed = |at: usize, sign: &str| format!("{}{sign}{}", &line[..at], &line[at + 1..]);
    let cases = [
        (changed(7, "B"), "the edge at UF shows B F, and no piece does"),
        (changed(7, "D"), "the edge at DF shows D F, and the one at UF does too"),
        (changed(8, "q"), "the corner at URF shows q R D"),
        (changed(4, "R"), "the centres of U and R are both R"),
        (changed(4, ""), "53 facelets"),
        (spelled(&changed(4, "UU"), ["w", "r", "g", "y", "o", "b"], ""), "55 facelets"),
        (NET.replacen("FFD", "FD", 1), "53 facelets"),
        ("UUUURRRRFFFFDDDDLLLLBBBB".into(), "24 facelets"),
        ("U:\nUUFUUFUUF".into(), "one face"),
    ];
    for (text, cause) in cases {
        let read = entries(&cube, &text);
        assert!(matches!(&read[..], [Err(error)] if error.contains(cause)), "{text}: {read:?}");
    }
    assert!(cube.scrambled(FACES).unwrap_err().message().contains("facelets"));
    let own: Definition = include_str!("../../puzzles/cube3.toml").parse().unwrap();
    assert!(matches!(&entries(&own, NET)[..], [Err(error)] if error.contains("facelets")));
    let moves = entries(&cube, &format!("{}\n{}", cube.solved(), "R U F\n".repeat(20)));
    assert!(moves.len() == 21 && moves.iter().all(Result::is_ok));
}

fn pieces(cube: &Definition, text: &str) -> Result<Puzzle, String> {
    position(cube, text).map_err(|error| error.to_string())
}

#[test]
fn a_list_of_pieces_is_a_position_and_never_a_scramble() {
    let (cube, small) = (built_in("cube:3"), built_in("cube:2"));
    let after = |cube: &Definition, moves| Ok(Puzzle::Permute(cube.scrambled(moves).unwrap()));
    // After `F`.
    let (edges, corners) =
        ("LF UR UB UL RF DR DB DL FU FD BR BL", "LFU URB UBL LDF RUF RFD DLB DBR");
    let list = format!("{edges} {corners}");
    for text in [
        list.clone(),
        list.to_lowercase(),
        list.replace(' ', "\n"),
        format!("['{}']", list.replace(' ', "', '")),
        format!("{list} U L F R B D"),
        format!("{edges}\n{corners}"),
        format!("{corners} {edges}"),
    ] {
        assert_eq!(pieces(&cube, &text), after(&cube, "F"), "{text}");
    }
    assert_eq!(pieces(&small, corners), after(&small, "F"));
    // After `L`, which moves the corner that the small cube holds still.
    assert_eq!(pieces(&small, "UFR URB BDL BLU DRF FUL FLD DBR"), after(&small, "L"));
    let from_text: Definition = include_str!("../../puzzles/cube3.toml").parse().unwrap();
    for (cube, text, cause) in [
        (&cube, list.replace("UR ", "UD "), "`UD` is no piece"),
        (&cube, list.replace("UR ", "BU "), "UB for the second time"),
        (&cube, list.replace("URB", "UBR"), "`UBR` is no piece"),
        (&cube, list.replace("UR ", ""), "19 pieces"),
        (&cube, edges.into(), "12 pieces"),
        (&cube, cube.solved().to_string().replace(" UF ", " FU "), "piece FU"),
        (&small, list.clone(), "20 pieces"),
        (&from_text, list.clone(), "only cube:2 and cube:3"),
    ] {
        let read = pieces(cube, &text);
        assert!(read.as_ref().is_err_and(|error| error.contains(cause)), "{text}: {read:?}");
    }
    assert!(cube.scrambled(&list).unwrap_err().message().contains("no scramble"));
    assert_eq!(pieces(&cube, "RU FR"), after(&cube, "R U F R"));
    let masked = cube.with_goal(&format!("{}{}", "c ".repeat(8), "e ".repeat(12))).unwrap();
    let turned = cube.scrambled("U").unwrap().to_string();
    assert_eq!(pieces(&masked, &turned), after(&masked, "U"));
}

#[test]
fn faces_in_another_common_order_are_read_with_a_note() {
    let cube = built_in("cube:3");
    let scrambled = cube.scrambled("R U F' D2 L B' U2 R").unwrap();
    let rows = Vec::from_iter(drawn(&scrambled).lines().map(String::from));
    let face = |letter: char| {
        let (column, band) =
            [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (3, 1)]["URFDLB".find(letter).unwrap()];
        String::from_iter(rows[3 * band..][..3].iter().map(|row| &row[3 * column..][..3]))
    };
    let listed = |order: &'static str| (String::from_iter(order.chars().map(face)), order);
    let by_rows = (rows.concat().replace(' ', ""), "net's rows");
    for (text, order) in [listed("ULFRBD"), listed("UDFBLR"), listed("FRBLUD"), by_rows] {
        let entry = entries(&cube, &spelled(&text, ["w", "r", "g", "y", "o", "b"], "")).remove(0);
        let entry = entry.unwrap_or_else(|error| panic!("{order}: {error}"));
        assert_eq!(entry.puzzle(), &Puzzle::Permute(scrambled.clone()), "{order}");
        assert!(entry.notes()[0].contains(order), "{:?}", entry.notes());
    }
}

#[test]
fn a_typo_in_a_long_scramble_is_named() {
    let long = "D2 L2 B' D2 R2 B R2 B L2 B2 U' B2 D2 R U2 F R D L' ";
    for (name, text) in [
        ("cube:3", format!("{long}Q")),
        ("cube:3", format!("{long}{long}Q U")),
        ("cube:3", format!("Q {long}{long}")),
        ("cube:3", format!("{long}{long}Q").replace(' ', "")),
        ("cube:3", format!("{}Q", "R U F ".repeat(13))),
        ("cube:2", "R U2 F' R2 U F2 R' U2 F R2 Q".into()),
    ] {
        let cube = built_in(name);
        for error in [cube.scrambled(&text).unwrap_err(), position(&cube, &text).unwrap_err()] {
            assert!(error.message().contains("`Q` is not a move"), "{text}: {error}");
        }
    }
}

#[test]
fn a_timers_list_gives_scrambles_named_by_their_numbers() {
    let cube = built_in("cube:3");
    let header = "Generated By csTimer on 2024-05-01\nsolves/total: 2/3\n\nsingle\n    best: 9.05\n\n\
                  avg of 5\n    current: DNF (σ = 0.00)\nMean: 1:02.33\n\nTime List:\n";
    let lists = [
        "1. 14.20   D R' B \n2. (9.05)   (L2 F)2 \n12. DNF(12.3)   [R, U]",
        "1) D R' B\n2) (L2 F)2\n12)[R, U]",
        "1. 1:02.33+[a #1 skip]   D R' B   @2024-05-01 10:02:11\n2. (DNF(9.05)[pop])   (L2 F)2\n12. 9.05=4.00+5.05   [R, U]",
        "No.;Time;Comment;Scramble;Date;P.1\n1;14.20;;D R' B;2024-05-01 10:02:11;14.20\n\
         2;DNF(9.05);\"a;b\";(L2 F)2;01/05/2024 10:03;9.05\n12;9.05+;;[R, U];2024-05-01 10:04:00;7.05",
    ];
    let wanted = [("1", "D R' B"), ("2", "L2 F L2 F"), ("12", "R U R' U'")].map(|(name, moves)| {
        Ok((Some(name.to_owned()), Puzzle::Permute(cube.scrambled(moves).unwrap())))
    });
    for list in lists {
        for header in ["", header, "avg of 5: 10.15\n\nTime List:\n", "由csTimer生成\n单次\n"]
        {
            let named = |entry: Entry| (entry.name().map(String::from), entry.puzzle().clone());
            let read = entries(&cube, &format!("{header}{list}")).into_iter();
            assert_eq!(
                Vec::from_iter(read.map(|entry| entry.map(named))),
                wanted,
                "{header}{list}"
            );
        }
    }
    let faulty = entries(&cube, &format!("1. 14.20\n2. 9.05   R Q\n3. {FACES}"));
    for (read, cause) in faulty.iter().zip(["no scramble", "line 2, column 13: `Q`", "facelets"]) {
        assert!(read.as_ref().is_err_and(|error| error.contains(cause)), "{read:?}");
    }
}

#[test]
fn an_impossible_cube_says_why() {
    let cube = built_in("cube:3");
    let cases: [(&[(usize, usize)], _); 3] = [
        (&[(8, 9), (9, 20)], "a corner is twisted"),
        (&[(5, 10)], "an edge is flipped"),
        (&[(5, 7), (10, 19)], "two pieces are swapped"),
    ];
    for (swaps, reason) in cases {
        let mut signs = Vec::from_iter(FACES.chars().filter(|&sign| sign != ' '));
        swaps.iter().for_each(|&(a, b)| signs.swap(a, b));
        let entry = entries(&cube, &String::from_iter(signs)).remove(0).unwrap();
        assert_eq!(entry.note_if_unsolvable().as_deref(), Some(reason));
        assert_eq!(entry.puzzle().solve(Metric::Moves, &Budget::default()), Outcome::Unsolvable);
    }
}

#[test]
fn a_scramble_may_leave_the_cube_turned_round() {
    let same = [
        ("cube:3", "y R y'", "B"),
        ("cube:3", "x y z2", ""),
        ("cube:3", "R y", "F"),
        ("cube:3", "Rw U", "L U"),
        ("cube:3", "r u' f2", "Rw Uw' Fw2"),
        ("cube:3", "M", "R L'"),
        ("cube:3", "M2 E2 S2", "R2 L2 U2 D2 F2 B2"),
        ("pyraminx", "U l' R b", "U R b l2"),
    ];
    for (name, written, plain) in same {
        let puzzle = built_in(name);
        assert_eq!(
            puzzle.scrambled(written).unwrap(),
            puzzle.scrambled(plain).unwrap(),
            "{written}"
        );
    }
    let small = built_in("cube:2");
    assert_eq!(small.scrambled("L").unwrap(), small.scrambled("R").unwrap());
    assert_eq!(small.scrambled("D U' z").unwrap(), small.solved());
}

#[test]
fn the_pyraminx_and_the_skewb_have_their_known_sizes() {
    for (name, positions) in [("pyraminx", 933_120.0 * 81.0), ("skewb", 3_149_280.0)] {
        assert_eq!(fewest::front::least_positions(&built_in(name).solved().into()), positions);
    }
    // The sledgehammer cycles three edges of the one, and swaps two pairs of centres of the other.
    assert_eq!(built_in("pyraminx").scrambled("(R' L R L')3"), built_in("pyraminx").scrambled(""));
    assert_eq!(built_in("skewb").scrambled("(R' L R L')6"), built_in("skewb").scrambled(""));
}

fn random(definition: &Definition, count: usize) -> Vec<Puzzle> {
    let solved = Puzzle::Permute(definition.solved());
    let mut scrambler = Scrambler::new(&solved, solved.usual_metric(), 7).unwrap();
    let next = |_| {
        let (position, scramble) = scrambler.next_scramble(&Budget::default()).unwrap();
        let mut end = solved.clone();
        scramble.iter().for_each(|turn| end.play(turn).unwrap());
        assert_eq!(end, position);
        position
    };
    (0..count).map(next).collect()
}

#[test]
fn phases_give_short_solutions_of_cubes_and_of_other_puzzles() {
    let loopover = built_in("loopover:4x4").with_phases("<3H,4H,3V,4V> <4H,4V>").unwrap();
    let cases = [
        (built_in("cube:3"), Metric::Moves, 21),
        (built_in("cube:3"), Metric::Steps, 34),
        (loopover, Metric::Moves, 30),
    ];
    for (definition, metric, most) in cases {
        for puzzle in random(&definition, 3) {
            let budget = Budget::default().with_good_enough(most);
            let report = puzzle.search(metric, Strategy::default(), &budget).unwrap();
            assert_eq!(report.stats.method, "phases");
            assert!(
                matches!(&report.outcome, Outcome::Limit { lower_bound: 3..=12, best: Some(best), .. } if best.len() <= most as usize),
                "{report:?}"
            );
        }
    }
    assert!(built_in("cube:3").with_phases("U,Q").is_err());
}

#[test]
fn random_positions_are_equally_likely() {
    let twisted: Definition = "cells = 3\ntwists = 2\nsolved = 'a a b'\ngoal = 'b ? ?'\nmoves.A = '(1 2+1 3+1)'\nmoves.B = '(1 2)'".parse().unwrap();
    for (definition, positions) in [(built_in("loopover:2x2"), 24), (twisted, 12)] {
        let mut counts = HashMap::new();
        random(&definition, 100 * positions)
            .into_iter()
            .for_each(|own| *counts.entry(format!("{own:?}")).or_insert(0) += 1);
        assert_eq!(counts.len(), positions);
        assert!(counts.values().all(|count| (65..135).contains(count)), "{:?}", counts.values());
    }
}

#[test]
fn gaps_solve_tall_stacks_and_agree_with_tables() {
    let by = |puzzle: &Puzzle, algorithm, heuristic| {
        let report = puzzle.search(
            puzzle.usual_metric(),
            Strategy::new(algorithm, heuristic),
            &Budget::default(),
        );
        report.unwrap().outcome.shortest().unwrap().len()
    };
    for puzzle in [random(&built_in("pancake:8"), 8), random(&built_in("topspin:6,4"), 4)].concat()
    {
        let length = by(&puzzle, Algorithm::IdaStar, Heuristic::Pdb);
        assert_eq!(
            [Algorithm::IdaStar, Algorithm::AStar].map(|own| by(&puzzle, own, Heuristic::Gap)),
            [length; 2]
        );
    }
    let stack =
        position(&built_in("pancake:20"), "7 13 1 4 9 5 15 6 16 12 11 20 2 19 17 18 14 8 10 3");
    assert_eq!(shortest(&stack.unwrap(), Metric::Moves), Some(19));
}

#[test]
fn any_phases_leave_answers_and_bounds_true() {
    let mut by_phases = 0;
    for (seed, phases) in (0..120).zip(["A", "A2", "A; A2", "z"].repeat(30)) {
        let (toy, metric) =
            (Toy::random(seed), [Metric::Moves, Metric::Steps, Metric::Moves][seed as usize % 3]);
        let Some((length, _)) = toy.shortest(metric == Metric::Steps) else { continue };
        let definition =
            toy.definition().parse::<Definition>().unwrap().with_phases(phases).unwrap();
        let (puzzle, budget) = (position(&definition, &toy.position()).unwrap(), Budget::default());
        let report =
            puzzle.search(metric, Strategy::default(), &budget.with_good_enough(u32::MAX)).unwrap();
        by_phases += usize::from(report.stats.method == "phases");
        match report.outcome {
            Outcome::Limit { lower_bound, best, .. } => {
                assert!((lower_bound as usize..=best.unwrap().len()).contains(&length), "{seed}");
            }
            other => assert_eq!(other.shortest().map(<[_]>::len), Some(length), "{seed}"),
        }
    }
    assert!(by_phases > 10, "{by_phases}");
}
