//! The theory of a strict order: literals that put one event before another, and never in a circle.

use super::Literal;
use super::trail::{Conflict, Reason, Trail};

const WORDS: usize = 4;
const MOST_EVENTS: usize = 64 * WORDS;

type Events = [u64; WORDS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event(u8);

impl Event {
    fn index(self) -> usize {
        self.0.into()
    }

    fn is_in(self, events: &Events) -> bool {
        events[self.index() / 64] >> (self.index() % 64) & 1 == 1
    }
}

/// An edge, and the literal that asks for it.
type Edge = (Event, Event, Literal);

/// What is known of one event and another.
#[derive(Clone, Copy, Default)]
struct Pair {
    is_before: Option<Literal>,
    /// While there is a path from one to the other, the edge that completed it.
    via: Option<Edge>,
}

#[derive(Default)]
pub(super) struct Order {
    /// The transitive closure: for each event, itself and all that must follow it.
    later: Vec<Events>,
    pairs: Vec<Vec<Pair>>,
    /// For each literal.
    edges: Vec<Option<(Event, Event)>>,
    /// Rows of the closure as they were before a decision level changed them.
    undo: Vec<(u32, Event, Events)>,
    /// How many rows and pairs have been looked at.
    pub visits: u64,
}

impl Order {
    pub fn add_variable(&mut self) {
        self.edges.extend([None; 2]);
    }

    pub fn add_event(&mut self) -> Option<Event> {
        let event = Event(self.later.len().try_into().ok()?);
        let mut own = [0; WORDS];
        own[event.index() / 64] = 1 << (event.index() % 64);
        self.later.push(own);
        self.pairs.push(vec![Pair::default(); MOST_EVENTS]);
        Some(event)
    }

    /// The literal for this order of two events, if it has one or the order is certain.
    pub fn literal(&self, first: Event, second: Event) -> Option<Literal> {
        match (self.leads(first, second), self.leads(second, first)) {
            (false, false) => self.pairs[first.index()][second.index()].is_before,
            (_, is_opposite) => Some(Literal::constant(!is_opposite)),
        }
    }

    pub fn define(&mut self, first: Event, second: Event, literal: Literal) {
        for (from, to, literal) in [(first, second, literal), (second, first, !literal)] {
            self.pairs[from.index()][to.index()].is_before = Some(literal);
            self.edges[literal.index()] = Some((from, to));
        }
    }

    fn leads(&self, from: Event, to: Event) -> bool {
        to.is_in(&self.later[from.index()])
    }

    /// An event has more of these than any that follows it.
    pub fn followers(&self, event: Event) -> u32 {
        self.later[event.index()].iter().map(|word| word.count_ones()).sum()
    }

    /// Draws the consequences of a literal that has become true. A circle shows one edge early, as a
    /// path against a literal.
    #[inline]
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        match self.edges[literal.index()] {
            Some((from, to)) if !self.leads(from, to) => self.link((from, to, literal), trail),
            _ => Ok(()),
        }
    }

    fn link(&mut self, edge @ (from, to, _): Edge, trail: &mut Trail) -> Result<(), Conflict> {
        let gained = self.later[to.index()];
        self.visits += self.later.len() as u64 / 4;
        for (at, (later, pairs)) in self.later.iter_mut().zip(&mut self.pairs).enumerate() {
            if !from.is_in(later) || to.is_in(later) {
                continue;
            }
            self.undo.push((trail.level(), Event(at as u8), *later));
            for (word, (known, gained)) in later.iter_mut().zip(gained).enumerate() {
                let mut new = gained & !*known;
                *known |= gained;
                self.visits += u64::from(new.count_ones());
                while new != 0 {
                    let pair = &mut pairs[64 * word + new.trailing_zeros() as usize];
                    pair.via = Some(edge);
                    pair.is_before.map_or(Ok(()), |it| trail.imply(it, Reason::Order))?;
                    new &= new - 1;
                }
            }
        }
        Ok(())
    }

    /// Shows the negation of each literal on the path that implied this one.
    pub fn explain(&self, literal: Literal, show: &mut impl FnMut(Literal)) {
        if let Some((from, to)) = self.edges[literal.index()] {
            self.walk(from, to, show);
        }
    }

    fn walk(&self, first: Event, last: Event, show: &mut impl FnMut(Literal)) {
        if let Some((from, to, literal)) = self.pairs[first.index()][last.index()].via {
            self.walk(first, from, show);
            show(!literal);
            self.walk(to, last, show);
        }
    }

    pub fn backtrack(&mut self, level: u32) {
        while let Some((_, event, later)) = self.undo.pop_if(|change| change.0 > level) {
            self.later[event.index()] = later;
        }
    }

    pub fn bytes(&self) -> usize {
        let events = self.later.len();
        events * MOST_EVENTS * size_of::<Pair>() + events * events * size_of::<Events>()
    }
}
