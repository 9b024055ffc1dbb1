//! A cube as the colours of its facelets: in one line, a face or a row to a line, or as a net.
//!
//! The letters of the faces are moves too. They are facelets if each is about as common as a colour.

use std::collections::HashMap;

use super::algorithm::Notation;
use super::scramble::notation;
use super::written::{Content, Written};
use crate::puzzle::permute::{Cube, Definition, Draft, NET, Shape};
use crate::text::Result;
use crate::text::lines::{Ahead, End, Line};
use crate::text::tokens::{characters, words};

const COLOURS: [&str; 6] = ["white", "yellow", "red", "orange", "green", "blue"];

/// More signs than any cube has in a line, and more lines than it takes.
const MOST: usize = 64;

const IF_MOVES: &str = "if they are moves, put them in brackets";

/// The lines ahead that may be one cube.
struct Block {
    size: usize,
    lines: usize,
    /// The count of signs in each line that has any.
    widths: Vec<usize>,
    /// How often each sign occurs, the commonest first.
    counts: Vec<usize>,
    are_moves: bool,
}

/// None in a blank line, or in the frame of a net.
fn signs(line: &Line) -> Vec<&str> {
    let is_frame = line.code().chars().all(|mark| "+-| \t".contains(mark));
    let words = words(line.code()).flat_map(|word| word.split('/')).filter(|_| !is_frame);
    let is_colour = |word: &str| COLOURS.iter().any(|colour| colour.eq_ignore_ascii_case(word));
    match words.clone().any(is_colour) {
        true => words.filter(|word| !word.is_empty()).take(MOST).collect(),
        // The selector only makes the sign before it an emoji.
        false => words.flat_map(characters).filter(|&sign| sign != "\u{FE0F}").take(MOST).collect(),
    }
}

impl Block {
    fn ahead(lines: &mut Ahead, draft: &Draft, notation: &Notation, size: usize) -> Option<Self> {
        let (mut block, mut counts) = (Self::empty(size), HashMap::<String, usize>::new());
        let (mut are_pieces, mut labels, mut next) = (true, 0, 0);
        while block.total() < 6 * size * size - usize::from(block.widths.len() == 1)
            && let Some(line) = lines.peek(next).filter(|_| next < MOST)
        {
            let (text, signs) = (line.code(), signs(line));
            let are_moves = notation.turns(text).is_ok();
            let is_bare = text.chars().all(|mark| mark.is_alphabetic() || " \t,;".contains(mark));
            let is_piece = |word: &str| draft.has_label(word.split('+').next().unwrap_or(word));
            let is_marked = text.contains([':', '{'])
                || words(text)
                    .any(|word| word.contains('+') && (is_piece(word) || word.ends_with("+?")));
            // One row of facelets may spell a corner, but a line of several is a list of pieces.
            let is_listed = words(text).nth(2).is_some() && words(text).all(is_piece);
            let is_row =
                [size, size * size, 4 * size].iter().any(|own| own.abs_diff(signs.len()) <= 1);
            if signs.is_empty() {
                next += 1;
                continue;
            } else if is_marked
                || is_listed && block.lines == 0
                || are_moves && (!is_bare || block.lines > 0 && !is_row)
            {
                break;
            }
            signs.iter().for_each(|&sign| *counts.entry(sign.into()).or_default() += 1);
            block.widths.push(signs.len());
            labels += words(text).take(MOST).count();
            (block.are_moves, are_pieces) =
                (block.are_moves && are_moves, are_pieces && words(text).all(is_piece));
            (next, block.lines) = (next + 1, next + 1);
            // A line of a few moves is answered without waiting for the next.
            let is_spaced = words(text).nth(1).is_some() && !text.starts_with("  ");
            if block.widths.len() == 1
                && are_moves
                && signs.len() % size != 0
                && (is_spaced || !is_row)
            {
                break;
            }
        }
        block.counts = counts.into_values().collect();
        block.counts.sort_unstable_by(|a, b| b.cmp(a));
        (block.lines > 0
            && (!are_pieces && labels != draft.cells() || block.total() == 6 * size * size))
            .then_some(block)
    }

    fn empty(size: usize) -> Self {
        Self { size, lines: 0, widths: Vec::new(), counts: Vec::new(), are_moves: true }
    }

    fn total(&self) -> usize {
        self.widths.iter().sum()
    }

    /// Whether six signs are equally common, but for a slip or two.
    fn is_balanced(&self) -> bool {
        let count = |at: usize| self.counts.get(at).copied().unwrap_or(0);
        let slips: usize = (0..6).map(|at| count(at).abs_diff(self.size * self.size)).sum();
        slips + self.counts.iter().skip(6).sum::<usize>() <= 2 * (self.size - 1)
    }

    fn is_likely(&self) -> bool {
        let area = self.size * self.size;
        self.is_balanced() || !self.are_moves && self.counts.len() <= 8 && self.total() >= 4 * area
    }

    /// For each facelet, its place among the signs as they are written.
    fn order(&self) -> Option<Vec<usize>> {
        let (size, area) = (self.size, self.size * self.size);
        let net = [size, 4 * size, size].map(|width| vec![width; size]).concat();
        let in_net = |facelet: usize| {
            let ((column, band), (row, along)) =
                (NET[facelet / area], (facelet % area / size, facelet % size));
            let above: usize = net[..band * size + row].iter().sum();
            above + along + if band == 1 { column * size } else { 0 }
        };
        let is_listed =
            [size, area, 6 * area].iter().any(|own| self.widths.iter().all(|width| width == own));
        match self.widths == net {
            true => Some((0..6 * area).map(in_net).collect()),
            false => is_listed.then(|| (0..6 * area).collect()),
        }
    }

    fn read(&self, lines: &[Line], cube: &Cube, definition: &Definition) -> Result<Content> {
        let advice = if self.are_moves { format!("; {IF_MOVES}") } else { String::new() };
        let (found, wanted) = (self.total(), cube.facelets());
        if found != wanted {
            let more = if found >= MOST { " or more" } else { "" };
            return Err(lines[0].fault(format!(
                "these are {found} facelets{more}, but this cube has {wanted}{advice}"
            )));
        }
        let shapes =
            "facelets stand in one line, a face or a row to a line, or as a net with U above F";
        let order = self.order().ok_or_else(|| lines[0].fault(format!("{shapes}{advice}")))?;
        let written = Vec::from_iter(
            lines.iter().flat_map(|line| signs(line).into_iter().map(move |sign| (line, sign))),
        );
        let effect = cube.transformation(&Vec::from_iter(order.iter().map(|&at| written[at].1)));
        let effect = effect.map_err(|(facelet, message)| {
            let (line, sign) = written[order[facelet]];
            line.error(sign, format!("among these facelets {message}{advice}"))
        })?;
        Ok(Content::Scrambled(definition.solved().transformed(&effect)))
    }
}

/// The block ahead, if it is facelets: of this cube, or of another where they would pass for moves.
fn find(lines: &mut Ahead, draft: &Draft) -> Option<Block> {
    let own = if let Shape::Cube(cube) = &draft.shape { Some(cube.size) } else { None };
    if own.is_none() && (draft.find("U").is_none() || draft.has_label("U")) {
        return None;
    }
    let notation = notation(draft);
    let mut ahead = |size| Block::ahead(lines, draft, &notation, size);
    let fitting = own.and_then(&mut ahead).filter(Block::is_likely);
    let is_alien = |block: &Block| block.is_balanced() && (block.are_moves || own.is_some());
    fitting.or_else(|| {
        [3, 2].into_iter().filter(|&size| Some(size) != own).filter_map(ahead).find(is_alien)
    })
}

/// `None` unless the lines ahead are facelets.
pub(super) fn read_position(
    lines: &mut Ahead,
    definition: &Definition,
    name: &Option<String>,
) -> Option<Result<Written>> {
    let block = find(lines, definition.draft())?;
    let own = lines.front(block.lines).to_vec();
    lines.advance(End::After(block.lines));
    let content = match &definition.draft().shape {
        Shape::Cube(cube) => block.read(&own, cube, definition),
        _ => Err(own[0].fault(format!(
            "these look like facelets, which only cube:2 and cube:3 read; {IF_MOVES}"
        ))),
    };
    let is_spaced = own.iter().flat_map(|line| words(line.code())).all(|word| word.len() == 1);
    let note = (block.are_moves && is_spaced)
        .then(|| format!("took the letters for facelets; {IF_MOVES}"));
    Some(content.map(|content| Written {
        first: own[0].clone(),
        name: name.clone(),
        content,
        note,
    }))
}

/// Whether a line is only the frame of a net.
pub(super) fn is_frame(line: &Line, draft: &Draft) -> bool {
    matches!(draft.shape, Shape::Cube(_)) && line.code().contains("--") && signs(line).is_empty()
}

/// For text that must be moves.
pub(super) fn refuse(lines: &mut Ahead, draft: &Draft) -> Result<()> {
    let message =
        format!("these look like facelets, which are a position and no scramble; {IF_MOVES}");
    find(lines, draft).and_then(|_| lines.peek(0)).map_or(Ok(()), |first| Err(first.fault(message)))
}

/// One face under its letter would pass for moves under a title.
pub(super) fn refuse_lone_face(title: &str, line: &Line, draft: &Draft) -> Result<()> {
    let Shape::Cube(cube) = &draft.shape else { return Ok(()) };
    let is_face = title.len() == 1 && "URFDLB".contains(&title.to_ascii_uppercase());
    let is_bare = line.code().chars().all(|mark| mark.is_alphabetic() || mark.is_whitespace());
    let message = format!(
        "these look like the facelets of one face; give all six, with no titles between, or {IF_MOVES}"
    );
    let is_lone =
        is_face && is_bare && [cube.size, cube.size * cube.size].contains(&signs(line).len());
    if is_lone { Err(line.fault(message)) } else { Ok(()) }
}
