//! Plots the best length and the lower bound against time, for a hard puzzle of each family.
//!
//! `cargo run --release --example anytime > docs/anytime.svg`

use std::error::Error;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Instant;

use fewest::permute::Definition;
use fewest::text::{Entry, Options};
use fewest::{Budget, Metric, Puzzle};

const LANES: &str =
    ".....BCDDE.FF.BCG.E.H.IJCG.E.H.IJ.K.AAHLMNOKPQRRLMNOSPQ.T.MUUS.Q.T.VVWWX..TYYZZ.X";
const BLOCKS: &str = "start = 'AABBCCD/AAEFFGD/HHEIJGK/LMMIJNK/L...ONN/PP..OQQ'
goal = '......./......./......./......./.....AA/.....AA'";
const TILES: &str = "17 24 1 8 15 23 5 7 14 16 4 6 13 20 22 10 12 19 21 3 11 18 2 9 0";
const LOOPOVER: &str = "3 11 5 13 10 14 25 23 19 24 7 4 18 16 22 6 2 8 15 1 17 21 12 9 20";

/// The axis of time runs between these seconds.
const SECONDS: (f64, f64) = (0.01, 10.0);

/// The seconds at each change, with the lower and the upper bound.
type Trace = Vec<(f64, u32, Option<u32>)>;

fn trace(puzzle: &Puzzle, metric: Metric) -> Trace {
    let (began, (sender, receiver)) = (Instant::now(), mpsc::channel());
    let budget = Budget::default()
        .with_threads(NonZeroUsize::MIN.saturating_add(1))
        .with_deadline(|| began.elapsed().as_secs_f64() > SECONDS.1)
        .with_watcher(|now| {
            let _ =
                sender.send((began.elapsed().as_secs_f64(), now.lower_bound(), now.upper_bound()));
            ControlFlow::Continue(())
        });
    puzzle.solve(metric, &budget);
    let mut trace = Vec::from_iter(receiver.try_iter());
    trace.dedup_by_key(|&mut (_, lower, upper)| (lower, upper));
    trace
}

fn panel(number: usize, title: &str, trace: &Trace) {
    let top = trace.iter().map(|&(_, lower, upper)| upper.unwrap_or(lower)).max().unwrap_or(1);
    let x =
        |seconds: f64| (200.0 * (seconds / SECONDS.0).log(SECONDS.1 / SECONDS.0)).clamp(0.0, 200.0);
    let y = |length: u32| 140.0 - 140.0 * f64::from(length) / f64::from(top);
    println!("<g transform='translate({} {})'>", 40 + number % 2 * 300, 30 + number / 2 * 200);
    println!("<text y='-12' font-weight='bold'>{title}</text>");
    println!("<path d='M0 0V140H200' fill='none' stroke='#888'/>");
    println!(
        "<text x='-4' y='4' text-anchor='end'>{top}</text><text x='-4' y='144' text-anchor='end'>0</text>"
    );
    for seconds in [0.01, 0.1, 1.0, 10.0] {
        println!("<text x='{:.0}' y='156' text-anchor='middle'>{seconds} s</text>", x(seconds));
    }
    let uppers = Vec::from_iter(trace.iter().filter_map(|&(at, _, upper)| Some((at, upper?))));
    let lowers = Vec::from_iter(trace.iter().map(|&(at, lower, _)| (at, lower)));
    for (name, colour, shift, points) in
        [("best", "#c0392b", -2.0, uppers), ("bound", "#1f6fb2", 10.0, lowers)]
    {
        let (Some(&(since, first)), Some(&(_, last))) = (points.first(), points.last()) else {
            continue;
        };
        let steps =
            String::from_iter(points.iter().map(|&(at, to)| format!("H{:.1}V{:.1}", x(at), y(to))));
        println!(
            "<path d='M{:.1} {:.1}{steps}H200' fill='none' stroke='{colour}' stroke-width='2'/>",
            x(since),
            y(first)
        );
        println!("<text x='204' y='{:.0}' fill='{colour}'>{name} {last}</text>", y(last) + shift);
    }
    println!("</g>");
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    options.definition = Some(Definition::built_in("loopover:5x5")?);
    let puzzles = [
        ("Lanes, 9x9: moves", LANES.parse()?, Metric::Moves),
        ("Blocks, 6x7: moves", BLOCKS.parse()?, Metric::Moves),
        ("The 24-puzzle: steps", TILES.parse()?, Metric::Steps),
        ("Loopover 5x5: steps", Entry::parse(LOOPOVER, options)?.puzzle().clone(), Metric::Steps),
    ];
    println!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='400' font-family='sans-serif' font-size='11'>"
    );
    println!("<rect width='620' height='400' fill='white'/>");
    for (number, (title, puzzle, metric)) in puzzles.iter().enumerate() {
        panel(number, title, &trace(puzzle, *metric));
    }
    println!("</svg>");
    Ok(())
}
