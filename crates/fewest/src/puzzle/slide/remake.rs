//! Boards that are made from another.

use std::cmp::Reverse;

use super::{Board, Cell, Rules, Terrain};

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

    /// A solved position of a blocks board: the largest other pieces first, each goes to the free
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

    /// A description that ignores labels, and is the same for the board's mirror images. Stored
    /// shards hold its hash, so not a byte of it may change.
    pub(crate) fn silhouette(&self) -> String {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let mark = |(tag, Cell { row, column })| {
            format!("({tag}, Cell {{ row: {row}, column: {column} }})")
        };
        let part = |part: Vec<(u8, Cell)>| list(part.into_iter().map(mark).collect());
        list(self.least_image().into_iter().map(part).collect())
    }

    /// The ground and each piece as tagged cells, in whichever mirror image sorts first.
    fn least_image(&self) -> Vec<Vec<(u8, Cell)>> {
        let (rows, columns) = (self.size.rows as i16, self.size.columns as i16);
        let flipped = |(up_down, left_right): (bool, bool)| {
            let part = |tag: u8, cells: &[Cell]| {
                let flip = |&Cell { row, column }: &Cell| Cell {
                    row: if up_down { rows - 1 - row } else { row },
                    column: if left_right { columns - 1 - column } else { column },
                };
                Vec::from_iter(cells.iter().map(|cell| (tag, flip(cell))))
            };
            let ground = self.terrain.iter().enumerate().flat_map(|(at, &terrain)| {
                let tag = match terrain {
                    Terrain::Floor => 0,
                    Terrain::Wall => 1,
                    Terrain::Gate => 2,
                };
                part(tag, &[self.size.cell(at)])
            });
            let pieces = self.pieces.iter().enumerate().map(|(at, piece)| {
                [part(3, &piece.cells), part(4, &self.goal_cells(at).unwrap_or_default())].concat()
            });
            let mut parts: Vec<Vec<(u8, Cell)>> = pieces.chain([ground.collect()]).collect();
            parts.iter_mut().for_each(|part| part.sort_unstable());
            parts.sort_unstable();
            parts
        };
        let flips = [(false, false), (false, true), (true, false), (true, true)];
        flips.into_iter().map(flipped).min().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use crate::Puzzle;

    #[test]
    fn a_silhouette_is_spelled_as_the_first_release_spelled_it() {
        let Ok(Puzzle::Slide(board)) = "start = 'A-#/'\ngoal = '.A./'".parse() else { panic!() };
        let want = "[[(0, Cell { row: 0, column: 0 }), (1, Cell { row: 0, column: 2 }), \
                    (2, Cell { row: 0, column: 1 })], \
                    [(3, Cell { row: 0, column: 0 }), (4, Cell { row: 0, column: 1 })]]";
        assert_eq!(board.silhouette(), want);
    }
}
