//! `fewest` beside the plain reference solver and the `pathfinding` crate, on generated puzzles.
//! Every solver's answers are checked against the others' before anything is timed.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fewest::levels::{Census, Generator, Level, Request};
use fewest::text::{Options, Reader};
use fewest::{Budget, Metric, Puzzle};
use pathfinding::prelude::{bfs, idastar};
use support::blocks::{Blocks, Cells as Tiles, Unit};
use support::lanes::Grid;
use support::rotation::{self, Cells};

type Solver<'a> = (&'a str, &'a dyn Fn(usize) -> Option<usize>);

fn compare(criterion: &mut Criterion, name: &str, count: usize, solvers: &[Solver]) {
    let all = |solve: &dyn Fn(usize) -> Option<usize>| (0..count).map(solve).collect::<Vec<_>>();
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).throughput(Throughput::Elements(count as u64));
    for (solver, solve) in solvers {
        assert_eq!(all(solve), all(solvers[0].1), "{solver}");
        group.bench_function(*solver, |bencher| bencher.iter(|| all(solve)));
    }
}

fn length(puzzle: &Puzzle) -> Option<usize> {
    puzzle.solve(puzzle.usual_metric(), &Budget::default()).shortest().map(<[_]>::len)
}

fn lanes(criterion: &mut Criterion, name: &str, grids: &[Grid]) {
    let puzzles: Vec<Puzzle> = grids.iter().map(|grid| grid.text().parse().unwrap()).collect();
    let by_crate = |at: usize| {
        bfs(&grids[at], |grid| grid.successors(false), Grid::is_solved).map(|path| path.len() - 1)
    };
    compare(
        criterion,
        name,
        grids.len(),
        &[
            ("fewest", &|at| length(&puzzles[at])),
            ("reference", &|at| grids[at].shortest(false)),
            ("pathfinding", &by_crate),
        ],
    );
}

/// Random boards whose shortest solution has a length in this range.
fn boards(
    side: usize,
    pieces: usize,
    lengths: std::ops::RangeInclusive<usize>,
) -> impl Iterator<Item = Grid> {
    let budget = Budget::default().with_memory(1 << 20);
    (0..).map(move |seed| Grid::random(seed, (side, side), pieces, 0)).filter(move |grid| {
        let outcome = grid.text().parse::<Puzzle>().unwrap().solve(Metric::Moves, &budget);
        outcome.shortest().is_some_and(|moves| lengths.contains(&moves.len()))
    })
}

fn crowded(criterion: &mut Criterion) {
    let grids: Vec<Grid> = boards(6, 12, 8..=60).take(30).map(|grid| grid.hardest()).collect();
    lanes(criterion, "crowded 6x6", &grids);
}

fn roomy(criterion: &mut Criterion) {
    lanes(criterion, "roomy 8x8", &boards(8, 13, 5..=5).take(10).collect::<Vec<_>>());
}

/// The Pennant puzzle. Its few twins keep it within reach of solvers that tell all pieces apart.
fn blocks(criterion: &mut Criterion) {
    let pennant = Blocks::parse("AABB/AACC/DE../FGHH/FGII", "..../..../..../AA../AA..");
    let puzzle: Puzzle = pennant.text().parse().unwrap();
    let successors = |cells: &Tiles| pennant.successors(cells, Unit::AnyPath);
    let by_crate = |_| {
        bfs(&pennant.start, successors, |cells| pennant.is_solved(cells)).map(|path| path.len() - 1)
    };
    compare(
        criterion,
        "pennant",
        1,
        &[
            ("fewest", &|_| length(&puzzle)),
            ("reference", &|_| pennant.shortest(Unit::AnyPath)),
            ("pathfinding", &by_crate),
        ],
    );
}

fn rotation_game(criterion: &mut Criterion) {
    let cases: Vec<Cells> = (0..10).map(|seed| rotation::shuffled(seed, [8; 3])).collect();
    let puzzles: Vec<Puzzle> =
        cases.iter().map(|cells| rotation::text(cells).parse().unwrap()).collect();
    let successors =
        |&cells: &Cells| ('A'..='H').map(move |letter| (rotation::pull(cells, letter), 1));
    let by_crate = |at: usize| {
        idastar(&cases[at], successors, rotation::missing, |cells| rotation::missing(cells) == 0)
    };
    compare(
        criterion,
        "rotation",
        cases.len(),
        &[
            ("fewest", &|at| length(&puzzles[at])),
            ("reference", &|at| Some(rotation::shortest(cases[at]).len())),
            ("pathfinding", &|at| by_crate(at).map(|(_, length)| length)),
        ],
    );
}

/// Reading and solving together, with too many different boards for the cache to help.
fn rotation_stream(criterion: &mut Criterion) {
    let text: String = (0..1_000_000)
        .map(|seed| rotation::text(&rotation::shuffled(seed, [8; 3])) + "\n")
        .collect();
    let mut group = criterion.benchmark_group("rotation stream");
    group.sample_size(10).throughput(Throughput::Elements(1_000_000)).bench_function(
        "fewest",
        |bencher| {
            bencher.iter(|| {
                let entries = Reader::new(black_box(text.as_bytes()), Options::default());
                entries.filter_map(|entry| length(entry.unwrap().puzzle())).sum::<usize>()
            });
        },
    );
}

/// Positions a second through the generator's and the census's own bitboards, and through the core
/// on the spaces of the levels that they make.
fn bitboards(criterion: &mut Criterion) {
    let (last, total) = (AtomicU64::new(0), AtomicU64::new(0));
    let counting = Budget::default().with_watcher(|progress| {
        last.store(progress.states(), Relaxed);
        ControlFlow::Continue(())
    });
    let generator = Generator::lanes(Request::new((6, 6), 15..=25), 1).unwrap();
    let census = Census::new(6, 0..=0).unwrap();
    let generate = |number, budget: &Budget| {
        Vec::from_iter(generator.candidate(number, budget).unwrap().map(|(level, _)| level))
    };
    let count = |number, budget: &Budget| census.levels(number, budget).unwrap();
    type Maker<'a> = &'a dyn Fn(u64, &Budget) -> Vec<Level>;
    let makers: [(&str, Maker, u64); 2] = [("generator", &generate, 40), ("census", &count, 3)];
    for (name, make, parts) in makers {
        let counted = |part| {
            let levels = make(part, &counting);
            total.fetch_add(last.swap(0, Relaxed), Relaxed);
            levels
        };
        let levels = Vec::from_iter((0..parts).flat_map(counted));
        let (mut group, budget) = (criterion.benchmark_group(name), &Budget::default());
        group.sample_size(10).throughput(Throughput::Elements(total.swap(0, Relaxed)));
        group.bench_function("bitboards", |bencher| {
            bencher.iter(|| (0..parts).flat_map(|part| make(part, budget)).count())
        });
        group.throughput(Throughput::Elements(levels.iter().filter_map(Level::states).sum()));
        let explore =
            |level: &Level| level.puzzle().distance_map(Metric::Moves, budget).unwrap().states();
        group.bench_function("core", |bencher| {
            bencher.iter(|| levels.iter().map(explore).sum::<u64>())
        });
    }
}

criterion_group!(benches, bitboards, crowded, roomy, blocks, rotation_game, rotation_stream);
criterion_main!(benches);
