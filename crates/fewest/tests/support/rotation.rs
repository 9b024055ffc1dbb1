//! The Rotation Game by textbook iterative deepening.

use rand::seq::SliceRandom;

use super::random;

pub type Cells = [u8; 24];

const COLUMNS_AND_ROWS: [[usize; 7]; 4] = [
    [0, 2, 6, 11, 15, 20, 22],
    [1, 3, 8, 12, 17, 21, 23],
    [4, 5, 6, 7, 8, 9, 10],
    [13, 14, 15, 16, 17, 18, 19],
];

pub fn shuffled(seed: u64, counts: [usize; 3]) -> Cells {
    let mut cells: Vec<u8> =
        (1..).zip(counts).flat_map(|(symbol, count)| vec![symbol; count]).collect();
    cells.shuffle(&mut random(seed));
    cells.try_into().unwrap()
}

pub fn text(cells: &Cells) -> String {
    cells.map(|symbol| symbol.to_string()).join(" ")
}

pub fn pull(mut cells: Cells, letter: char) -> Cells {
    let (line, shift) =
        [(0, 1), (1, 1), (2, 6), (3, 6), (1, 6), (0, 6), (3, 1), (2, 1)][letter as usize - 65];
    let mut symbols = COLUMNS_AND_ROWS[line].map(|cell| cells[cell]);
    symbols.rotate_left(shift);
    COLUMNS_AND_ROWS[line].into_iter().zip(symbols).for_each(|(cell, symbol)| cells[cell] = symbol);
    cells
}

/// How many cells of the centre lack its commonest symbol.
pub fn missing(cells: &Cells) -> usize {
    let centre = [6, 7, 8, 11, 12, 15, 16, 17].map(|cell| cells[cell]);
    (1..=3).map(|symbol| centre.iter().filter(|&&other| other != symbol).count()).min().unwrap()
}

/// The first in the alphabet of the shortest solutions.
pub fn shortest(cells: Cells) -> String {
    fn search(cells: Cells, before: Cells, limit: usize) -> Option<String> {
        match missing(&cells) {
            0 => Some(String::new()),
            missing if missing > limit => None,
            _ => ('A'..='H').find_map(|letter| {
                let next = Some(pull(cells, letter)).filter(|&next| next != before)?;
                Some(format!("{letter}{}", search(next, cells, limit - 1)?))
            }),
        }
    }
    (0..).find_map(|limit| search(cells, cells, limit)).unwrap()
}
