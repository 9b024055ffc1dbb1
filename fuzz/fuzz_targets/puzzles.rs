//! Every reader, chosen by the first byte, or detection. What is read must also survive being
//! written, and any solution of it must replay.
#![no_main]

use fewest::Budget;
use fewest::text::{Format, Options, Reader, write};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [reader, writer, text @ ..] = input else { return };
    let mut options = Options::default();
    options.format = Format::ALL.get(usize::from(reader % 32)).copied();
    options.size = (*reader >= 224).then_some((usize::from(writer % 8), usize::from(writer / 32)));
    options.empty = (*writer >= 240).then(|| char::from(*reader % 128).into());
    let goal = text.split(|&byte| byte == b'~').nth(1).filter(|_| writer % 2 == 1);
    options.goal = goal.map(|goal| String::from_utf8_lossy(goal).into());
    let budget = Budget::default().with_memory(1 << 16);
    for (count, entry) in Reader::new(text, options).enumerate() {
        assert!(count <= text.len(), "the reader is not advancing");
        let Ok(entry) = entry else { continue };
        let format = Format::ALL[usize::from(*writer) % Format::ALL.len()];
        let _ = write(entry.puzzle(), entry.name(), format, None);

        let mut puzzle = entry.puzzle().clone();
        let is_quick = matches!(puzzle, fewest::Puzzle::Slide(_)) && count < 3;
        if let Some(moves) = is_quick
            .then(|| puzzle.solve(puzzle.usual_metric(), &budget))
            .as_ref()
            .and_then(|outcome| outcome.shortest())
        {
            moves.iter().for_each(|played| puzzle.play(played).unwrap());
            assert!(puzzle.is_solved());
        }
    }
});
