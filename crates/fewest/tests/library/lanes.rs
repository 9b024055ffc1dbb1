use fewest::Metric::{Moves, Slides, Steps};
use fewest::slide::{Direction, Finish};
use fewest::text::{Entry, Options};

use crate::support::lanes::Grid;
use crate::{puzzle, shortest};

#[test]
fn random_boards_agree_with_the_reference() {
    let roomy = (0..30).map(|seed| Grid::modest(seed, (7, 7), 6, 6));
    let crowded = (0..30).map(|seed| Grid::modest(seed, (8, 8), 24, 0));
    for grid in (1000..1300).map(Grid::small).chain(roomy).chain(crowded) {
        let board = puzzle(&grid.text());
        assert_eq!(shortest(&board, Moves), grid.shortest(false), "{}", grid.text());
        assert_eq!(shortest(&board, Steps), grid.shortest(true), "{}", grid.text());
    }
}

/// The hardest 6x6 board with a wall, from Michael Fogleman's database, and the hardest in steps,
/// from Collette, Raskin and Servais.
#[test]
fn the_hardest_known_boards_take_their_published_lengths() {
    assert_eq!(shortest(&puzzle("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"), Moves), Some(60));
    let longest = puzzle("BBBCDEFGGCDEF.AADEHHI....JI.KK.JLLMM");
    assert_eq!(
        [Moves, Slides, Steps].map(|metric| shortest(&longest, metric)),
        [49, 49, 93].map(Some)
    );
}

#[test]
fn an_exit_on_any_side_is_the_same_puzzle_turned() {
    for seed in 0..60 {
        let mut grid = Grid::small(seed).hardest();
        let truth = grid.shortest(false);
        for exit in [Direction::Down, Direction::Left, Direction::Up] {
            let (height, width) = (grid.cells.len() / grid.width, grid.width);
            let clockwise = (0..width * height)
                .map(|at| grid.cells[(height - 1 - at % height) * width + at / height]);
            grid = Grid { cells: clockwise.collect(), width: height };
            let mut options = Options::default();
            options.exit = Some(exit);
            assert_eq!(
                shortest(Entry::parse(&grid.text(), options).unwrap().puzzle(), Moves),
                truth
            );
        }
    }
}

#[test]
fn a_board_walled_into_a_larger_one_keeps_its_length() {
    for (seed, side) in (0..54).zip((6..=32).cycle()) {
        let small = Grid::small(seed).hardest();
        let mut rows = vec!["x".repeat(side); side - small.rows().len()];
        rows.extend(small.rows().iter().map(|row| format!("{row:x>side$}")));
        assert_eq!(shortest(&puzzle(&rows.join("\n")), Moves), small.shortest(false), "{rows:?}");
    }
}

#[test]
fn driving_out_lengthens_the_last_move() {
    let mut options = Options::default();
    options.finish = Some(Finish::Out);
    for (board, moves, steps) in [("..B./AAB./..../....", 2, 6), ("..AA/..../..../....", 1, 2)] {
        let entry = Entry::parse(board, options.clone()).unwrap();
        assert_eq!(shortest(entry.puzzle(), Moves), Some(moves));
        assert_eq!(shortest(entry.puzzle(), Steps), Some(steps));
    }
}

/// `B` and `C` must both go down, but `D` has room to make way for only one of them. The other
/// bars can wander through more positions than any memory holds.
#[test]
fn an_unsolvable_corner_of_a_huge_space_is_proved_quickly() {
    let board = puzzle(
        "
        AAB.C.......
        ..B.C..E.F.G
        x.DD..xE.F.G
        ..x.x.......
        HH...II..JJ.
        .K.L...M....
        .K.L...M.NN.
        OO..PP......
        ......Q.R.S.
        TT....Q.R.S.
        ..UU........
        VV...WW..YY.
        ",
    );
    assert_eq!(shortest(&board, Moves), None);
}
