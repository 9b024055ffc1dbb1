//! Small random permutation puzzles, solved by listing every position.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{explore, random};

/// A label and a twist for each cell.
pub type Pieces = Vec<(usize, usize)>;

/// Perhaps a label, and then perhaps a twist.
type Wanted = Option<(usize, Option<usize>)>;

#[derive(Clone, Debug)]
pub struct Toy {
    twists: usize,
    /// Each cycle's cells, with the twist that a piece gains as it arrives in each.
    moves: Vec<Vec<Vec<(usize, usize)>>>,
    /// A shift of all cells that maps the moves onto each other, if there is one.
    has_rotation: bool,
    solved: Pieces,
    goals: Vec<Vec<Wanted>>,
    pub start: Pieces,
}

impl Toy {
    /// Some have twists, twins, don't-cares, several goals or symmetry, and some cannot be solved.
    pub fn random(seed: u64) -> Self {
        (0..)
            .map(|round| Self::attempt(1000 * seed + round))
            .find(|toy| toy.positions(false).is_some())
            .unwrap()
    }

    fn attempt(seed: u64) -> Self {
        let mut random = random(seed);
        let (cells, twists) =
            (random.random_range(3..=8), *[1, 1, 2, 3, 4].choose(&mut random).unwrap());
        let mut moves: Vec<Vec<Vec<(usize, usize)>>> = (0..random.random_range(1..=3))
            .map(|_| {
                let mut stops: Pieces =
                    (0..cells).map(|cell| (cell, random.random_range(0..twists))).collect();
                stops.shuffle(&mut random);
                stops.truncate(random.random_range(2..=cells));
                stops.chunks(random.random_range(2..=5)).map(Vec::from).collect()
            })
            .collect();
        let has_rotation = random.random_ratio(1, 4);
        if has_rotation {
            let shifted = |by: usize| {
                let cycle = |cycle: &Pieces| {
                    cycle.iter().map(|&(cell, twist)| ((cell + by) % cells, twist)).collect()
                };
                moves[0].iter().map(cycle).collect()
            };
            moves = (0..cells).map(shifted).collect();
        }
        let labels = *[cells, cells, 2, 3].choose(&mut random).unwrap();
        let solved: Pieces = (0..cells).map(|cell| (cell % labels, 0)).collect();
        let mut toy =
            Self { twists, moves, has_rotation, start: solved.clone(), solved, goals: Vec::new() };
        let [start, other, another] = [(); 3].map(|()| {
            let mut pieces = toy.solved.clone();
            if random.random_ratio(1, 5) {
                pieces.shuffle(&mut random);
                pieces[0].1 = random.random_range(0..twists);
            }
            (0..40).fold(pieces, |pieces, _| {
                toy.after(&pieces, random.random_range(0..toy.moves.len()))
            })
        });
        let (count, vagueness) = (
            *[1, 1, 2, 3].choose(&mut random).unwrap(),
            *[0, 0, 2, 4].choose(&mut random).unwrap(),
        );
        for pieces in [toy.solved.clone(), other, another].into_iter().take(count) {
            let mut keeps = || !random.random_ratio(vagueness, 8);
            toy.goals.push(
                pieces
                    .into_iter()
                    .map(|(label, twist)| keeps().then(|| (label, keeps().then_some(twist))))
                    .collect(),
            );
        }
        Self { start, ..toy }
    }

    pub fn definition(&self) -> String {
        let spell = |cycle: &Pieces| format!("({})", spell(cycle));
        let moves = ('A'..).zip(&self.moves).map(|(name, cycles)| {
            format!("{name} = '{}'\n", cycles.iter().map(spell).collect::<String>())
        });
        let cell = |wanted: &Wanted| match wanted {
            None => "?".into(),
            Some((label, None)) => format!("{}+?", label + 1),
            Some((label, Some(twist))) => format!("{}+{twist}", label + 1),
        };
        let goals: Vec<String> = self
            .goals
            .iter()
            .map(|goal| goal.iter().map(cell).collect::<Vec<_>>().join(" "))
            .collect();
        let shift: Pieces =
            (0..self.solved.len()).filter(|_| self.has_rotation).map(|cell| (cell, 0)).collect();
        format!(
            "cells = {}\ntwists = {}\nsolved = '{}'\ngoal = {goals:?}\n[moves]\n{}[rotations]\nz = '{}'",
            self.solved.len(),
            self.twists,
            self::spell(&self.solved),
            moves.collect::<String>(),
            spell(&shift),
        )
    }

    pub fn position(&self) -> String {
        spell(&self.start)
    }

    /// Whether each goal says what is in every cell.
    pub fn is_exact(&self) -> bool {
        self.goals.iter().flatten().all(|wanted| matches!(wanted, Some((_, Some(_)))))
    }

    fn after(&self, pieces: &Pieces, turn: usize) -> Pieces {
        let mut next = pieces.clone();
        for cycle in &self.moves[turn] {
            for (&(from, _), &(to, twist)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                next[to] = (pieces[from].0, (pieces[from].1 + twist) % self.twists);
            }
        }
        next
    }

    fn is_solved(&self, pieces: &Pieces) -> bool {
        let fits = |(&(label, twist), wanted): (&(usize, usize), &Wanted)| {
            wanted.is_none_or(|wanted| {
                wanted.0 == label && wanted.1.is_none_or(|wanted| wanted == twist)
            })
        };
        self.goals.iter().any(|goal| pieces.iter().zip(goal).all(fits))
    }

    /// What each different turn makes of distinct pieces in order.
    fn turns(&self, by_steps: bool) -> Vec<Pieces> {
        let identity: Pieces = (0..self.solved.len()).map(|cell| (cell, 0)).collect();
        let mut turns = Vec::new();
        for turn in 0..self.moves.len() {
            let powers = std::iter::successors(Some(self.after(&identity, turn)), |power| {
                Some(self.after(power, turn))
            });
            let powers: Vec<Pieces> = powers.take_while(|power| *power != identity).collect();
            let kept = powers
                .iter()
                .enumerate()
                .filter(|&(at, _)| !by_steps || at == 0 || at + 1 == powers.len());
            turns.extend(kept.map(|(_, power)| power.clone()));
        }
        turns.sort();
        turns.dedup();
        turns
    }

    fn successors(&self, turns: &[Pieces], pieces: &Pieces) -> Vec<Pieces> {
        let piece = |&(from, twist): &(usize, usize)| {
            (pieces[from].0, (pieces[from].1 + twist) % self.twists)
        };
        turns.iter().map(|turn| turn.iter().map(piece).collect()).collect()
    }

    /// Every position that the start can reach, if they are few but the moves are not trivial.
    fn positions(&self, by_steps: bool) -> Option<Vec<Pieces>> {
        let (turns, count) = (self.turns(by_steps), std::cell::Cell::new(0));
        let shift: Pieces =
            (0..self.solved.len()).map(|cell| ((cell + 1) % self.solved.len(), 0)).collect();
        let too_many = |_: &Pieces| count.replace(count.get() + turns.len()) > 20_000;
        let (found, cut) =
            explore(vec![self.start.clone()], |pieces| self.successors(&turns, pieces), too_many);
        let is_odd = turns.is_empty() || self.has_rotation && turns.contains(&shift);
        (cut.is_none() && !is_odd).then(|| found.into_keys().collect())
    }

    /// The count of reachable positions, and the distance of each from a goal if there is a way.
    pub fn distances(&self, by_steps: bool) -> (usize, HashMap<Pieces, usize>) {
        let (turns, all) = (self.turns(by_steps), self.positions(by_steps).unwrap());
        let goals = all.iter().filter(|pieces| self.is_solved(pieces)).cloned().collect();
        (all.len(), explore(goals, |pieces| self.successors(&turns, pieces), |_| false).0)
    }

    /// The length of the shortest solutions, and how many there are.
    pub fn shortest(&self, by_steps: bool) -> Option<(usize, usize)> {
        let (turns, (_, distances)) = (self.turns(by_steps), self.distances(by_steps));
        let length = *distances.get(&self.start)?;
        let mut ways = HashMap::from([(self.start.clone(), 1)]);
        for left in (0..length).rev() {
            for (pieces, count) in std::mem::take(&mut ways) {
                for next in self
                    .successors(&turns, &pieces)
                    .into_iter()
                    .filter(|next| distances[next] == left)
                {
                    *ways.entry(next).or_default() += count;
                }
            }
        }
        Some((length, ways.values().sum()))
    }
}

fn spell(pieces: &Pieces) -> String {
    pieces
        .iter()
        .map(|(label, twist)| format!("{}+{twist}", label + 1))
        .collect::<Vec<_>>()
        .join(" ")
}
