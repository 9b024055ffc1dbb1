use fewest::{Budget, Metric};

use crate::support::explore;
use crate::support::rotation::{self, Cells, missing, pull, shuffled, text};
use crate::{puzzle, shortest};

fn solution(cells: &Cells) -> String {
    let outcome = puzzle(&text(cells)).solve(Metric::Steps, &Budget::default());
    outcome.shortest().unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn any_symbol_counts_give_the_first_shortest_string() {
    let counts = [
        [8, 8, 8],
        [8, 8, 8],
        [8, 8, 8],
        [9, 8, 7],
        [2, 11, 11],
        [12, 6, 6],
        [0, 12, 12],
        [0, 24, 0],
    ];
    for (seed, counts) in (0..48).zip(counts.into_iter().cycle()) {
        let cells = shuffled(seed, counts);
        assert_eq!(solution(&cells), rotation::shortest(cells), "{}", text(&cells));
    }
}

#[test]
fn in_moves_any_power_counts_as_one() {
    let powers = |cells: &Cells| {
        let six = |letter| {
            std::iter::successors(Some(*cells), move |&cells| Some(pull(cells, letter)))
                .skip(1)
                .take(6)
        };
        ('A'..='D').flat_map(six).collect()
    };
    for scramble in ["", "AAA", "AACCC", "BBHAAA", "CCAAD", "AADDDBHH"] {
        let solved = [1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 2, 2, 3, 3, 2, 2, 2, 3, 3, 3, 3, 3, 3];
        let cells = scramble.chars().fold(solved, pull);
        let truth = explore(vec![cells], powers, |cells| missing(cells) == 0).1;
        assert_eq!(shortest(&puzzle(&text(&cells)), Metric::Moves), truth, "{scramble}");
    }
}
