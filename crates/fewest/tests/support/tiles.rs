//! Numbered tiles, with 0 for the blank.

use std::collections::HashMap;

use rand::seq::IndexedRandom;

pub type Cells = Vec<u8>;

pub struct Tiles {
    pub width: usize,
    pub goal: Cells,
}

impl Tiles {
    /// Each small shape in turn, with the blank's home anywhere.
    pub fn sample(seed: u64) -> Self {
        let shapes = [(3, 3), (2, 4), (3, 2), (2, 2), (1, 5), (4, 1), (4, 2)];
        let (rows, width) = shapes[seed as usize % shapes.len()];
        Self::shuffled(rows, width, seed)
    }

    pub fn shuffled(rows: usize, width: usize, seed: u64) -> Self {
        let mut goal = Vec::from_iter(0..(rows * width) as u8);
        rand::seq::SliceRandom::shuffle(&mut goal[..], &mut super::random(seed));
        Self { width, goal }
    }

    pub fn successors(&self, cells: &Cells, is_by_pushes: bool) -> Vec<Cells> {
        let (width, height) = (self.width as i32, (cells.len() / self.width) as i32);
        let blank = cells.iter().position(|&tile| tile == 0).unwrap() as i32;
        let mut all = Vec::new();
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (mut next, mut row, mut column) = (cells.clone(), blank / width, blank % width);
            while (0..height).contains(&(row + down)) && (0..width).contains(&(column + right)) {
                let from = row * width + column;
                (row, column) = (row + down, column + right);
                next.swap(from as usize, (row * width + column) as usize);
                all.push(next.clone());
                if !is_by_pushes {
                    break;
                }
            }
        }
        all
    }

    /// So many random pushes from the goal.
    pub fn walk(&self, seed: u64, length: usize) -> Cells {
        let mut random = super::random(seed);
        let push = |cells, _| self.successors(&cells, true).choose(&mut random).unwrap().clone();
        (0..length).fold(self.goal.clone(), push)
    }

    /// Of every position that can be solved.
    pub fn distances(&self, is_by_pushes: bool) -> HashMap<Cells, usize> {
        super::explore(
            vec![self.goal.clone()],
            |cells| self.successors(cells, is_by_pushes),
            |_| false,
        )
        .0
    }

    pub fn shortest(&self, start: &Cells, is_by_pushes: bool) -> Option<usize> {
        let successors = |cells: &Cells| self.successors(cells, is_by_pushes);
        let path =
            pathfinding::prelude::bfs_bidirectional(start, &self.goal, successors, successors);
        path.map(|path| path.len() - 1)
    }

    pub fn text(&self, cells: &Cells) -> String {
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(" ") + " /";
        cells.chunks(self.width).map(row).collect()
    }

    pub fn document(&self, start: &Cells) -> String {
        format!(
            "rules = 'tiles'\nstart = '{}'\ngoal = '{}'",
            self.text(start),
            self.text(&self.goal)
        )
    }
}
