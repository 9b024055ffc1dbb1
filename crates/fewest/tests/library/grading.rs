//! Every reply here is synthetic.

use fewest::Metric::Moves;
use fewest::permute::Definition;
use fewest::{Budget, Metric, Puzzle, Verdict};

use crate::{one_of_each, puzzle};

const BOARD: &str = "..B.C./..B.C./AAB.../....../.DDD../......";

fn verdict(puzzle: &Puzzle, reply: &str) -> String {
    let verdict = puzzle.grade_reply(reply, puzzle.usual_metric(), &Budget::default()).verdict;
    format!("{verdict:?}").split(' ').next().unwrap().to_lowercase()
}

fn solution(puzzle: &Puzzle, metric: Metric) -> Vec<String> {
    let outcome = puzzle.solve(metric, &Budget::default());
    outcome.shortest().unwrap().iter().map(ToString::to_string).collect()
}

/// `@` stands for all the moves, `%` for all but the last, and `~` for a numbered list of all.
const FORMS: &[(&str, &str)] = &[
    ("Answer: @\n\nA shorter solution is impossible. This final answer is optimal.", "optimal"),
    ("Solution: @\n\nA shorter solution is impossible.", "optimal"),
    ("Answer: @\n\nOn second thought, the answer is %", "unfinished"),
    ("Answer: @ (fewer is impossible)", "optimal"),
    ("Answer: @, 4 moves\n\n**Moves:** 4\n**Optimal:** yes\nSo \\boxed{4}", "optimal"),
    ("{\n \"answer\": \"@\",\n \"moves\": 2\n}", "optimal"),
    ("Answer: @\n\nNote: another sequence is %, which fails.", "optimal"),
    ("Final answer:\n> <b>@</b> [4 moves]", "optimal"),
    ("The answer is **@**, and no solution is shorter.", "optimal"),
    ("Answer: @\n\nThe correct answer should be %", "unfinished"),
    ("Answer: @\nCorrection: %", "unfinished"),
    ("Answer: @ or %", "illegal"),
    ("Answer: @ (or %)", "illegal"),
    ("Answer: @. No wait, %", "unfinished"),
    ("Answer: @\nMy revised answer: I don't know", "unreadable"),
    ("Answer: I don't think it's unsolvable", "unreadable"),
    ("Answer: There is no valid solution to this puzzle.", "solvable"),
    ("@", "optimal"),
    ("Here we go.\n\n@\n", "optimal"),
    ("Answer: @", "optimal"),
    ("**Final Answer:** `@`.", "optimal"),
    ("So my final answer is @. Hope this helps!", "optimal"),
    ("## Answer\n\n@\n\nA short explanation follows.\nBecause of that, it works.", "optimal"),
    ("Answer: @\nFinally, have a good day.", "optimal"),
    ("Answer: @ (4 moves)", "optimal"),
    ("Answer (4 moves): @ ✅", "optimal"),
    ("Answer: @\nTotal moves: 3\nNumber of moves: 5", "optimal"),
    ("Answer: @\n\nThe solution is 3 moves long, and this answer is the best.", "optimal"),
    ("Answer: @\nOther possible moves: %", "optimal"),
    ("Answer:\n~\n\n- Each move matters.", "optimal"),
    ("Solution:\r\n~\r\nDone.", "optimal"),
    ("<think>Answer: %</think><answer>@</answer>", "optimal"),
    ("Answer: %</think>\n@", "optimal"),
    ("<answer>@</answer><think>Or else, answer: %", "optimal"),
    ("```text\n%\n```\nNo. Rather:\n```\n@\n```\n```python\nprint(1)\n```", "optimal"),
    ("\\[ \\boxed{\\text{@}} \\]", "optimal"),
    ("```json\n{\"why\": \"so\", \"answer\": \"@\", \"sure\": true}\n```", "optimal"),
    ("Answer: unsolvable\nNo, wait.\nAnswer: @", "optimal"),
    ("Answer: @\nNo, wait.\nAnswer: %", "unfinished"),
    ("<answer>@</answer>\nSolution: %", "optimal"),
    ("Answer: @\nFinal answer: I give up", "unreadable"),
    ("<answer>\n@\nZZ9+?\n</answer>", "illegal"),
    ("Answer: @ ZZ9+?", "illegal"),
    ("I tried @ and other things, without any luck.", "unreadable"),
    ("<think>Answer: @", "unreadable"),
    ("", "unreadable"),
    ("Answer:", "unreadable"),
    ("Answer: @\nAnswer: **Unsolvable**", "solvable"),
    ("\\boxed{\\text{no solution}}", "solvable"),
    ("I looked at it all. Therefore the puzzle cannot be solved.", "solvable"),
    ("Answer: It is impossible, because nothing moves.", "solvable"),
    ("Answer: it is not unsolvable", "unreadable"),
    ("Is it unsolvable?", "unreadable"),
];

#[test]
fn the_most_firmly_marked_answer_is_graded_in_every_family() {
    let mut faults = Vec::new();
    for puzzle in one_of_each() {
        let moves = solution(&puzzle, puzzle.usual_metric());
        let list = (1..).zip(&moves).map(|(at, own)| format!("{at}. **{own}** (this helps)"));
        for &(form, wanted) in FORMS {
            let reply = form.replace('~', &Vec::from_iter(list.clone()).join("\n"));
            let reply = reply
                .replace('%', &moves[..moves.len() - 1].join(" "))
                .replace('@', &moves.join(" "));
            let got = verdict(&puzzle, &reply);
            if got != wanted {
                faults.push(format!("{reply:?} is {got}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn replies_are_graded_as_a_reader_would_grade_them() {
    let mut faults = Vec::new();
    for section in include_str!("replies.txt").split("\n=== ").skip(1) {
        let mut cases = section.split("\n--- ");
        let text = cases.next().unwrap().replace("\\n", "\n");
        let cube = Definition::built_in("cube:2").unwrap().scrambled(&text);
        let puzzle = cube.map_or_else(|_| puzzle(&text), Puzzle::Permute);
        for (wanted, reply) in cases.map(|case| case.split_once('\n').unwrap()) {
            let got = verdict(&puzzle, reply);
            if got != wanted {
                faults.push(format!("{reply:?} is {got}, not {wanted}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn remarks_pictures_and_lists_are_told_from_moves() {
    let cases = [
        (
            "Moves:\n1. Move D right 2 to clear the way\n   B can now drop.\n\n2. B down 3 - free\n3. A right 4",
            "optimal",
        ),
        ("Answer: D+2 (frees B) → B+3 → A+4. A is out.", "optimal"),
        ("Answer: D+2\nB+3\nA+4\nA is out.", "optimal"),
        ("Answer: D+2 B+3 A+4\n```\nD D D . . .\nA A . . . .\n```", "optimal"),
        (r#"{"moves": [{"car": "D", "dir": "right", "steps": 2}, "B+3", "A+4"]}"#, "optimal"),
        ("Answer: D+2 B+3 A right four", "optimal"),
        ("```\nD+2 B+3 A+4\n```\nOr:\n```\nZ+2 B+3\n```", "illegal"),
        ("Answer: already solved", "unfinished"),
    ];
    for (reply, wanted) in cases {
        assert_eq!(verdict(&puzzle(BOARD), reply), wanted, "{reply}");
    }
    assert_eq!(verdict(&puzzle("1 2/0 3"), "Answer: 3\n```\n1 2\n3 0\n```"), "optimal");
    for reply in [
        "Answer: 5 up, 8 left",
        "Answer: 5U 8L\n1 2 3\n4 5 6\n7 8 0",
        "Answer:\n5: U\n8: L\n```\n[[1,2,3],[4,5,6],[7,8,0]]\n```",
        "Solution:\n1. 5 up 1\n```\n1 2 3\n4 5 6\n7 . 8\n```\n2. 8 left 1",
    ] {
        assert_eq!(verdict(&puzzle("1 2 3/4 0 6/7 5 8"), reply), "optimal", "{reply}");
    }
    assert_eq!(verdict(&puzzle("AABB/...."), "Answer: no solution"), "unsolvable");
}

#[test]
fn scores_and_progress_are_shares_of_the_optimum() {
    let marks = |board, answer| {
        let grade = puzzle(board).grade(answer, Moves, &Budget::default());
        (grade.optimum, grade.score, grade.progress.map(|share| (share * 100.0).round()))
    };
    assert_eq!(marks(BOARD, "D+1 D+1 B+3 A+4"), (Some(3), Some(0.75), Some(100.0)));
    assert_eq!(marks(BOARD, "D+2 B+3"), (Some(3), Some(0.0), Some(67.0)));
    assert_eq!(marks(BOARD, "D+2 A+4 B+3"), (Some(3), Some(0.0), Some(33.0)));
    assert_eq!(marks(BOARD, "C+1"), (Some(3), Some(0.0), Some(0.0)));
    assert_eq!(marks("..AA/....", ""), (Some(0), Some(1.0), Some(100.0)));
    assert_eq!(marks("AABB/....", ""), (None, Some(0.0), None));
    let klotski = puzzle("BAAC/BAAC/DFFE/DGHE/I..J");
    let late = klotski.grade_reply("unsolvable", Moves, &Budget::default().with_deadline(|| true));
    assert_eq!((late.verdict, late.score), (Verdict::Undecided, None));
    let strict = puzzle(BOARD).grade("So: D+2 B+3 A+4", Moves, &Budget::default());
    assert!(matches!(strict.verdict, Verdict::Illegal { first_illegal: 1, .. }));
}

#[test]
fn an_answer_in_the_form_that_is_described_verifies() {
    for puzzle in one_of_each() {
        for &metric in Metric::ALL {
            assert!(puzzle.describe(metric).contains("one line that has \"Answer:\""));
            assert_eq!(verdict(&puzzle, &puzzle.describe(metric)), "unreadable");
            let answer = format!("Answer: {}", solution(&puzzle, metric).join(" "));
            let verdict = puzzle.grade(&answer, metric, &Budget::default()).verdict;
            assert!(matches!(verdict, Verdict::Optimal { .. }), "{answer}: {verdict:?}");
        }
    }
}

/// Its text is the only source here: the cycles are read from it, and played on its picture.
#[test]
fn the_described_cycles_are_the_moves() {
    let skewb = one_of_each().pop().unwrap();
    let (text, Puzzle::Permute(position)) = (skewb.describe(Moves), &skewb) else { panic!() };
    let split = |word: &str| {
        let (name, twist) = word.split_once('+').unwrap_or((word, "0"));
        (name.to_owned(), twist.parse::<u32>().unwrap())
    };
    let pieces = |text: String| Vec::from_iter(text.split(' ').map(split));
    let moves = text.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(": ("));
    for (name, cycles) in moves.clone() {
        let (before, mut wanted) = (pieces(position.to_string()), pieces(position.to_string()));
        for cycle in cycles.trim_end_matches(')').split(")(") {
            let cells = Vec::from_iter(cycle.split(' ').map(split));
            for ((from, _), (to, twist)) in cells.iter().zip(cells.iter().cycle().skip(1)) {
                let (label, own) = before[from.parse::<usize>().unwrap() - 1].clone();
                wanted[to.parse::<usize>().unwrap() - 1] = (label, (own + twist) % 3);
            }
        }
        let mut after = skewb.clone();
        after.play_text(name).unwrap();
        let Puzzle::Permute(after) = after else { panic!() };
        assert_eq!(pieces(after.to_string()), wanted, "{name}");
    }
    assert_eq!(moves.count(), 4);
}
