//! Backward reasoning on a lanes board: the target must get out, so what is in its way must move,
//! and so on. These are the subgoals of the AND/OR trees of Olieslagers, Bnaya, Li and Ma.

use indexmap::IndexSet;

use super::{Board, Cell, Rules, Terrain};

impl Board {
    /// How many different subgoals there are, each a piece and a place for it. 0 unless it is lanes.
    pub(crate) fn subgoals(&self) -> usize {
        let Rules::Lanes(goal) = &self.rules else { return 0 };
        let out = self.size.push_to_edge(&self.pieces[goal.target].cells, goal.exit)[0];
        let (mut subgoals, mut next) = (IndexSet::from([(goal.target, out)]), 0);
        while let Some(&(piece, first)) = subgoals.get_index(next) {
            let swept = self.swept(piece, first);
            for blocker in swept.iter().filter_map(|&cell| self.piece_at(cell)) {
                let bar = &self.pieces[blocker];
                let clears =
                    |&to: &Cell| bar.moved(bar.cells[0], to).all(|cell| !swept.contains(&cell));
                subgoals
                    .extend(self.places_in_lane(blocker).filter(clears).map(|to| (blocker, to)));
            }
            next += 1;
        }
        subgoals.len()
    }

    /// The cells that a bar enters in taking its first cell to this one.
    fn swept(&self, piece: usize, to: Cell) -> Vec<Cell> {
        let bar = &self.pieces[piece].cells;
        let (first, last) = (bar[0], bar[bar.len() - 1]);
        let (least, most) = (first.min(to), last.max(last.shifted(first, to)));
        let span = (least.row..=most.row)
            .flat_map(|row| (least.column..=most.column).map(move |column| Cell { row, column }));
        span.filter(|cell| !bar.contains(cell)).collect()
    }

    /// Where else a bar's first cell could be, were there no other pieces.
    fn places_in_lane(&self, piece: usize) -> impl Iterator<Item = Cell> {
        let bar = &self.pieces[piece];
        let ways =
            bar.axis().into_iter().flat_map(|axis| [false, true].map(|on| axis.direction(on)));
        let is_open = move |&to: &Cell| {
            bar.moved(bar.cells[0], to).all(|cell| self.terrain(cell) == Some(Terrain::Floor))
        };
        ways.flat_map(move |way| {
            let onward = move |cell: &Cell| Some(cell.step(way));
            std::iter::successors(onward(&bar.cells[0]), onward).take_while(is_open)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::Puzzle;

    #[test]
    fn subgoals_are_counted_once_each_and_stop_at_walls() {
        let cases = [
            ("..../AA../..../....", 1),
            // B one up would still be in the way, so it must go two down.
            ("..B./AAB./..../....", 2),
            ("..B./AAB./..x./....", 1),
            // For that, C must go two to the left.
            ("..B./AAB./..CC/....", 3),
            ("...B./AA.B./...CC/.....", 4),
        ];
        for (text, subgoals) in cases {
            let Ok(Puzzle::Slide(board)) = text.parse() else { panic!("{text}") };
            assert_eq!(board.subgoals(), subgoals, "{text}");
        }
    }
}
