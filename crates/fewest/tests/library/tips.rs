//! Tips, which are solved apart from the rest of a puzzle.

use fewest::Metric::{Moves, Steps};
use fewest::permute::Definition;
use fewest::text::{Entry, Options};
use fewest::{Budget, Move, Outcome, Puzzle};

use crate::{position, shortest};

fn pyraminx() -> Definition {
    Definition::built_in("pyraminx").unwrap()
}

fn spell(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
}

#[test]
fn each_twisted_tip_of_a_pyraminx_takes_one_more_move() {
    let (pyraminx, body) = (pyraminx(), "U L' B R' U B' L R U' L B'");
    let length = |moves: &str| shortest(&position(&pyraminx, moves).unwrap(), Moves).unwrap();
    assert_eq!(length(&format!("{body} u l' r b'")), length(body) + 4);
    assert_eq!(["u", "U u'", "u l u2", "U L' u b'"].map(length), [1, 2, 1, 4]);
    let without_tips = pyraminx.with_generators("U,L,R,B").unwrap();
    assert_eq!(shortest(&position(&without_tips, "U u").unwrap(), Moves), None);
}

#[test]
fn a_pyraminx_that_is_written_without_tips_has_solved_ones() {
    let (pyraminx, short) = (pyraminx(), "FLR+1 FDL FRD DRL FR+1 LR+1 FL DF DL DR");
    let after = |moves| Puzzle::Permute(pyraminx.scrambled(moves).unwrap());
    let (rows, tips) = (short.replace("DRL ", "DRL\n"), "tU tL+1 tR tB");
    let text = format!("{short}\n{rows}\n{rows}\n{tips}\n{short} {tips}\n{rows}\nu");
    let mut options = Options::default();
    options.definition = Some(pyraminx.clone());
    let read = Entry::parse_all(&text, options).map(|entry| entry.unwrap().puzzle().clone());
    assert_eq!(Vec::from_iter(read), ["U", "U", "U l", "U l", "U", "u"].map(after));
    let aimed = pyraminx.with_goal(short).unwrap();
    assert_eq!(shortest(&position(&aimed, "b").unwrap(), Moves), Some(2));
}

/// A second goal that is the same as the first keeps the tips in the search, which is the reference.
#[test]
fn tips_give_what_a_search_of_the_whole_puzzle_gives() {
    let puzzle = |goal: String, scramble: &str| {
        let text = format!(
            "goal = {goal}\nset = [{{name = 'a', cells = 4}}, {{name = 'b', cells = 2, twists = 4}}]\n\
             moves = {{B = '(1 2 3)', D = '(3 4)', A = '(5+1)', C = '(6+1)'}}"
        );
        Puzzle::Permute(text.parse::<Definition>().unwrap().scrambled(scramble).unwrap())
    };
    let budget = Budget::default();
    for goal in ["1 2 3 4 5 6", "1 ? ? 4 5+1%2 ?", "1 2 3 4 ?+3 6+2"] {
        for scramble in ["A2 C'", "B D A C2", "D B' D A2 C2", "B"] {
            let apart = puzzle(format!("'{goal}'"), scramble);
            let whole = puzzle(format!("['{goal}', '{goal}']"), scramble);
            for metric in [Moves, Steps] {
                let facts = |puzzle: &Puzzle| {
                    let all = puzzle.solve_all(metric, &budget).unwrap();
                    let analysis = puzzle.analyze(metric, &budget).unwrap();
                    (
                        spell(puzzle.solve(metric, &budget).shortest().unwrap()),
                        Vec::from_iter(all.shortest().unwrap().iter().map(|moves| spell(moves))),
                        (analysis.states(), analysis.distances().to_vec(), analysis.length(metric)),
                        puzzle.distance_map(metric, &budget).unwrap().distance(puzzle).unwrap(),
                    )
                };
                assert_eq!(facts(&apart), facts(&whole), "{goal}, {scramble}, {metric}");
            }
        }
    }
}

#[test]
fn a_solution_that_is_good_enough_or_shortened_turns_the_tips_too() {
    let puzzle = position(&pyraminx(), "U L' B R' U B' L R U' L B' u l' r b'").unwrap();
    let hasty = puzzle.solve(Moves, &Budget::default().with_good_enough(60));
    let known = puzzle.clone().play_text("b r' l u u B L' U R' L' B U' R B' L U'").unwrap();
    let shortened =
        puzzle.improve(Some(&known), Moves, Default::default(), &Budget::default(), |_| {});
    let Outcome::Solved(best) = shortened.unwrap().outcome else { panic!() };
    assert_eq!(Some(best.len()), shortest(&puzzle, Moves));
    assert!(hasty.best().is_some_and(|moves| moves.len() >= best.len()));
}
