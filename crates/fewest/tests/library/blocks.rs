use fewest::Metric::{self, Moves, Slides, Steps};
use fewest::{Budget, Outcome, Verdict};

use crate::support::blocks::{Blocks, Unit};
use crate::{puzzle, shortest};

const UNITS: [(Metric, Unit); 3] =
    [(Moves, Unit::AnyPath), (Slides, Unit::StraightLine), (Steps, Unit::OneCell)];

const KLOTSKI: &str = "BAAC/BAAC/DFFE/DGHE/I..J";

/// Checks `copy`, which is the same puzzle as `blocks`, and says whether it is solvable.
fn agrees(blocks: &Blocks, copy: &Blocks) -> bool {
    let lengths = UNITS.map(|(metric, _)| shortest(&puzzle(&copy.text()), metric));
    assert_eq!(lengths, UNITS.map(|(_, unit)| blocks.shortest(unit)), "{}", copy.text());
    lengths[0].is_some()
}

#[test]
fn random_puzzles_agree_with_the_reference_in_every_metric() {
    let solvable = (0..600).map(Blocks::small).filter(|blocks| agrees(blocks, blocks)).count();
    assert!((300..580).contains(&solvable), "{solvable}");
}

#[test]
fn wider_bitboards_give_the_same_lengths() {
    for (seed, extra) in (1000..1104).zip((1..=26).cycle()) {
        agrees(&Blocks::small(seed), &Blocks::small(seed).widened(extra));
    }
}

/// With this much room, twins are listed by number, and keys take several words.
#[test]
fn twins_on_an_open_board_agree_with_the_reference() {
    for (rows, columns, start) in
        [(6, 11, "Abc/de"), (9, 12, "Ab/cd/ef"), (12, 12, "Abb/cdd/c"), (20, 21, "Ab/c")]
    {
        let picture = |corner: &str| {
            let drawn = corner.split('/').chain(std::iter::repeat("")).take(rows);
            drawn.map(|row| format!("{row:.<columns$}")).collect::<Vec<_>>().join("/")
        };
        let blocks = Blocks::parse(&picture(start), &picture("./.A"));
        assert_eq!(
            shortest(&puzzle(&blocks.text()), Steps),
            blocks.shortest(Unit::OneCell),
            "{start}"
        );
    }
}

#[test]
fn klotski_takes_its_published_lengths() {
    for text in [KLOTSKI, "BAACBAACDFFEDGHEI@@J", "BAAC\nBAAC\nDFFE\nDGHE\nI..J"] {
        assert_eq!(
            UNITS.map(|(metric, _)| shortest(&puzzle(text), metric)),
            [81, 90, 116].map(Some)
        );
    }
}

#[test]
fn a_gnome_picture_has_its_gate_and_goal() {
    let gnome = puzzle("#####\n#*ab#\n#c  #\n##-##\n  .");
    let drawn = Blocks::parse("#####/#Aab#/#c..#/##-##/.....", "...../...../...../...../..A..");
    assert_eq!(
        UNITS.map(|(metric, _)| shortest(&gnome, metric)),
        UNITS.map(|(_, unit)| drawn.shortest(unit))
    );
    let Verdict::Illegal { reason, .. } = gnome.grade("c:RD", Moves, &Budget::default()).verdict
    else {
        panic!()
    };
    assert!(reason.to_string().contains("gate"), "{reason}");
}

#[test]
fn running_out_of_memory_is_a_limit_with_a_true_bound() {
    for memory in [0, 1_000, 30_000] {
        let outcome = puzzle(KLOTSKI).solve(Moves, &Budget::default().with_memory(memory));
        assert!(matches!(outcome, Outcome::Limit { lower_bound: ..81, .. }), "{outcome:?}");
    }
}
