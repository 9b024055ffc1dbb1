//! Lanes, blocks and tiles in plain words.

use super::{fenced, kinds_in_words};
use crate::Metric;
use crate::families::sliding::model::{Axis, Board, Finish, LanesGoal, Rules, Terrain};
use crate::text::description::{Description, grid, listed};

pub(super) fn describe(board: &Board, metric: Metric) -> Description {
    match board.rules() {
        Rules::Lanes(goal) => lanes(board, goal, metric),
        Rules::Blocks(_) => blocks(board, metric),
        Rules::Tiles(_) => tiles(board, metric),
    }
}

fn position(board: &Board, kind: &str, legend: &str) -> String {
    let signs = [
        (Terrain::Wall, " A # is a wall."),
        (Terrain::Gate, " A - is a gate, which only the pieces in the goal may enter."),
    ];
    let signs =
        signs.iter().filter(|(terrain, _)| board.ground().contains(terrain)).map(|(_, text)| *text);
    let has_fences = board.fences().next().is_some();
    format!(
        "This is {kind} with {} rows and {} columns, shown from above.\n\n{}\n\n{legend}{}",
        board.rows(),
        board.columns(),
        picture(board),
        String::from_iter(signs.chain(has_fences.then_some(FENCES))),
    )
}

const FENCES: &str = " A line of | or - between two cells is a fence, which no piece can cross or lie across. \
                      The + signs only mark the corners of the cells.";

fn picture(board: &Board) -> String {
    let marks = board.marks("#");
    if board.fences().next().is_none() {
        return grid(&marks);
    }
    let width = marks.iter().flatten().map(|mark| mark.chars().count()).max().unwrap_or(1) + 2;
    let lines = fenced::draw(board, width, |row, column| format!("{:^width$}", marks[row][column]));
    Vec::from_iter(lines.iter().map(|line| format!("    {}", line.trim_end()))).join("\n")
}

const PIECES: &str = "Cells with the same label are one rigid piece. A dot is an empty cell.";
const SOLID: &str = "No piece may turn, push another, or pass over a piece or a wall";

/// A label for examples that is not the target's, unless there is no other.
fn sample(board: &Board) -> &str {
    let other = (0..board.pieces().len()).find(|&at| !board.is_target(at));
    board.pieces()[other.unwrap_or(0)].label()
}

fn lanes(board: &Board, goal: &LanesGoal, metric: Metric) -> Description {
    let (target, side) = (board.pieces()[goal.target].label(), goal.exit.side());
    let axes = [Axis::Horizontal, Axis::Vertical].into_iter().filter_map(|axis| {
        let ways = axis.in_words();
        let along = board.pieces().iter().filter(|piece| piece.axis() == Some(axis));
        let mut labels = Vec::from_iter(along.map(|piece| piece.label().to_owned()));
        labels.sort();
        (!labels.is_empty()).then(|| format!("{} can only slide {ways}. ", listed(labels)))
    });
    let unit = match metric {
        Metric::Steps => "Each cell that a piece travels counts as one move.",
        _ => "One move slides one piece by any number of cells.",
    };
    let (edge, goal) = match goal.finish {
        Finish::Edge => (
            ", or leave the board".into(),
            format!("The goal is to bring {target} up against the {side} edge of the board."),
        ),
        Finish::Out => (
            format!(", and only {target} may leave the board"),
            format!("The goal is to slide all of {target} off the board, at the {side}."),
        ),
    };
    let piece = sample(board);
    Description {
        position: position(board, "a sliding puzzle like Rush Hour,", PIECES),
        rules: format!("{}{SOLID}{edge}. {unit}", String::from_iter(axes)),
        goal,
        notation: format!(
            "Write a move as the piece, a sign and a count of cells. Plus is right or down, and \
             minus is left or up: so {piece}+2 or {piece}-1."
        ),
    }
}

fn blocks(board: &Board, metric: Metric) -> Description {
    let unit = match metric {
        Metric::Moves => "One move takes one piece along any path, even round corners.",
        Metric::Slides => "Each straight line that a piece travels counts as one move.",
        _ => "Each cell that a piece travels counts as one move.",
    };
    let kinds = String::from_iter(kinds_in_words::motion(board).iter().map(|it| format!("{it} ")));
    let edge = match board.must_leave() {
        true => {
            ". A piece can leave the board only through an exit of its own, in one straight line that \
             takes all of it off the board"
        }
        false => ", or leave the board",
    };
    let piece = sample(board);
    Description {
        position: position(board, "a sliding block puzzle", PIECES),
        rules: format!("A piece slides up, down, left or right. {kinds}{SOLID}{edge}. {unit}"),
        goal: goal_of_blocks(board),
        notation: format!(
            "Write a move as the piece, a colon, and U, D, L or R for each cell that it goes up, \
             down, left or right: so {piece}:U or {piece}:DDL."
        ),
    }
}

fn goal_of_blocks(board: &Board) -> String {
    let mut sentences = kinds_in_words::aims(board);
    sentences.extend(
        board.must_leave().then(|| "Rows and columns count from 1 at the top left.".into()),
    );
    sentences.push("The other pieces may end anywhere.".into());
    let (rest, picture) = (sentences.join(" "), grid(&board.goal_marks()));
    match (board.has_goal_picture(), board.is_goal_anywhere()) {
        (false, _) => format!("The goal is to take pieces off the board. {rest}"),
        (_, true) => format!(
            "The goal is to arrange the pieces in this picture as it shows them, anywhere on the board \
             but not turned or mirrored.\n\n{picture}\n\n{rest}"
        ),
        _ => format!(
            "The goal is to bring each piece in this picture to where it is shown.\n\n{picture}\n\n{rest}"
        ),
    }
}

fn tiles(board: &Board, metric: Metric) -> Description {
    let (rules, which) = match metric {
        Metric::Pushes => (
            "One move pushes a tile in the blank's row or column one cell toward the blank, \
             together with any tiles between them.",
            "the tile that is pushed, which is the farthest from the blank",
        ),
        _ => ("One move slides a tile that is beside the blank into it.", "the tile"),
    };
    let tile = sample(board);
    Description {
        position: position(board, "a sliding tile puzzle", "The dot is the blank."),
        rules: rules.into(),
        goal: format!(
            "The goal is this position.\n\n{}\n\nAll tiles must be in place.{}",
            grid(&board.goal_marks()),
            String::from_iter(kinds_in_words::aims(board).iter().map(|it| format!(" {it}")))
        ),
        notation: format!(
            "Write a move as {which}, a colon, and U, D, L or R if the tile goes up, down, left or \
             right: so {tile}:U or {tile}:L."
        ),
    }
}
