//! Reads moves as people and programs write them: lenient about spelling, and silent on legality.

use super::error::quote;
use super::move_lists::unlisted;
use super::permute::Notation;
use super::tile_moves::{read_label, read_way};
use super::tokens::{digits, glance, plain_characters};
use crate::puzzle::permute::{Definition, Turn};
use crate::puzzle::rotation::{Position, Pull};
use crate::puzzle::slide::{Board, Direction, MAX_SIDE, Motion, Piece, Slide};
use crate::{IllegalMove, Metric, Move, Puzzle};

/// Whatever follows this many moves is not read.
pub(super) const MOST_MOVES: usize = 1 << 20;

const NO_MOVES: [&str; 2] = ["already solved", "no moves needed"];

/// Words that may stand around moves and add nothing.
const FILLERS: [&str; 24] = [
    NO_MOVES[0],
    NO_MOVES[1],
    "moves",
    "move",
    "slide",
    "steps",
    "step",
    "spaces",
    "space",
    "cells",
    "cell",
    "squares",
    "square",
    "piece",
    "block",
    "car",
    "then",
    "and",
    "solution",
    "answer",
    "json",
    "csv",
    "text",
    "->",
];

const DIRECTIONS: [(Direction, [&str; 5]); 4] = [
    (Direction::Up, ["up", "north", "u", "^", "↑"]),
    (Direction::Down, ["down", "south", "d", "v", "↓"]),
    (Direction::Left, ["left", "west", "l", "<", "←"]),
    (Direction::Right, ["right", "east", "r", ">", "→"]),
];

/// The moves in `answer`, and last a fault if something cannot be read.
pub(crate) fn read_moves(
    puzzle: &Puzzle,
    answer: &str,
    metric: Metric,
) -> Vec<Result<Move, IllegalMove>> {
    let answer = unlisted(plain_characters(answer)).replace('–', "-");
    let (mut moves, rest) = scan(puzzle, after_count(answer.trim()), metric);
    let unreadable = rest.lines().next().map(|line| format!("{} is not a move", quote(line)));
    moves.extend(unreadable.map(|reason| Err(IllegalMove(reason))));
    moves
}

pub(super) fn says_no_moves(text: &str) -> bool {
    NO_MOVES.iter().any(|words| strip_word(text, words).is_some())
}

/// The moves that a text begins with, legal or not, and what follows them.
pub(super) fn scan<'a>(
    puzzle: &Puzzle,
    mut rest: &'a str,
    metric: Metric,
) -> (Vec<Result<Move, IllegalMove>>, &'a str) {
    let mut moves = Vec::new();
    // What a move of tiles means depends on where the blank has got to.
    let mut tiles = puzzle.is_tiles().then(|| puzzle.clone());
    while !rest.is_empty() {
        let is_plain = || rest.starts_with(['(', '[']) || after_filler(rest).is_none();
        let read = match tiles.as_ref().unwrap_or(puzzle) {
            Puzzle::Slide(board) if tiles.is_some() => read_tiles(board, rest, metric),
            Puzzle::Slide(board) => {
                read_slide(board, rest).map(|(read, after)| (vec![read], after))
            }
            Puzzle::Rotation(_) => is_plain().then(|| read_pull(rest)).flatten(),
            Puzzle::Permute(position) => {
                is_plain().then(|| read_turns(position.definition(), rest)).flatten()
            }
        };
        let read = read.and_then(|(read, after)| Some((read, after_whole_number(rest, after)?)));
        if let Some((read, after)) = read.filter(|_| moves.len() < MOST_MOVES) {
            if let Some(tiles) = &mut tiles {
                read.iter().flatten().for_each(|played| _ = tiles.play(played));
            }
            moves.extend(read);
            rest = after;
        } else if let Some(after) = after_filler(rest).filter(|_| !hides_a_move(puzzle, rest)) {
            rest = after;
        } else if let (Puzzle::Rotation(start), "1" | "2" | "3") = (puzzle, rest) {
            moves.extend(wrong_symbol(start, &moves, rest).map(Err));
            rest = "";
        } else if let Some((label, after)) = unknown_piece(puzzle, rest) {
            moves.push(Err(IllegalMove(format!("no piece is {label}"))));
            rest = after;
        } else {
            break;
        }
    }
    (moves, rest)
}

/// The text after a heading such as `2 moves:`.
fn after_count(text: &str) -> &str {
    let (digits, rest) = split_digits(text);
    let units = ["move", "slide", "step"];
    let unit = units.iter().find_map(|unit| rest.strip_prefix(' ')?.strip_prefix(unit));
    let list = unit.and_then(|rest| rest.strip_prefix('s').unwrap_or(rest).strip_prefix(':'));
    list.filter(|_| !digits.is_empty()).unwrap_or(text)
}

/// Whether a `#` has a move right after it, and so may be a slip rather than a comment.
fn hides_a_move(puzzle: &Puzzle, text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let word = glance(rest).split(char::is_whitespace).next().unwrap_or_default();
    match puzzle {
        Puzzle::Slide(board) => read_slide(board, word).is_some(),
        Puzzle::Rotation(_) => {
            !word.is_empty() && word.chars().all(|mark| ('A'..='H').contains(&mark))
        }
        Puzzle::Permute(position) => {
            read_turns(position.definition(), word).is_some_and(|(_, after)| after.is_empty())
        }
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let runs_on = word.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
    (start.eq_ignore_ascii_case(word) && !runs_on).then_some(rest)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()))
}

/// The text after one piece of punctuation, filler word, list number or comment.
fn after_filler(text: &str) -> Option<&str> {
    let (digits, after_digits) = split_digits(text);
    let is_punctuation = |mark: char| mark.is_whitespace() || ",;.:[]()\"'`*•→“”".contains(mark);
    text.strip_prefix(is_punctuation)
        .or_else(|| text.strip_prefix("- "))
        .or_else(|| text.strip_prefix('#').map(after_hash))
        .or_else(|| after_digits.strip_prefix(['.', ')', ':']).filter(|_| !digits.is_empty()))
        .or_else(|| FILLERS.iter().find_map(|word| strip_word(text, word)))
}

/// `#` begins a comment, unless it is a heading's or a number's, which a move may follow.
fn after_hash(text: &str) -> &str {
    match split_digits(text) {
        ("", heading) if heading.starts_with('#') => heading.trim_start_matches('#'),
        ("", comment) => comment.trim_start_matches(|mark| mark != '\n' && mark != '\r'),
        (_, rest) => rest,
    }
}

/// The text after a move, unless its count has a fraction, which would pass for a list number.
fn after_whole_number<'a>(text: &str, after: &'a str) -> Option<&'a str> {
    let is_counted = text[..text.len() - after.len()].ends_with(|mark: char| mark.is_ascii_digit());
    match after.strip_prefix('.').filter(|_| is_counted).map(split_digits) {
        Some((fraction, rest)) => fraction.bytes().all(|digit| digit == b'0').then_some(rest),
        None => Some(after),
    }
}

/// A judge's answer to the Rotation Game ends with the centre's symbol.
fn wrong_symbol(
    start: &Position,
    moves: &[Result<Move, IllegalMove>],
    stated: &str,
) -> Option<IllegalMove> {
    let pulls = moves.iter().flatten().filter_map(|played| match played {
        Move::Pull(pull) => Some(*pull),
        _ => None,
    });
    let centre = start.after(pulls).centre().filter(|centre| centre.to_string() != stated)?;
    Some(IllegalMove(format!("the symbol in the centre is {centre}, not {stated}")))
}

/// What was read, and the text after it.
type Read<'a, T> = Option<(T, &'a str)>;

fn read_turns<'a>(
    definition: &Definition,
    text: &'a str,
) -> Read<'a, Vec<Result<Move, IllegalMove>>> {
    let (turns, rest) = Notation::new(definition.draft().names()).first_item(text)?;
    let turn = |(name, times)| Ok(Move::Turn(Turn::new(definition.draft(), name, times)));
    Some((turns.into_iter().map(turn).collect(), rest))
}

/// A tile with its way, or a tile alone, or the blank's way.
fn read_tiles<'a>(
    board: &Board,
    text: &'a str,
    metric: Metric,
) -> Read<'a, Vec<Result<Move, IllegalMove>>> {
    // Else a long gap would be crossed once for each of its characters.
    let is_label = |piece: &Piece| text.starts_with(piece.label());
    (text.starts_with(char::is_alphanumeric) || board.pieces().iter().any(is_label))
        .then_some(())?;
    let after_label = text.trim_start_matches(char::is_alphanumeric);
    // In a list, what follows a tile's number is no distance, and what follows its letter no way.
    let next = after_label.trim_start_matches([' ', ',', ';', '\t']);
    let is_listed = match text.starts_with(char::is_numeric) {
        true => {
            next.starts_with(char::is_numeric)
                && digits(&text[..text.len() - after_label.len()]).is_some()
        }
        false => !next.starts_with(|mark: char| mark == ':' || mark.is_lowercase()),
    };
    let is_counting = [". ", ") ", ": "].iter().any(|mark| after_label.starts_with(mark));
    let whole = read_slide(board, text).filter(|_| !is_listed);
    let whole = whole.map(|(read, after)| (vec![read], after));
    whole
        .or_else(|| read_label(board, text).filter(|_| !is_counting))
        .or_else(|| read_way(board, text, metric))
}

fn read_pull(text: &str) -> Read<'_, Vec<Result<Move, IllegalMove>>> {
    let letter = text.chars().next()?;
    let (digits, rest) = split_digits(&text[letter.len_utf8()..]);
    let times = if digits.is_empty() { 1 } else { digits.parse().ok()? };
    Some((vec![Ok(Move::Pull(Pull::new(letter.to_ascii_uppercase(), times)?))], rest))
}

enum Journey {
    /// Along the piece's own axis.
    Signed {
        forward: bool,
        cells: usize,
    },
    Straight(Direction, usize),
    Path(Vec<Direction>),
}

/// The longest label that is followed by a journey; in another case only if none is in this one.
fn read_slide<'a>(board: &Board, text: &'a str) -> Read<'a, Result<Move, IllegalMove>> {
    let readings = board.pieces().iter().filter_map(|piece| {
        let (label, rest) = text.split_at_checked(piece.label().len())?;
        let journey =
            label.eq_ignore_ascii_case(piece.label()).then(|| read_journey(board, rest))??;
        Some(((label.len(), label == piece.label()), piece, journey))
    });
    let (_, piece, (journey, rest)) = readings.max_by_key(|(merit, ..)| *merit)?;
    Some((resolve(board, piece, journey).map(Move::Slide), rest))
}

fn resolve(board: &Board, piece: &Piece, journey: Journey) -> Result<Slide, IllegalMove> {
    let label = piece.label();
    let slide = match (journey, board.exit().and(piece.axis())) {
        (Journey::Signed { forward, cells }, Some(axis)) => {
            Slide::straight(piece, axis.direction(forward), cells)
        }
        (Journey::Signed { .. }, None) => {
            return Err(IllegalMove(format!("{label} needs a direction, as in {label}:DR")));
        }
        (Journey::Straight(direction, cells), Some(_)) => Slide::straight(piece, direction, cells),
        // A block's move displays as its path. One that is longer than any board is cut, and still illegal.
        (Journey::Straight(direction, cells), None) => {
            Slide::along(piece, vec![direction; cells.min(MAX_SIDE)])
        }
        (Journey::Path(path), _) => Slide::along(piece, path),
    };
    slide.ok_or_else(|| IllegalMove(format!("{label} goes no distance")))
}

fn read_journey<'a>(board: &Board, text: &'a str) -> Read<'a, Journey> {
    let is_gap = |mark: char| " \t,;:(\"'".contains(mark);
    let rest = text.trim_start_matches(is_gap);
    let is_field = text[..text.len() - rest.len()].contains([',', ';', '\t']);
    let unsigned = rest.trim_start_matches(['+', '-']).trim_start_matches(' ');
    if let Some((cells, after)) = read_count(unsigned) {
        let signs = rest.len() - rest.trim_start_matches(['+', '-']).len();
        let is_signed = signs == 1 || (signs == 0 && is_field);
        return is_signed
            .then(|| (Journey::Signed { forward: !rest.starts_with('-'), cells }, after));
    }
    let rest = rest.strip_prefix('-').unwrap_or(rest);
    let named = DIRECTIONS.iter().find_map(|(way, names)| {
        Some((*way, names.iter().find_map(|name| strip_word(rest, name))?))
    });
    let Some((direction, rest)) = named else { return read_path(rest) };
    let before_count = rest.trim_start_matches(is_gap);
    let count = read_count(strip_word(before_count, "by").map_or(before_count, str::trim_start));
    // A tile goes one cell, so any other number after it is the next tile, and so is a 1 with a way.
    let is_tile = |&(cells, after): &(usize, &str)| {
        let way = after.trim_start_matches(is_gap);
        let has_way = DIRECTIONS
            .iter()
            .flat_map(|(_, names)| names)
            .any(|name| strip_word(way, name).is_some());
        board.motion() == Motion::Tiles && (cells != 1 || has_way)
    };
    let is_next = |count: &_| begins_a_move(before_count) || is_tile(count);
    match count.filter(|count| before_count.len() == rest.len() || !is_next(count)) {
        Some((cells, after)) => Some((Journey::Straight(direction, cells), after)),
        None => (!rest.starts_with(['+', '-'])).then_some((Journey::Straight(direction, 1), rest)),
    }
}

/// Whether digits are the next move's label, as in `1:R 2:D`, rather than a count.
fn begins_a_move(text: &str) -> bool {
    let after_label = text.trim_start_matches(char::is_alphanumeric);
    let is_signed =
        after_label.strip_prefix(['+', '-']).is_some_and(|rest| read_count(rest).is_some());
    is_signed || after_label.strip_prefix(':').and_then(read_path).is_some()
}

fn read_count(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_digits(text);
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

fn read_path(text: &str) -> Option<(Journey, &str)> {
    let (letters, rest) =
        text.split_at(text.find(|mark: char| !mark.is_alphanumeric()).unwrap_or(text.len()));
    let path: Vec<Direction> = letters.chars().map(Direction::of_letter).collect::<Option<_>>()?;
    (!path.is_empty() && !rest.starts_with(['+', '-'])).then_some((Journey::Path(path), rest))
}

/// The label of what would be a move, if the board had such a piece.
fn unknown_piece<'a>(puzzle: &Puzzle, text: &'a str) -> Read<'a, &'a str> {
    let Puzzle::Slide(board) = puzzle else { return None };
    read_slide(board, text).is_none().then_some(())?;
    let marks = text.char_indices().take(8).take_while(|(_, mark)| mark.is_alphanumeric());
    let ends = marks.map(|(at, mark)| at + mark.len_utf8());
    // A word that ends in a direction's letter is still a word.
    let mut labels = ends.take_while(|&end| end == 1 || !text[..end].contains(char::is_lowercase));
    labels.find_map(|end| {
        let is_word = text[end..].starts_with(|mark: char| mark.is_ascii_lowercase())
            && !text[end + 1..].starts_with(char::is_numeric);
        Some((&text[..end], read_journey(board, &text[end..]).filter(|_| !is_word)?.1))
    })
}
