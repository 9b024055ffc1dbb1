//! The clauses, and unit propagation with two watched literals.

use super::Literal;
use super::trail::{Conflict, Reason, Trail};

/// Learnt clauses that span no more decision levels than this are kept for good.
const GLUE: u32 = 3;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// A literal of the clause. While it holds, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    /// Each clause of three or more as its length, then its literals. The first two are watched.
    arena: Vec<Literal>,
    /// The place of each, and its literal block distance, which is 0 unless it was learnt.
    places: Vec<(u32, u32)>,
    /// For each literal, what to look at when it becomes true.
    watches: Vec<Vec<Watch>>,
    implications: Vec<Vec<Literal>>,
    binary_count: usize,
    /// How many may be forgotten.
    pub loose: usize,
    /// How many have been looked at.
    pub visits: u64,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.implications.extend([Vec::new(), Vec::new()]);
    }

    /// Returns the reason that the clause is for its first literal.
    pub fn add(&mut self, clause: &[Literal], distance: u32) -> Reason {
        match *clause {
            [] | [_] => Reason::Binary(Literal::FALSE),
            [first, second] => {
                self.implications[(!first).index()].push(second);
                self.implications[(!second).index()].push(first);
                self.binary_count += 1;
                Reason::Binary(second)
            }
            [first, second, ..] => {
                let place = self.arena.len() as u32;
                self.arena.push(Literal(clause.len() as u32));
                self.arena.extend(clause);
                self.places.push((place, distance));
                self.loose += usize::from(distance > GLUE);
                self.watches[(!first).index()].push(Watch { clause: place, blocker: second });
                self.watches[(!second).index()].push(Watch { clause: place, blocker: first });
                Reason::Clause(place)
            }
        }
    }

    #[inline]
    pub fn get(&self, place: u32) -> &[Literal] {
        &self.arena[place as usize + 1..][..self.arena[place as usize].index()]
    }

    /// Draws the consequences of a literal that has become true.
    #[inline]
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        for &implied in &self.implications[literal.index()] {
            trail.imply(implied, Reason::Binary(!literal))?;
        }
        let mut watches = std::mem::take(&mut self.watches[literal.index()]);
        self.visits += 2 + watches.len() as u64;
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.holds(watch.blocker) || result.is_err() {
                return true;
            }
            let length = self.arena[watch.clause as usize].index();
            let clause = &mut self.arena[watch.clause as usize + 1..][..length];
            // The other watched literal comes first.
            watch.blocker = Literal(clause[0].0 ^ clause[1].0 ^ (!literal).0);
            if trail.holds(watch.blocker) {
                return true;
            }
            (clause[0], clause[1]) = (watch.blocker, !literal);
            let Some(free) = clause[2..].iter().position(|&other| !trail.holds(!other)) else {
                result = trail.imply(watch.blocker, Reason::Clause(watch.clause));
                return true;
            };
            clause.swap(1, 2 + free);
            self.watches[(!clause[1]).index()].push(*watch);
            false
        });
        self.watches[literal.index()] = watches;
        result
    }

    /// Forgets the worse half of the loose clauses, and those that are satisfied. Only at level 0.
    pub fn reduce(&mut self, trail: &Trail) {
        let (arena, mut places) = (std::mem::take(&mut self.arena), self.places.split_off(0));
        places.sort_unstable_by_key(|&(place, distance)| (distance, !place));
        places.truncate(places.len() - std::mem::take(&mut self.loose) / 2);
        places.sort_unstable();
        self.watches.iter_mut().for_each(|watches| *watches = Vec::new());
        for (place, distance) in places {
            let clause = &arena[place as usize + 1..][..arena[place as usize].index()];
            if !clause.iter().any(|&literal| trail.holds(literal)) {
                self.add(clause, distance);
            }
        }
    }

    /// With room for the vectors to double, and for a reduction.
    pub fn bytes(&self) -> usize {
        12 * self.arena.len() + 64 * self.places.len() + 16 * self.binary_count
    }
}
