//! Klotski in five rows of four: `1` the 2x2 piece, `2` single cells, `<>` and `^v` dominoes.

use crate::families::sliding::model::{Cell, Flaw, Tile};
use crate::families::sliding::text::aim::Aim;
use crate::families::sliding::text::picture::{FLOOR, Meaning};
use crate::families::sliding::text::sheet::{Sheet, letter_labels};
use crate::families::sliding::text::table;
use crate::text::block::Block;
use crate::text::error::quote;
use crate::text::form::Reading;
use crate::text::lines::Ahead;
use crate::text::notes::Notes;
use crate::text::{Entry, Options, Result};

const ROWS: usize = 5;
const COLUMNS: usize = 4;

pub(crate) fn is_mine(lines: &mut Ahead, _: &Options) -> bool {
    let Some(block) = Block::of_rows(lines) else { return false };
    let marks = || block.words().flat_map(|(_, word)| word.chars());
    let count = |signs: &str| marks().filter(|&mark| signs.contains(mark)).count();
    let has_no_dominoes =
        count("2") > 1 && count("12.") == ROWS * COLUMNS && marks().count() == ROWS * COLUMNS;
    let has_arrows = count("<>^") > 1 || count("<>^") > 0 && count("v") > 0;
    count("1") > 2 && (has_arrows || has_no_dominoes && count("1") == 4)
}

pub(crate) fn read(lines: &mut Ahead, options: &Options) -> Reading {
    let block = Block::ahead(lines);
    Reading { entry: parse(&block, options), end: block.end }
}

fn parse(block: &Block, options: &Options) -> Result<Entry> {
    let mut notes = Notes::default();
    let picture = table::picture(block, options, &mut notes)?;
    let fault = |message: &str| picture.locate(Flaw::whole(message));
    if picture.size() != (ROWS, COLUMNS) {
        return Err(fault("a board of arrows has 5 rows of 4"));
    }
    let signs: Vec<&str> = picture.texts().collect();
    let (mut spare, mut labels) = (letter_labels().skip(1), Vec::<String>::new());
    for (at, &sign) in signs.iter().enumerate() {
        let (row, column) = (at / COLUMNS, at % COLUMNS);
        let half = match sign {
            "<" => Some((Some(at + 1).filter(|_| column + 1 < COLUMNS), ">")),
            ">" => Some((at.checked_sub(1).filter(|_| column > 0), "<")),
            "^" => Some((Some(at + COLUMNS), "v")),
            "v" => Some((at.checked_sub(COLUMNS), "^")),
            _ => None,
        };
        if let Some((_, other)) =
            half.filter(|&(at, other)| at.and_then(|at| signs.get(at)) != Some(&other))
        {
            let message = format!("this `{sign}` has no `{other}` to make a domino");
            return Err(picture.locate(Flaw::at(Cell::new(row, column), message)));
        }
        let earlier = half.and_then(|(other, _)| labels.get(other?)).cloned();
        let fresh = || if "2<^".contains(sign) && !sign.is_empty() { spare.next() } else { None };
        labels.push(earlier.or_else(fresh).unwrap_or("A".into()));
    }
    let mut labels = labels.into_iter();
    let draft =
        picture.draft(None, &mut |sign| match (sign, labels.next().unwrap_or_default()) {
            _ if matches!(sign, "." | "") || Some(sign) == options.empty.as_deref() => Ok(FLOOR),
            ("1" | "2" | "<" | ">" | "^" | "v", label) => Ok(Meaning::Piece(label.into())),
            _ => Err(format!("{} is none of 1, 2, an arrow and a dot", quote(sign))),
        })?;
    let no_square = || fault("the cells with 1 must make a piece of 2 by 2");
    let goal = draft.klotski_goal().ok_or_else(no_square)?;
    notes.say("the 2x2 piece is called A, and the others from B on in reading order");
    picture.entry(draft, Aim::Blocks(goal), options, notes)
}

pub(crate) fn write(sheet: &Sheet) -> String {
    let board = sheet.board;
    let sign = |row: usize, column: usize| {
        let Tile::Piece(piece) = board.tile(row, column) else { return '.' };
        let here = Cell::new(row, column);
        match *board.pieces()[piece].cells() {
            [_] => '2',
            [first, second] if first.row == second.row => {
                if here == first {
                    '<'
                } else {
                    '>'
                }
            }
            [first, _] => {
                if here == first {
                    '^'
                } else {
                    'v'
                }
            }
            _ => '1',
        }
    };
    let row = |row| (0..board.columns()).map(|column| sign(row, column)).collect::<String>() + "\n";
    sheet.title.clone() + &(0..board.rows()).map(row).collect::<String>() + "\n"
}
