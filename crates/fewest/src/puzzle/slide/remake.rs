//! Boards that are made from another.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Board, Cell, Finish, MAX_PIECES, Piece, Rules, Terrain};

const ORIGIN: Cell = Cell { row: 0, column: 0 };

impl Board {
    /// The same board less a piece that the goal does not name.
    pub(crate) fn without(&self, piece: usize) -> Self {
        let mut board = self.clone();
        board.pieces.remove(piece);
        let renumber = |named: &mut usize| *named -= usize::from(*named > piece);
        match &mut board.rules {
            Rules::Lanes(goal) => renumber(&mut goal.target),
            Rules::Blocks(goals) | Rules::Tiles(goals) => {
                goals.iter_mut().for_each(|(named, _)| renumber(named))
            }
        }
        board
    }

    /// The same board, on which the target of lanes need only touch the edge.
    pub(crate) fn finishing_at_the_edge(&self) -> Self {
        let mut board = self.clone();
        if let Rules::Lanes(goal) = &mut board.rules {
            goal.finish = Finish::Edge;
        }
        board
    }

    /// A solved position of blocks or tiles: the largest other pieces first, each goes to the free
    /// place that `choose` picks from their count. `None` if one has no room.
    pub(crate) fn dealt(&self, mut choose: impl FnMut(usize) -> usize) -> Option<Self> {
        let mut board = self.clone();
        let mut is_free = Vec::from_iter(self.terrain.iter().map(|&cell| cell == Terrain::Floor));
        let mut order = Vec::from_iter(self.pieces.iter().enumerate());
        order.sort_by_key(|(at, piece)| (!self.is_target(*at), Reverse(piece.cells.len())));
        for (at, piece) in order {
            let is_open = |cell: &Cell| self.size.index(*cell).is_some_and(|index| is_free[index]);
            let place = |first| Vec::from_iter(piece.moved(piece.cells[0], self.size.cell(first)));
            board.pieces[at].cells = self.goal_cells(at).or_else(|| {
                let mut places = Vec::from_iter((0..is_free.len()).map(place));
                places.retain(|cells| cells.iter().all(is_open));
                (!places.is_empty()).then(|| places.swap_remove(choose(places.len())))
            })?;
            let covered = board.pieces[at].cells.iter().filter_map(|&cell| self.size.index(cell));
            covered.for_each(|index| is_free[index] = false);
        }
        Some(board)
    }

    /// The shapes that [`recut`](Self::recut) chooses from: all of up to three cells, and those of
    /// the pieces that the goal does not name. Each has its first cell at the origin.
    pub(crate) fn shapes(&self) -> Vec<Vec<Cell>> {
        let mut shapes = BTreeSet::from([vec![ORIGIN]]);
        let shape = |cells: BTreeSet<Cell>| {
            let first = cells.first().copied().unwrap_or(ORIGIN);
            Vec::from_iter(cells.into_iter().map(|cell| cell.shifted(first, ORIGIN)))
        };
        for _ in 1..3 {
            for small in shapes.clone() {
                let beside = small.iter().flat_map(|cell| cell.neighbours());
                shapes.extend(
                    beside.map(|more| shape(small.iter().copied().chain([more]).collect())),
                );
            }
        }
        let others = self.pieces.iter().enumerate().filter(|(at, _)| !self.is_target(*at));
        shapes.extend(others.map(|(_, piece)| shape(piece.cells.iter().copied().collect())));
        shapes.into_iter().collect()
    }

    /// A blocks board with a few neighbouring pieces exchanged for others that cover as many cells.
    /// Those that the goal names stay. `choose` picks from a count.
    pub(crate) fn recut(
        &self,
        shapes: &[Vec<Cell>],
        mut choose: impl FnMut(usize) -> usize,
    ) -> Option<Self> {
        let mut board = self.clone();
        let mut freed: Vec<Cell> = Vec::new();
        for _ in 0..2 + choose(2) {
            let touches = |cell: &Cell| cell.neighbours().any(|next| freed.contains(&next));
            let is_next = |&at: &usize| {
                !board.is_target(at)
                    && (freed.is_empty() || board.pieces[at].cells.iter().any(touches))
            };
            let near = Vec::from_iter((0..board.pieces.len()).filter(is_next));
            let Some(&piece) = near.get(choose(near.len())) else { break };
            freed.extend(&board.pieces[piece].cells);
            board = board.without(piece);
        }
        let mut owed = freed.len();
        while owed > 0 {
            let is_open = |cell: &Cell| {
                board.terrain(*cell) == Some(Terrain::Floor) && board.piece_at(*cell).is_none()
            };
            let open = (0..self.terrain.len()).map(|at| self.size.cell(at)).filter(is_open);
            let laid = |first: Cell| {
                let shapes = shapes.iter().filter(move |shape| shape.len() <= owed);
                shapes.map(move |shape| {
                    Vec::from_iter(shape.iter().map(|cell| cell.shifted(ORIGIN, first)))
                })
            };
            let places = open.flat_map(laid).filter(|cells| cells.iter().all(is_open));
            let places = Vec::from_iter(places);
            let cells = places.get(choose(places.len()))?.clone();
            owed -= cells.len();
            board.pieces.push(Piece { label: board.spare_label()?.into(), cells });
        }
        (board.pieces.len() <= MAX_PIECES).then_some(board)
    }

    fn spare_label(&self) -> Option<String> {
        let letters = || 'A'..='Z';
        let pairs = letters().flat_map(|a| letters().map(move |b| format!("{a}{b}")));
        letters().map(String::from).chain(pairs).find(|label| self.find(label).is_none())
    }
}
