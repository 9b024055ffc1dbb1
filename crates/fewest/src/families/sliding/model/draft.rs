//! A board under construction. Every rule about what makes a board valid is here.

use super::board::LanesGoal;
use super::geometry::Size;
use super::{Board, Cell, Direction, Finish, Piece, Rules, Terrain};
use crate::puzzle::{MAX_SIDE, Memo};

pub(crate) const MAX_PIECES: usize = 128;

/// Why a draft is no board, and the cell that shows it.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub message: String,
    pub cell: Option<Cell>,
    /// A second cell that has a part in it.
    pub other: Option<Cell>,
}

/// Which of a blocks puzzle's two pictures has a flaw.
pub(crate) enum Fault {
    Start(Flaw),
    Goal(Flaw),
}

impl From<Flaw> for Fault {
    fn from(flaw: Flaw) -> Self {
        Self::Start(flaw)
    }
}

impl Flaw {
    pub fn whole(message: impl Into<String>) -> Self {
        Self { message: message.into(), cell: None, other: None }
    }

    pub fn at(cell: Cell, message: impl Into<String>) -> Self {
        Self { cell: Some(cell), ..Self::whole(message) }
    }
}

pub(crate) struct Draft {
    size: Size,
    terrain: Vec<Terrain>,
    taken: Vec<Option<u8>>,
    pieces: Vec<Piece>,
}

impl Draft {
    pub fn new(rows: usize, columns: usize) -> Result<Self, Flaw> {
        if rows > MAX_SIDE || columns > MAX_SIDE {
            let limit = format!("the limit of {MAX_SIDE} by {MAX_SIDE}");
            return Err(Flaw::whole(format!(
                "a board of {rows} by {columns} cells is past {limit}"
            )));
        }
        let (terrain, taken) = (vec![Terrain::Floor; rows * columns], vec![None; rows * columns]);
        Ok(Self { size: Size { rows, columns }, terrain, taken, pieces: Vec::with_capacity(16) })
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn size(&self) -> (usize, usize) {
        (self.size.rows, self.size.columns)
    }

    pub fn has_empty_cell(&self) -> bool {
        let mut cells = self.terrain.iter().zip(&self.taken);
        cells.any(|(&terrain, taken)| terrain != Terrain::Wall && taken.is_none())
    }

    pub fn has_gate(&self) -> bool {
        self.terrain.contains(&Terrain::Gate)
    }

    /// Whether it could be a lanes board: all its pieces are bars, and it has no gate.
    pub fn suits_lanes(&self) -> bool {
        !self.has_gate() && self.pieces.iter().all(|piece| piece.axis().is_some())
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.pieces.iter().rposition(|piece| piece.label() == label)
    }

    pub fn lay(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.size.index(cell) {
            self.terrain[index] = terrain;
        }
    }

    /// Gives `cell` to the piece called `label`. A piece's cells must come row by row.
    pub fn place(&mut self, cell: Cell, label: &str) -> Result<(), Flaw> {
        let Size { rows, columns } = self.size;
        let flaw = |message| Err(Flaw::at(cell, message));
        let Some(index) = self.size.index(cell) else {
            return flaw(format!("piece {label} sticks out of the {rows} by {columns} board"));
        };
        if let Some(other) = self.taken[index] {
            let other = self.pieces[usize::from(other)].label();
            return flaw(format!("piece {label} overlaps piece {other} at {cell}"));
        }
        let piece = self.find(label).unwrap_or(self.pieces.len());
        if piece == MAX_PIECES {
            return flaw(format!("piece {label} is past the limit of {MAX_PIECES} pieces"));
        }
        if piece == self.pieces.len() {
            self.pieces.push(Piece { label: label.into(), cells: Vec::new() });
        }
        self.pieces[piece].cells.push(cell);
        self.taken[index] = Some(piece as u8);
        Ok(())
    }

    pub fn into_lanes(
        mut self,
        target: &str,
        exit: Direction,
        finish: Finish,
    ) -> Result<Board, Flaw> {
        self.pieces.sort_by_key(|piece| piece.cells[0]);
        self.pieces.iter().try_for_each(require_bar)?;
        if let Some(gate) = self.terrain.iter().position(|&terrain| terrain == Terrain::Gate) {
            let message = "lanes have no gates (see setting `rules = blocks`)";
            return Err(Flaw::at(self.size.cell(gate), message));
        }
        let index = self.find_target(target)?;
        let piece = &self.pieces[index];
        if let Some(axis) = piece.axis().filter(|&axis| axis != exit.axis()) {
            let side = exit.side();
            let message = format!(
                "the target {target} is {axis}, so it can never reach an exit at the {side} \
                 (see setting `exit` and setting `target`)"
            );
            return Err(Flaw::at(piece.cells[0], message));
        }
        Ok(self.into_board(Rules::Lanes(LanesGoal { target: index, exit, finish })))
    }

    /// The goal is drawn as a second board, with only the pieces that it names.
    pub fn into_blocks(mut self, goal: &Self) -> Result<Board, Fault> {
        self.pieces.sort_by_key(|piece| piece.cells[0]);
        self.pieces.iter().try_for_each(require_connected).map_err(Fault::Start)?;
        self.uncover_gates(goal);
        let goals = self.goals(goal).map_err(Fault::Goal)?;
        Ok(self.into_board(Rules::Blocks(goals)))
    }

    /// The goal is drawn as a second board, with every tile.
    pub fn into_tiles(self, goal: &Self) -> Result<Board, Fault> {
        let board = self.into_blocks(goal)?;
        match (board.as_tiles(), board.rules.clone()) {
            (Some(_), Rules::Blocks(goals)) => {
                Ok(Board { rules: Rules::Tiles(goals), _memo: Some(Memo::common()), ..board })
            }
            _ => Err(Flaw::whole(
                "tiles have one cell each, leave one blank, and are all in the goal",
            )
            .into()),
        }
    }

    /// A target may start on a gate, which then only the goal's picture can show.
    fn uncover_gates(&mut self, goal: &Self) {
        for piece in self.pieces.iter().filter(|piece| goal.find(piece.label()).is_some()) {
            for &cell in &piece.cells {
                let is_gate =
                    goal.size.index(cell).is_some_and(|index| goal.terrain[index] == Terrain::Gate);
                if let Some(index) = self.size.index(cell).filter(|_| is_gate) {
                    self.terrain[index] = Terrain::Gate;
                }
            }
        }
    }

    fn goals(&self, goal: &Self) -> Result<Vec<(usize, Vec<Cell>)>, Flaw> {
        let whole = |message: String| Err(Flaw::whole(message));
        if goal.size != self.size {
            let [start, goal] =
                [self.size, goal.size].map(|size| format!("{}x{}", size.rows, size.columns));
            return whole(format!(
                "the pictures differ in size: the start is {start}, but the goal is {goal}"
            ));
        } else if goal.pieces.is_empty() {
            return whole("the goal names no piece".into());
        }
        for (index, (&drawn, &real)) in goal.terrain.iter().zip(&self.terrain).enumerate() {
            let cell = self.size.cell(index);
            if drawn != Terrain::Floor && drawn != real {
                return Err(Flaw::at(cell, "the goal has a wall or gate where the start has none"));
            } else if real == Terrain::Wall && goal.taken[index].is_some() {
                return Err(Flaw::at(cell, "the goal puts a piece on a wall"));
            }
        }
        let place = |Piece { label, cells }: &Piece| {
            let message = match self.find(label) {
                Some(piece) if self.pieces[piece].fits(cells) => return Ok((piece, cells.clone())),
                Some(_) => format!("piece {label} has another shape in the goal than at the start"),
                None => format!("the goal names {label}, but the start has no such piece"),
            };
            Err(Flaw::at(cells[0], message))
        };
        let mut goals = goal.pieces.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        goals.sort();
        Ok(goals)
    }

    /// The target and the exit that say the same as a goal: one bar at an end of its own lane.
    pub fn lanes_goal(&self, goal: &Self) -> Result<Option<(&str, Direction)>, Flaw> {
        let [(piece, cells)] = &self.goals(goal)?[..] else { return Ok(None) };
        let piece = &self.pieces[*piece];
        let exits =
            piece.axis().into_iter().flat_map(|axis| [true, false].map(|it| axis.direction(it)));
        let mut exits = exits.filter(|&exit| self.size.push_to_edge(&piece.cells, exit) == *cells);
        Ok(exits.next().map(|exit| (piece.label(), exit)))
    }

    /// The goal of Klotski, if this is a board of 5 by 4 with exactly one piece of 2 by 2.
    pub fn klotski_goal(&self) -> Option<Self> {
        let door = [(3, 1), (3, 2), (4, 1), (4, 2)].map(|(row, column)| Cell::new(row, column));
        let mut squares =
            self.pieces.iter().filter(|piece| piece.cells.len() == 4 && piece.fits(&door));
        let square = (self.size == Size { rows: 5, columns: 4 }).then(|| squares.next())??;
        squares.next().is_none().then(|| self.goal_with(square, &door).ok())?
    }

    /// The goal of bringing the target straight to one side.
    pub fn exit_goal(&self, target: &str, exit: Direction) -> Result<Self, Flaw> {
        let piece = &self.pieces[self.find_target(target)?];
        self.goal_with(piece, &self.size.push_to_edge(&piece.cells, exit))
    }

    /// The goal of bringing the target onto every gate, if there is just one way to lie there.
    pub fn gates_goal(&self, target: &str) -> Result<Self, Flaw> {
        let piece = &self.pieces[self.find_target(target)?];
        let gates = self.terrain.iter().enumerate().filter(|&(_, &cell)| cell == Terrain::Gate);
        let gates: Vec<Cell> = gates.map(|(at, _)| self.size.cell(at)).collect();
        let first = *gates.first().ok_or_else(|| Flaw::whole("no cell is marked as the goal"))?;
        let onto_first = |&from: &Cell| Vec::from_iter(piece.moved(from, first));
        let is_open = |cell: &Cell| {
            self.size.index(*cell).is_some_and(|index| self.terrain[index] != Terrain::Wall)
        };
        let mut places = piece.cells.iter().map(onto_first).filter(|cells| {
            cells.iter().all(is_open) && gates.iter().all(|gate| cells.contains(gate))
        });
        let fault = match (places.next(), places.next()) {
            (Some(cells), None) => return self.goal_with(piece, &cells),
            (None, _) => "cannot cover all the cells of its goal at once",
            _ => "can cover its goal in more ways than one (see setting `goal`)",
        };
        Err(Flaw::at(first, format!("the target {target} {fault}")))
    }

    fn goal_with(&self, piece: &Piece, cells: &[Cell]) -> Result<Self, Flaw> {
        let mut goal = Self::new(self.size.rows, self.size.columns)?;
        cells.iter().try_for_each(|&cell| goal.place(cell, piece.label()))?;
        Ok(goal)
    }

    fn find_target(&self, target: &str) -> Result<usize, Flaw> {
        let message = || format!("there is no target: no piece is {target} (see setting `target`)");
        self.find(target).ok_or_else(|| Flaw::whole(message()))
    }

    fn into_board(self, rules: Rules) -> Board {
        Board { size: self.size, terrain: self.terrain, pieces: self.pieces, rules, _memo: None }
    }
}

fn require_bar(piece: &Piece) -> Result<(), Flaw> {
    if piece.axis().is_some() {
        return Ok(());
    }
    require_connected(piece)?;
    let (label, first) = (piece.label(), piece.cells[0]);
    let in_line = |cell: &&Cell| match piece.cells.get(1) {
        Some(second) if second.row == first.row => cell.row == first.row,
        _ => cell.column == first.column,
    };
    let (cell, fault) = match piece.cells.iter().find(|cell| !in_line(cell)) {
        Some(&corner) => (corner, "is bent or square, but pieces in lanes are straight"),
        None => (first, "has one cell, but pieces in lanes have two or more"),
    };
    let advice = "for any shape, use setting `rules = blocks` and setting `goal`";
    Err(Flaw::at(cell, format!("piece {label} {fault} ({advice})")))
}

fn require_connected(piece: &Piece) -> Result<(), Flaw> {
    let (mut joined, mut apart) = (vec![piece.cells[0]], piece.cells[1..].to_vec());
    while let Some(cell) = joined.pop() {
        let touches = |other: &mut Cell| cell.neighbours().any(|next| next == *other);
        joined.extend(apart.extract_if(.., touches));
    }
    apart.first().map_or(Ok(()), |&cell| {
        let (label, first) = (piece.label(), piece.cells[0]);
        let message = format!(
            "piece {label} is split: one label is on two separate pieces, at {first} and at {cell}"
        );
        Err(Flaw { other: Some(first), ..Flaw::at(cell, message) })
    })
}
