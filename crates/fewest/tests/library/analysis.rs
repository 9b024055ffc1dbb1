use std::collections::{HashMap, HashSet};

use fewest::Metric::{Moves, Slides, Steps};
use fewest::levels::{Analysis, LevelError};
use fewest::slide::Finish;
use fewest::text::{Entry, Options};
use fewest::{Budget, Metric};

use crate::support::blocks::{Blocks, Cells, Unit};
use crate::support::explore;
use crate::support::lanes::Grid;
use crate::{grid, puzzle, shortest};

fn analyze(text: &str, metric: Metric) -> Analysis {
    puzzle(text).analyze(metric, &Budget::default()).unwrap()
}

fn histogram(distances: impl Iterator<Item = usize> + Clone) -> Vec<u64> {
    let layers = distances.clone().max().map_or(0, |most| most + 1);
    (0..layers)
        .map(|layer| distances.clone().filter(|&distance| distance == layer).count() as u64)
        .collect()
}

fn count_solutions(
    grid: &Grid,
    by_steps: bool,
    distances: &HashMap<Grid, usize>,
    known: &mut HashMap<Grid, u128>,
) -> u128 {
    if !known.contains_key(grid) {
        let nearer =
            grid.successors(by_steps).into_iter().filter(|next| distances[next] < distances[grid]);
        let count =
            nearer.map(|next| count_solutions(&next, by_steps, distances, known)).sum::<u128>();
        known.insert(grid.clone(), count.max(1));
    }
    known[grid]
}

#[test]
fn lanes_agree_with_the_reference() {
    for (seed, metric) in (0..150).zip([Moves, Moves, Steps].into_iter().cycle()) {
        let start = if seed % 2 == 0 { Grid::small(seed) } else { Grid::small(seed).hardest() };
        let (analysis, by_steps) = (analyze(&start.text(), metric), metric == Steps);
        let distances = start.distances(by_steps);
        assert_eq!(analysis.states() as usize, start.reachable().len(), "{}", start.text());
        assert_eq!(analysis.distances(), histogram(distances.values().copied()));
        let lengths = [Moves, Slides, Steps]
            .map(|metric| analysis.length(metric).map(|length| length as usize));
        assert_eq!(lengths, [false, false, true].map(|by_steps| start.shortest(by_steps)));
        let Some(hardest) = analysis.hardest() else {
            assert!(
                distances.is_empty()
                    && analysis.solutions() == Some(0)
                    && analysis.difficulty().is_none()
            );
            continue;
        };
        assert_eq!(distances[&grid(hardest)] + 1, analysis.distances().len());
        assert_eq!(
            analysis.solutions(),
            Some(count_solutions(&start, by_steps, &distances, &mut HashMap::new()))
        );
        let idle = start.lessened().into_iter().filter(|(label, less)| {
            *label != b'x' && less.shortest(by_steps) == start.shortest(by_steps)
        });
        assert_eq!(
            analysis.idle_pieces().unwrap(),
            Vec::from_iter(idle.map(|(label, _)| char::from(label).to_string()))
        );
    }
}

#[test]
fn blocks_agree_with_the_reference() {
    for blocks in (0..150).map(Blocks::small) {
        // Each piece that the goal does not name is only its cells.
        let unlabelled =
            |cells: &Cells| -> Vec<usize> {
                let first = |label: &u8| 256 + cells.iter().position(|cell| cell == label).unwrap();
                cells
                    .iter()
                    .map(|label| {
                        if blocks.goal.contains(label) { usize::from(*label) } else { first(label) }
                    })
                    .collect()
            };
        let successors = |cells: &Cells| blocks.successors(cells, Unit::StraightLine);
        let all: Vec<Cells> =
            explore(vec![blocks.start.clone()], successors, |_| false).0.into_keys().collect();
        let goals = all.iter().filter(|cells| blocks.is_solved(cells)).cloned().collect();
        let distances: HashMap<_, _> = explore(goals, successors, |_| false)
            .0
            .iter()
            .map(|(cells, &distance)| (unlabelled(cells), distance))
            .collect();
        let analysis = analyze(&blocks.text(), Slides);
        assert_eq!(
            analysis.states() as usize,
            all.iter().map(unlabelled).collect::<HashSet<_>>().len(),
            "{}",
            blocks.text()
        );
        assert_eq!(
            analysis.distances(),
            histogram(distances.values().copied()),
            "{}",
            blocks.text()
        );
        assert_eq!(
            analysis.length(Moves).map(|length| length as usize),
            blocks.shortest(Unit::AnyPath)
        );
        let hardest = analysis.hardest().and_then(|hardest| shortest(hardest, Slides));
        assert_eq!(hardest, analysis.distances().len().checked_sub(1));
    }
}

#[test]
fn klotski_has_its_published_count_of_positions() {
    let analysis = analyze("BAAC/BAAC/DFFE/DGHE/I..J", Moves);
    assert_eq!((analysis.states(), analysis.idle_pieces()), (25_955, Some(&[][..])));
}

#[test]
fn difficulty_is_its_documented_formula() {
    let cases = [
        // Two subgoals before the first move, and one before the second.
        ("..B./AAB./..../....", 2_f64.powf(1.67) * 1.5_f64.powf(0.22)),
        // A must step back for B to get by, and that is one setback in three moves.
        ("start = '.AB/#.#'\ngoal = '..A/...'", 3_f64.powf(1.67) * (1.0_f64 / 3.0).exp()),
        // These tiles are 21 cells from their places in all.
        ("8 6 7/2 5 4/3 0 1", 31_f64.powf(1.67) * (5.0_f64 / 31.0).exp()),
    ];
    for (text, expected) in cases {
        let profile = puzzle(text).profile(Steps, &Budget::default());
        assert!((profile.difficulty.unwrap() - expected).abs() < 0.01, "{text}: {profile:?}");
    }
    assert_eq!(analyze(cases[0].0, Steps).difficulty(), Some(3.48));
}

#[test]
fn a_state_space_lists_each_position_with_its_moves() {
    let start = Grid::small(5).hardest();
    let (space, distances) =
        (puzzle(&start.text()).explore(Moves, &Budget::default()).unwrap(), start.distances(false));
    let position = |state: usize| grid(&space.position(state).unwrap());
    assert_eq!((position(0), space.position(space.states())), (start, None));
    for state in 0..space.states() {
        assert_eq!(
            space.distance(state),
            distances.get(&position(state)).map(|&distance| distance as u32)
        );
        let neighbours: HashSet<Grid> = space.neighbours(state).into_iter().map(position).collect();
        assert_eq!(neighbours, position(state).successors(false).into_iter().collect());
    }
}

#[test]
fn what_cannot_be_analysed_is_an_error() {
    let small = Budget::default().with_memory(100_000);
    assert_eq!(
        puzzle("BAAC/BAAC/DFFE/DGHE/I..J").analyze(Moves, &small),
        Err(LevelError::OverBudget)
    );
}

#[test]
fn a_target_that_has_left_is_one_more_position() {
    let mut options = Options::default();
    options.finish = Some(Finish::Out);
    let leaving = Entry::parse("AA./...", options).unwrap();
    let analysis = leaving.puzzle().analyze(Moves, &Budget::default()).unwrap();
    let lengths = [Moves, fewest::Metric::Steps].map(|metric| analysis.length(metric));
    assert_eq!((analysis.states(), lengths), (3, [Some(1), Some(3)]));
}
