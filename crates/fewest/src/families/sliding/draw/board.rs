//! Draws a sliding puzzle.

use crate::draw::figure::{CELL, Figure, Pose, Sprite, Stretch};
use crate::draw::lettering::{Lettering, Words};
use crate::draw::markup::{Escaped, Markup, Point, put};
use crate::draw::palette;
use crate::draw::palette::Paint;
use crate::families::sliding::model::{Board, Cell, Direction, Motion, Piece, Slide, Terrain};

/// The frame, and a gap within it.
const MARGIN: f64 = 17.0;
/// The middle of a rounded corner is this far into its cell.
const ROUNDING: f64 = 14.0;
const GAP: f64 = 3.0;
const LABEL: f64 = 24.0;
/// Larger, since the goal's picture is scaled down.
const GOAL_LABEL: f64 = 42.0;

/// The top left of a cell, from that of the first.
fn corner(cell: Cell) -> Point {
    (f64::from(cell.column) * CELL, f64::from(cell.row) * CELL)
}

fn unit(way: Direction) -> Point {
    corner(Cell::new(0, 0).step(way))
}

fn cells(board: &Board) -> impl Iterator<Item = Cell> {
    (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| Cell::new(row, column)))
}

pub(super) fn figure(board: &Board, lettering: &Lettering) -> Figure {
    let goal = |piece| Some((piece, board.goal_cells(piece)?));
    let goals = Vec::from_iter((0..board.pieces().len()).filter_map(goal));
    let lone_target = (goals.len() == 1).then(|| goals[0].0);
    let artist = Artist { board, lettering, lone_target, paints: paints(board, lone_target) };
    let places = board.pieces().iter().map(Piece::cells).enumerate();
    let named = |(piece, cells): (usize, &[Cell])| Sprite {
        identity: format!(r#" data-piece="{}""#, Escaped(board.pieces()[piece].label())),
        ..artist.sprite(piece, cells, LABEL)
    };
    let mut figure = artist.frame(places.map(named).collect());
    match &goals[..] {
        _ if board.exit().is_some() => figure,
        [(_, cells)] => {
            figure.ground.place(&zone(cells), (MARGIN, MARGIN), 1.0);
            figure
        }
        _ => {
            let sprites =
                goals.iter().map(|(piece, cells)| artist.sprite(*piece, cells, GOAL_LABEL));
            let goal = artist.frame(sprites.collect());
            figure.with_inset(&goal, "Goal", lettering)
        }
    }
}

/// A stretch for each straight part of the way, from the board as it was before.
pub(super) fn stretches(board: &Board, slide: &Slide) -> Vec<Stretch> {
    let path: Vec<Direction> = slide.path().collect();
    let stretch = |run: &[Direction]| {
        let ((x, y), cells) = (unit(run[0]), run.len() as f64);
        let pushed = |piece: usize| match board.motion() {
            Motion::Tiles => board.line(board.pieces()[piece].cells()[0], run[0]).collect(),
            _ => vec![piece],
        };
        let pieces = board.find(slide.label()).into_iter().flat_map(pushed);
        let shifts = pieces.map(|piece| (piece, Pose::at((x * cells, y * cells)))).collect();
        Stretch { seconds: 0.24 * cells.sqrt(), shifts, may_fly: false }
    };
    path.chunk_by(|a, b| a == b).map(stretch).collect()
}

struct Artist<'a> {
    board: &'a Board,
    lettering: &'a Lettering<'a>,
    lone_target: Option<usize>,
    paints: Vec<Paint>,
}

impl Artist<'_> {
    fn frame(&self, sprites: Vec<Sprite>) -> Figure {
        let (width, height) = corner(Cell::new(self.board.rows(), self.board.columns()));
        let (size, mut ground) = ((width + 2.0 * MARGIN, height + 2.0 * MARGIN), Markup::default());
        ground.rectangle((0.0, 0.0), size, 20.0, palette::FRAME);
        let mut floor = Markup::default();
        let is_open = |&cell: &Cell| self.board.terrain(cell) != Some(Terrain::Wall);
        let open = Vec::from_iter(cells(self.board).filter(is_open));
        blob(&mut floor, &open, -GAP, palette::FLOOR);
        open.iter().for_each(|&cell| self.lay(&mut floor, cell));
        if let Some((side, lane)) = self.board.exit() {
            let (along, (x, y)) = ((lane as f64 + 0.5) * CELL, unit(side));
            let middle = match side {
                Direction::Up => (along, 0.0),
                Direction::Down => (along, height),
                Direction::Left => (0.0, along),
                Direction::Right => (width, along),
            };
            exit(&mut floor, middle, (x / CELL, y / CELL));
        }
        ground.place(&floor, (MARGIN, MARGIN), 1.0);
        Figure { size, ground, sprites }
    }

    fn lay(&self, floor: &mut Markup, cell: Cell) {
        let (x, y) = corner(cell);
        floor.rectangle((x + 5.0, y + 5.0), (CELL - 10.0, CELL - 10.0), 9.0, palette::SOCKET);
        if self.board.terrain(cell) == Some(Terrain::Gate) {
            put!(
                floor,
                r#"<path d="M{x} {y}m14 32l18-18m-18 36l36-36m-18 36l18-18" stroke="{}" stroke-width="4" stroke-linecap="round"/>"#,
                palette::TARGET.fill
            );
        }
    }

    fn sprite(&self, piece: usize, cells: &[Cell], size: f64) -> Sprite {
        let (Paint { fill, edge, ink }, mut art) = (self.paints[piece], Markup::default());
        blob(&mut art, cells, GAP, edge);
        blob(&mut art, cells, GAP + 2.0, fill);
        let (centre, is_target) = (heart(cells), self.lone_target == Some(piece));
        if is_target {
            put!(
                art,
                r#"<circle cx="{}" cy="{}" r="20" fill="none" stroke="{ink}" stroke-width="2.5"/>"#,
                centre.0,
                centre.1
            );
        }
        let (text, room) =
            (self.board.pieces()[piece].label(), if is_target { 32.0 } else { 48.0 });
        self.lettering.write(&mut art, Words { text, centre, size, room, ink });
        Sprite { identity: String::new(), art, needle: None, pose: Pose::at((MARGIN, MARGIN)) }
    }
}

/// Colours go by the order of the labels, so they stay as pieces move. Blocks of a shape share one,
/// and so do tiles whose places are in one row.
fn paints(board: &Board, lone_target: Option<usize>) -> Vec<Paint> {
    if board.motion() == Motion::Tiles {
        let home_row = |tile| board.goal_cells(tile).map_or(0, |cells| cells[0].row as usize);
        return (0..board.pieces().len()).map(home_row).map(palette::piece).collect();
    }
    let (pieces, mut kinds) = (board.pieces(), Vec::<&Piece>::new());
    let mut others: Vec<usize> = (0..pieces.len()).filter(|&at| Some(at) != lone_target).collect();
    others.sort_by_key(|&at| pieces[at].label());
    let mut paints = vec![palette::TARGET; pieces.len()];
    for at in others {
        let twin =
            kinds.iter().position(|kind| board.exit().is_none() && kind.fits(pieces[at].cells()));
        paints[at] = palette::piece(twin.unwrap_or(kinds.len()));
        kinds.extend(twin.is_none().then_some(&pieces[at]));
    }
    paints
}

/// Fills cells, but for a gap round the whole. It is a square in each and bridges between them,
/// under a thick round stroke, which rounds the corners of any shape.
fn blob(markup: &mut Markup, cells: &[Cell], gap: f64, colour: &str) {
    let (inset, has) = (ROUNDING, |cell: Cell| cells.binary_search(&cell).is_ok());
    let parts = |&cell: &Cell| {
        let (right, below) = (cell.step(Direction::Right), cell.step(Direction::Down));
        let spans: &[Point] = match (has(right), has(below)) {
            (true, true) if has(below.step(Direction::Right)) => &[(2.0, 2.0)],
            (true, true) => &[(2.0, 1.0), (1.0, 2.0)],
            (true, false) => &[(2.0, 1.0)],
            (false, true) => &[(1.0, 2.0)],
            (false, false) => &[(1.0, 1.0)],
        };
        spans.iter().map(move |(across, down)| {
            let ((x, y), width, height) =
                (corner(cell), across * CELL - 2.0 * inset, down * CELL - 2.0 * inset);
            format!("M{} {}h{width}v{height}h-{width}z", x + inset, y + inset)
        })
    };
    let (body, stroke): (String, _) =
        (cells.iter().flat_map(parts).collect(), 2.0 * (ROUNDING - gap));
    put!(
        markup,
        r#"<path d="{body}" fill="{colour}" stroke="{colour}" stroke-width="{stroke}" stroke-linejoin="round"/>"#
    );
}

/// Where a label goes: the middle of a rectangle, and else of the cell nearest to the middle.
fn heart(cells: &[Cell]) -> Point {
    let centres =
        || cells.iter().map(|&cell| corner(cell)).map(|(x, y)| (x + CELL / 2.0, y + CELL / 2.0));
    let sum = centres().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    let middle = (sum.0 / cells.len() as f64, sum.1 / cells.len() as f64);
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let area = (last.row - first.row + 1) * (last.column - first.column + 1);
    let is_rectangle = cells.iter().all(|cell| (first.column..=last.column).contains(&cell.column))
        && usize::try_from(area) == Ok(cells.len());
    let nearest = centres().min_by_key(|(x, y)| (x - middle.0).hypot(y - middle.1) as u32);
    nearest.filter(|_| !is_rectangle).unwrap_or(middle)
}

/// A gap in the rim with an arrow in it, at the middle of a cell's outer edge.
fn exit(floor: &mut Markup, (x, y): Point, (right, down): Point) {
    put!(floor, r#"<g transform="matrix({right} {down} {down} {right} {x} {y})">"#);
    floor.rectangle((0.0, GAP - CELL / 2.0), (MARGIN + 0.5, CELL - 2.0 * GAP), 0.0, palette::FLOOR);
    put!(
        floor,
        r#"<path d="M3 -11l11 11-11 11z" fill="{0}" stroke="{0}" stroke-width="2" stroke-linejoin="round"/></g>"#,
        palette::TARGET.fill
    );
}

/// The cells where the target must end, tinted and edged with dashes that show between pieces.
fn zone(cells: &[Cell]) -> Markup {
    let (mut area, mut border) = (String::new(), String::new());
    for &cell in cells {
        let (x, y) = corner(cell);
        area += &format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        for &way in Direction::ALL.iter().filter(|&&way| !cells.contains(&cell.step(way))) {
            let (across, down) = unit(way);
            let along = if across == 0.0 { 'h' } else { 'v' };
            border += &format!("M{} {}{along}{CELL}", x + across.max(0.0), y + down.max(0.0));
        }
    }
    let (mut markup, colour) = (Markup::default(), palette::TARGET.fill);
    put!(markup, r#"<path d="{area}" fill="{colour}" fill-opacity=".18"/>"#);
    put!(
        markup,
        r#"<path d="{border}" stroke="{colour}" stroke-width="4" stroke-dasharray="10 6" stroke-dashoffset="5"/>"#
    );
    markup
}
