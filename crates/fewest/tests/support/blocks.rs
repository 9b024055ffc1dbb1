//! Blocks puzzles as two pictures, with every piece told apart and no symmetry used.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{explore, random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    AnyPath,
    StraightLine,
    OneCell,
}

pub type Cells = Vec<u8>;

#[derive(Clone, Debug)]
pub struct Blocks {
    pub width: usize,
    /// `.`, `#` or `-` for each cell.
    pub ground: Cells,
    /// A label or `.` for each cell.
    pub start: Cells,
    pub goal: Cells,
}

const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

impl Blocks {
    /// From two pictures whose rows are joined by `/`.
    pub fn parse(start: &str, goal: &str) -> Self {
        let only = |picture: &str, keep: fn(&u8) -> bool| {
            picture
                .replace('/', "")
                .bytes()
                .map(|cell| if keep(&cell) { cell } else { b'.' })
                .collect()
        };
        Self {
            width: start.find('/').unwrap(),
            ground: only(start, |cell| b"#-".contains(cell)),
            start: only(start, u8::is_ascii_alphabetic),
            goal: only(goal, u8::is_ascii_alphabetic),
        }
    }

    /// A small puzzle with twins and odd shapes. Often its walls are symmetric, or it has a gate,
    /// or its goal names every piece or cannot be reached.
    pub fn small(seed: u64) -> Self {
        (0..).find_map(|round| Self::attempt(1000 * seed + round)).unwrap()
    }

    fn attempt(seed: u64) -> Option<Self> {
        const SHAPES: [&[(usize, usize)]; 8] = [
            &[(0, 0)],
            &[(0, 0)],
            &[(0, 0), (0, 1)],
            &[(0, 0), (1, 0)],
            &[(0, 0), (1, 0)],
            &[(0, 0), (0, 1), (1, 0)],
            &[(0, 0), (0, 1), (1, 1)],
            &[(0, 0), (0, 1), (1, 0), (1, 1)],
        ];
        let mut random = random(seed);
        let (height, width) = (random.random_range(2..=4), random.random_range(3..=5));
        let (mut ground, mut start) = (vec![b'.'; height * width], vec![b'.'; height * width]);
        for _ in 0..random.random_range(0..=2) {
            let (cell, mark) = (random.random_range(0..ground.len()), *b"##-".choose(&mut random)?);
            ground[cell] = mark;
            if random.random() {
                ground[cell - cell % width + width - 1 - cell % width] = mark;
            }
        }
        let mut labels = (b'A'..).take(random.random_range(2..=6)).peekable();
        for _ in 0..30 {
            let Some(&label) = labels.peek() else { break };
            let (top, left) = (random.random_range(0..height), random.random_range(0..width));
            let body = SHAPES.choose(&mut random)?.iter().map(|(row, column)| {
                let cell = (top + row) * width + left + column;
                (top + row < height && left + column < width).then_some(cell)
            });
            let is_free = |cell: usize| ground[cell] == b'.' && start[cell] == b'.';
            if body.clone().all(|cell| cell.is_some_and(is_free)) {
                body.flatten().for_each(|cell| start[cell] = label);
                labels.next();
            }
        }
        let last_named = *b"AAABZ".choose(&mut random)?;
        let named = |cells: &Cells| {
            cells.iter().map(|&cell| if cell > last_named { b'.' } else { cell }).collect()
        };
        let mut puzzle = Self { width, ground, goal: named(&start), start };
        // Without the other pieces in the way, the named ones may get where they never can.
        let from =
            if random.random_ratio(1, 3) { puzzle.goal.clone() } else { puzzle.start.clone() };
        let (ends, _) = (puzzle.reachable(from)?, puzzle.reachable(puzzle.start.clone())?);
        puzzle.goal = named(ends.choose(&mut random)?);
        (!puzzle.is_solved(&puzzle.start)).then_some(puzzle)
    }

    /// Every position that `from` leads to, if they are few.
    fn reachable(&self, from: Cells) -> Option<Vec<Cells>> {
        let count = std::cell::Cell::new(0);
        let too_many = |_: &Cells| count.replace(count.get() + 1) > 400;
        let (found, cut) =
            explore(vec![from], |cells| self.successors(cells, Unit::OneCell), too_many);
        let mut found: Vec<Cells> = found.into_keys().collect();
        found.sort();
        cut.is_none().then_some(found)
    }

    /// The same puzzle in the corner of a larger board, whose other part holds `extra` loose cells.
    /// Each of those is walled in alone, so that keys and bitboards grow but the search does not.
    pub fn widened(&self, extra: usize) -> Self {
        let (height, width) = (self.ground.len() / self.width, 32);
        let rows = height + 1 + 2 * extra.div_ceil(2);
        let enlarge = |cells: &Cells, blank: u8| {
            let mut large = vec![blank; rows * width];
            for (row, cells) in cells.chunks(self.width).enumerate() {
                large[row * width..][..self.width].copy_from_slice(cells);
            }
            large
        };
        let (mut ground, mut start) = (enlarge(&self.ground, b'#'), enlarge(&self.start, b'.'));
        for (at, label) in (0..extra).zip(b'a'..) {
            let first = (height + 1 + at / 2 * 2) * width + at % 2 * 16;
            ground[first..][..15 - at % 3].fill(b'.');
            start[first..][..15 - at % 3].fill(label);
        }
        Self { width, ground, start, goal: enlarge(&self.goal, b'.') }
    }

    pub fn text(&self) -> String {
        let picture = |pieces: &Cells| {
            let cells = pieces.iter().zip(&self.ground);
            let cells: Cells =
                cells.map(|(&piece, &ground)| if piece == b'.' { ground } else { piece }).collect();
            cells.chunks(self.width).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
        };
        format!(
            r#"{{"rules": "blocks", "start": "{}", "goal": "{}"}}"#,
            picture(&self.start),
            picture(&self.goal)
        )
    }

    pub fn is_solved(&self, cells: &Cells) -> bool {
        self.goal.iter().zip(cells).all(|(wanted, cell)| *wanted == b'.' || wanted == cell)
    }

    fn step(&self, cells: &Cells, label: u8, (down, right): (isize, isize)) -> Option<Cells> {
        let mut moved: Cells =
            cells.iter().map(|&cell| if cell == label { b'.' } else { cell }).collect();
        for from in (0..cells.len()).filter(|&cell| cells[cell] == label) {
            let column =
                (from % self.width).checked_add_signed(right).filter(|&to| to < self.width)?;
            let to = (from / self.width).checked_add_signed(down)? * self.width + column;
            let is_open = match self.ground.get(to)? {
                b'-' => self.goal.contains(&label),
                ground => *ground == b'.',
            };
            moved[to] = (is_open && moved[to] == b'.').then_some(label)?;
        }
        Some(moved)
    }

    pub fn successors(&self, cells: &Cells, unit: Unit) -> Vec<Cells> {
        let mut labels: Cells = cells.iter().copied().filter(|&cell| cell != b'.').collect();
        labels.sort_unstable();
        labels.dedup();
        let journeys = |label: u8| {
            let steps = |cells: &Cells| {
                WAYS.iter().filter_map(|&way| self.step(cells, label, way)).collect()
            };
            let slides = |way| {
                std::iter::successors(self.step(cells, label, way), move |cells| {
                    self.step(cells, label, way)
                })
            };
            match unit {
                Unit::OneCell => steps(cells),
                Unit::StraightLine => WAYS.into_iter().flat_map(slides).collect(),
                Unit::AnyPath => {
                    explore(vec![cells.clone()], steps, |_| false).0.into_keys().collect::<Vec<_>>()
                }
            }
        };
        labels.into_iter().flat_map(journeys).filter(|next| next != cells).collect()
    }

    pub fn shortest(&self, unit: Unit) -> Option<usize> {
        explore(
            vec![self.start.clone()],
            |cells| self.successors(cells, unit),
            |cells| self.is_solved(cells),
        )
        .1
    }
}
