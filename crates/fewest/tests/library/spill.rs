//! Each family's breadth-first search on disk. The Rotation Game's is a small bitmap instead.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use fewest::permute::Definition;
use fewest::{Algorithm, Budget, Heuristic, Move, Outcome, Puzzle, Report, Strategy};

use crate::puzzle;

/// Too little for a hash table of any of these.
const MEMORY: usize = 400_000;

/// With each, its folder and the checksum that ends its fourth layer. Those are version 1 of the format.
fn cases() -> [(Puzzle, &'static str, u128); 4] {
    let cube = Definition::built_in("cube:2").unwrap().scrambled("R U2 F' R2 U F R'").unwrap();
    let blocks =
        r#"{"start": "AABCD/AAEFG/HHIJK/LMN../OPQ..", "goal": "...../...../...../...AA/...AA"}"#;
    [
        (
            puzzle("RR..FFFGLEEJNNGL..JBBAAI......IHHHDKCQQM.DKCPPM.."),
            "fewest-2745d9e0205e5dd1f1d4bbd10aaecb22-1",
            0xb9d4811b775128eff99e3299fc80b100,
        ),
        (
            puzzle(blocks),
            "fewest-6c88af6d37e0d53d19385988a60131bb-1",
            0x387f35ab13342758b9f6181ee18b7d43,
        ),
        (
            puzzle("867254301"),
            "fewest-201980cb7ac8887906d3c8668f55d3f3-1",
            0x8c3a312d2cc83045087f34bb8ecbfea5,
        ),
        (
            Puzzle::Permute(cube),
            "fewest-f9fbd17d26c65748527566de7be8957f-1",
            0xd298cb327ed684fa477dc7cca7950fef,
        ),
    ]
}

fn search(puzzle: &Puzzle, budget: &Budget) -> Report<Move> {
    let strategy = Strategy::new(Algorithm::BreadthFirst, Heuristic::Auto);
    puzzle.search(puzzle.usual_metric(), strategy, budget).unwrap()
}

fn on_disk<'a>(folder: &Path) -> Budget<'a> {
    Budget::default().with_memory(MEMORY).with_spill(folder)
}

#[test]
fn the_disk_gives_the_shortest_length_and_keeps_only_what_is_not_its_own() {
    for (puzzle, ..) in cases() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("layer-1"), "someone else's").unwrap();
        let [alone, parallel] = [1, 3].map(|threads| {
            search(
                &puzzle,
                &on_disk(folder.path()).with_threads(NonZeroUsize::new(threads).unwrap()),
            )
        });
        let truth = puzzle.solve(puzzle.usual_metric(), &Budget::default());
        assert!(!matches!(truth, Outcome::Limit { .. }) && alone.stats.peak_bytes <= MEMORY);
        assert_eq!(alone.outcome.shortest().map(<[_]>::len), truth.shortest().map(<[_]>::len));
        assert_eq!(alone.outcome, parallel.outcome);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn each_family_writes_the_files_that_it_always_has() {
    let found = cases().map(|(puzzle, ..)| {
        let folder = tempfile::tempdir().unwrap();
        let own = || fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
        let budget = on_disk(folder.path()).with_watcher(|progress| {
            let is_past = progress.spilled() > 0 && own().path().join("layer-4").exists();
            if is_past { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(matches!(search(&puzzle, &budget).outcome, Outcome::Limit { .. }), "{puzzle:?}");
        let layer = fs::read(own().path().join("layer-3")).unwrap();
        assert!(layer.starts_with(b"fewest-spill\x01\0\0\0"));
        (
            own().file_name().into_string().unwrap(),
            u128::from_le_bytes(*layer.last_chunk().unwrap()),
        )
    });
    assert_eq!(found, cases().map(|(_, name, checksum)| (name.to_owned(), checksum)), "{found:x?}");
}

#[test]
fn a_folder_that_cannot_be_made_is_a_limit_with_its_cause() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let report = search(&puzzle("867254301"), &on_disk(file.path()));
    assert!(matches!(report.outcome, Outcome::Limit { lower_bound: ..31, .. }));
    assert!(report.spill_error.is_some());
}
