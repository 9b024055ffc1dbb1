//! A level as XSB, as a record and in words.

use serde_json::{Value, json};

use crate::families::sokoban::model::{Ground, Walk, Warehouse};
use crate::family::{Model, Output, Remark};
use crate::puzzle::geometry::{Cell, Direction};
use crate::text::description::{Description, grid};
use crate::text::record::Record;
use crate::text::{Entry, Format, WriteError, Written};
use crate::{Metric, Move};

const LEGEND: &str = "# is a wall, - is floor, @ is the player, $ is a box, . is a goal, * is a box on a goal, \
                      and + is the player on a goal.";

const RULES: &str = "The player steps one cell up, down, left or right, but never into a wall. A step into a \
                     box pushes it one cell on, which is allowed only if that cell has no wall and no box. A box \
                     cannot be pulled.";

const NOTATION: &str = "Write every step of the player as u, d, l or r, for up, down, left and right, whether or \
                        not it pushes a box. Capitals mean the same.";

impl Output for Warehouse {
    fn line(&self) -> String {
        self.rows('-').join("|")
    }

    fn cells(&self) -> Vec<Vec<String>> {
        let cell = |cell| match self.ground(cell) {
            Ground::Outside => String::new(),
            _ => self.sign(cell, '-').into(),
        };
        let cells = Vec::from_iter(self.cells_in_order().map(cell));
        cells.chunks(self.size().columns).map(<[_]>::to_vec).collect()
    }

    fn describe(&self, metric: Metric) -> Description {
        let counting = match metric {
            Metric::Pushes => {
                "Only a step that pushes a box counts as a move, and walking is free."
            }
            _ => "Every step counts as a move, whether or not it pushes a box.",
        };
        Description {
            position: format!(
                "This is a Sokoban level, seen from above. {LEGEND}\n\n{}",
                grid(&self.cells())
            ),
            rules: format!("{RULES} {counting}"),
            goal: "The puzzle is solved when every box is on a goal.".into(),
            notation: NOTATION.into(),
        }
    }

    fn write(&self, entry: &Entry, format: Format, _: Option<&str>) -> Result<Written, WriteError> {
        let record = |position: &str| {
            Record { rules: Some(self.kind().into()), ..Record::about(entry) }
                .with_position(position, None)
        };
        let picture = |floor| self.rows(floor).join("\n") + "\n";
        Ok(Written::new(match format {
            Format::Xsb => {
                let name = entry.name().filter(|name| !name.contains(char::is_control));
                name.map(|name| format!("; {name}\n")).unwrap_or_default() + &picture(' ') + "\n"
            }
            Format::Line => self.line() + "\n",
            Format::Json => record(&self.line()).to_json(),
            Format::Toml => record(&picture(' ')).to_toml(),
            _ => return Err(format.cannot_say("a Sokoban level")),
        }))
    }

    fn move_separator(&self) -> &'static str {
        ""
    }

    fn remark(&self, solution: &[Move]) -> Option<Remark> {
        let lurd = String::from_iter(solution.iter().map(Move::to_string));
        Some(Remark { key: "lurd", value: lurd.into(), lead_in: None })
    }

    fn view(&self) -> Value {
        let pair = |cell: Cell| [cell.row, cell.column];
        let cells_of = |ground| {
            Vec::from_iter(self.cells_in_order().filter(|&it| self.ground(it) == ground).map(pair))
        };
        json!({
            "rows": self.size().rows,
            "columns": self.size().columns,
            "walls": cells_of(Ground::Wall),
            "goals": cells_of(Ground::Goal),
            "boxes": Vec::from_iter(self.boxes().iter().copied().map(pair)),
            "player": pair(self.player()),
        })
    }

    fn view_move(walk: &Walk) -> Value {
        json!({ "text": walk.to_string(), "path": Vec::from_iter(walk.path().map(Direction::word)) })
    }
}
