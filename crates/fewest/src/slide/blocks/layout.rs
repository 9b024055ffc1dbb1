//! A blocks board reduced to what a search needs: classes of interchangeable pieces, and every
//! spot where a piece of each could ever lie.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::slide::{Board, Cell, Direction, Terrain};

/// One position of one class's shape.
pub(super) struct Spot {
    pub cells: Vec<Cell>,
    /// The spot one cell away in each of [`Direction::ALL`], or this one if a wall is there.
    pub beside: [usize; 4],
}

/// Pieces of one shape that the goal does not name, or else one piece that it does.
pub(super) struct Class {
    /// Indices among the board's pieces.
    pub pieces: Vec<usize>,
    pub spots: Range<usize>,
    pub goal: Option<usize>,
}

pub(super) struct Layout {
    pub classes: Vec<Class>,
    pub spots: Vec<Spot>,
    /// A spot for each piece, class by class. That is the form of every position here.
    pub start: Vec<usize>,
    /// Each spot's image in a mirror that leaves the walls, the pieces and the goal as they are.
    pub mirror: Option<Vec<usize>>,
    /// False if walls alone keep some piece from its goal.
    pub can_reach_goal: bool,
}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let mut layout = Self {
            classes: Vec::new(),
            spots: Vec::new(),
            start: Vec::new(),
            mirror: None,
            can_reach_goal: true,
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (at, piece) in board.pieces.iter().enumerate() {
            let is_twin = |group: &&mut Vec<usize>| {
                board.exit().is_none()
                    && !board.is_target(at)
                    && !board.is_target(group[0])
                    && piece.fits(board.pieces[group[0]].cells())
            };
            match groups.iter_mut().find(is_twin) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups.into_iter().for_each(|pieces| layout.add_class(board, pieces));
        layout
    }

    /// Lets a position and its mirror image share a key, if there is such a mirror.
    pub fn with_mirror(self, board: &Board) -> Self {
        Self {
            mirror: [true, false]
                .into_iter()
                .find_map(|left_right| self.reflect(board, left_right)),
            ..self
        }
    }

    /// The board's pieces, class by class.
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.classes.iter().flat_map(|class| class.pieces.iter().copied())
    }

    /// Floods the board, empty but for walls, from where the pieces start.
    fn add_class(&mut self, board: &Board, pieces: Vec<usize>) {
        let (goal, lane) =
            (board.goal_cells(pieces[0]), board.exit().and(board.pieces[pieces[0]].axis()));
        let first = self.spots.len();
        let is_open = |cell: &Cell| match board.terrain(*cell) {
            Some(Terrain::Floor) => true,
            Some(Terrain::Gate) => goal.is_some(),
            Some(Terrain::Wall) | None => false,
        };
        let mut by_first_cell = vec![None; board.terrain.len()];
        let mut spot_at = |spots: &mut Vec<Spot>, cells: Vec<Cell>| {
            Some(*by_first_cell[board.size.index(cells[0])?].get_or_insert_with(|| {
                spots.push(Spot { cells, beside: [spots.len(); 4] });
                spots.len() - 1
            }))
        };
        for &piece in &pieces {
            self.start.extend(spot_at(&mut self.spots, board.pieces[piece].cells.clone()));
        }
        let mut spot = first;
        while spot < self.spots.len() {
            for (way, &direction) in Direction::ALL.iter().enumerate() {
                let moved: Vec<Cell> =
                    self.spots[spot].cells.iter().map(|cell| cell.step(direction)).collect();
                if moved.iter().all(is_open) && lane.is_none_or(|axis| axis == direction.axis()) {
                    self.spots[spot].beside[way] = spot_at(&mut self.spots, moved).unwrap_or(spot);
                }
            }
            spot += 1;
        }
        let spots = first..self.spots.len();
        let goal = goal.map(|cells| spots.clone().find(|&spot| self.spots[spot].cells == cells));
        self.can_reach_goal &= goal != Some(None);
        self.classes.push(Class { pieces, spots, goal: goal.flatten() });
    }

    /// Each spot's image, if that maps every class onto one of as many pieces with the same goal.
    /// Moves depend only on which spots adjoin and overlap, so they are mirrored too.
    fn reflect(&self, board: &Board, left_right: bool) -> Option<Vec<usize>> {
        let image = |spot: usize| {
            let flip = |&Cell { row, column }: &Cell| match left_right {
                true => Cell { row, column: board.columns() as i16 - 1 - column },
                false => Cell { row: board.rows() as i16 - 1 - row, column },
            };
            let mut cells: Vec<Cell> = self.spots[spot].cells.iter().map(flip).collect();
            cells.sort_unstable();
            cells
        };
        let mut mirror = Vec::with_capacity(self.spots.len());
        for class in &self.classes {
            let goal = class.goal.map(image);
            let images = self.classes.iter().find_map(|other| {
                let same_goal = other.goal.map(|spot| &self.spots[spot].cells) == goal.as_ref();
                if !same_goal
                    || (other.pieces.len(), other.spots.len())
                        != (class.pieces.len(), class.spots.len())
                {
                    return None;
                }
                let spots: HashMap<&[Cell], usize> =
                    other.spots.clone().map(|spot| (&self.spots[spot].cells[..], spot)).collect();
                class
                    .spots
                    .clone()
                    .map(|spot| spots.get(&image(spot)[..]).copied())
                    .collect::<Option<Vec<_>>>()
            });
            mirror.extend(images?);
        }
        // Two goals on the same cells would break this, and can never both be met.
        (0..mirror.len()).all(|spot| mirror[mirror[spot]] == spot).then_some(mirror)
    }

    /// The one position that the goal allows, if it names every piece.
    pub fn whole_goal(&self) -> Option<Vec<usize>> {
        self.classes.iter().map(|class| class.goal).collect()
    }

    /// The cells that some piece can cover, in order.
    pub fn cells(&self) -> Vec<Cell> {
        let cells: BTreeSet<Cell> =
            self.spots.iter().flat_map(|spot| &spot.cells).copied().collect();
        cells.into_iter().collect()
    }
}
