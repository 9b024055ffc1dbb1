//! Sokoban by its rules alone, with no pruning of any kind.

use std::collections::{BTreeSet, HashMap, VecDeque};

use rand::RngExt;

use super::explore;

/// The cells are numbered row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub boxes: BTreeSet<usize>,
    pub player: usize,
}

pub struct Level {
    pub width: usize,
    pub walls: Vec<bool>,
    pub goals: BTreeSet<usize>,
    pub start: Position,
}

impl Level {
    /// A small level. Three in four are made by pulling, and so have a solution.
    pub fn random(seed: u64) -> Self {
        let mut random = super::random(seed);
        let (height, width) = (random.random_range(5..8), random.random_range(6..9));
        let is_inner = |at: usize| {
            (1..height - 1).contains(&(at / width)) && (1..width - 1).contains(&(at % width))
        };
        let (count, room) = (random.random_range(1..6), random.random_range(12..20));
        let mut floor = Vec::from_iter((0..height * width).filter(|&at| is_inner(at)));
        while floor.len() > room {
            floor.swap_remove(random.random_range(0..floor.len()));
        }
        let walls = Vec::from_iter((0..height * width).map(|at| !floor.contains(&at)));
        let mut draw = |count: usize| {
            let mut left = floor.clone();
            Vec::from_iter((0..count).map(|_| left.swap_remove(random.random_range(0..left.len()))))
        };
        let (solved, other) = (draw(count + 1), draw(count + 1));
        let placed = if seed.is_multiple_of(4) { &other } else { &solved };
        let mut start =
            Position { boxes: placed[1..].iter().copied().collect(), player: placed[0] };
        for _ in 0..if seed.is_multiple_of(4) { 0 } else { 300 } {
            let step = [1, -1, width as isize, -(width as isize)][random.random_range(0..4)];
            let [ahead, behind] = [step, -step].map(|step| start.player.wrapping_add_signed(step));
            if !walls[ahead] && !start.boxes.contains(&ahead) {
                if random.random_bool(0.7) && start.boxes.remove(&behind) {
                    start.boxes.insert(start.player);
                }
                start.player = ahead;
            }
        }
        Self { width, walls, goals: solved[1..].iter().copied().collect(), start }
    }

    pub fn xsb(&self, Position { boxes, player }: &Position) -> String {
        let sign = |at: usize| {
            let signs = if self.goals.contains(&at) { ['+', '*', '.'] } else { ['@', '$', ' '] };
            let own = if at == *player {
                signs[0]
            } else if boxes.contains(&at) {
                signs[1]
            } else {
                signs[2]
            };
            let end = (at % self.width == self.width - 1).then_some('\n');
            [if self.walls[at] { '#' } else { own }].into_iter().chain(end)
        };
        (0..self.walls.len()).flat_map(sign).collect()
    }

    fn steps(&self, position: &Position) -> Vec<Position> {
        let step = |step: isize| {
            let (mut boxes, player) =
                (position.boxes.clone(), position.player.wrapping_add_signed(step));
            let beyond = player.wrapping_add_signed(step);
            let is_legal = !self.walls[player]
                && (!boxes.remove(&player) || !self.walls[beyond] && boxes.insert(beyond));
            is_legal.then_some(Position { boxes, player })
        };
        [1, -1, self.width as isize, -(self.width as isize)].into_iter().filter_map(step).collect()
    }

    /// Every position that can be reached, with its distance from a goal if it has one.
    pub fn distances(&self, counts_steps: bool) -> HashMap<Position, Option<usize>> {
        let (all, _) =
            explore(vec![self.start.clone()], |position| self.steps(position), |_| false);
        let mut sources = HashMap::<_, Vec<_>>::new();
        for position in all.keys() {
            self.steps(position)
                .into_iter()
                .for_each(|next| sources.entry(next).or_default().push(position));
        }
        let mut distances = HashMap::from_iter(all.keys().map(|position| (position.clone(), None)));
        let mut queue =
            VecDeque::from_iter(all.keys().filter(|it| it.boxes == self.goals).map(|it| (it, 0)));
        while let Some((position, distance)) = queue.pop_front() {
            if distances[position].is_none() {
                distances.insert(position.clone(), Some(distance));
                for &source in sources.get(position).into_iter().flatten() {
                    match counts_steps || source.boxes != position.boxes {
                        true => queue.push_back((source, distance + 1)),
                        false => queue.push_front((source, distance)),
                    }
                }
            }
        }
        distances
    }
}
