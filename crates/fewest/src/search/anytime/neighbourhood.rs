//! Plan neighbourhood graph search (Nakhost and Müller), a window of the solution at a time.
//!
//! It gathers the states near the window and takes the shortest way through them. Once they reach
//! `r` steps out, every stretch of up to `2r` steps is as short as can be. The margin widens after
//! each sweep.

use super::finder::{Attempt, Finder};
use super::graph::{Graph, Path};
use super::states::{Id, States};
use crate::search::{Meter, Result, Store, UNREACHED, distances};

/// Windows get shorter as the margin widens, so as to hold about this many words of states.
const WINDOW_WORDS: usize = 1 << 21;
const WINDOW_STEPS: (usize, usize) = (24, 512);

/// Roughly the nanoseconds to generate a state and look it up, and more for each of its words.
const STATE_WORK: u64 = 90;
const WORD_WORK: u64 = 10;

pub(super) struct Neighbourhood<'a> {
    meter: &'a Meter<'a>,
    graph: &'a dyn Graph,
    /// States to gather for each step.
    margin: usize,
    /// The steps before the next window, and the state that they lead to.
    behind: Path,
    here: Vec<u64>,
}

/// The steps between gathered states, as a linked list for each state.
struct Edges<'m> {
    firsts: Store<'m, u32>,
    /// Where it leads, and the next of its list.
    edges: Store<'m, (Id, u32)>,
}

impl Edges<'_> {
    const END: u32 = u32::MAX;

    fn join(&mut self, a: Id, b: Id) -> Result {
        self.firsts.resize(self.firsts.len().max(b as usize + 1), Self::END)?;
        for (from, to) in [(a, b), (b, a)] {
            let next = std::mem::replace(&mut self.firsts[from as usize], self.edges.len() as u32);
            self.edges.push((to, next))?;
        }
        Ok(())
    }

    fn from(&self, id: Id) -> impl Iterator<Item = Id> {
        let edge = |at: u32| self.edges.get(at as usize);
        let first = self.firsts.get(id as usize).and_then(|&first| edge(first));
        std::iter::successors(first, move |(_, next)| edge(*next)).map(|(to, _)| *to)
    }
}

impl<'a> Neighbourhood<'a> {
    pub fn new(meter: &'a Meter<'a>, graph: &'a dyn Graph) -> Self {
        Self { meter, graph, margin: 1, behind: Vec::new(), here: graph.start() }
    }

    /// Expands the window's own states, and then others breadth-first. Counts those generated.
    fn gather(&self, window: &[Vec<u64>]) -> Result<(States<'a>, Edges<'a>, usize)> {
        let Self { meter, graph, margin, .. } = *self;
        let mut states = States::new(meter, &window[0])?;
        window.iter().try_for_each(|state| states.insert(state, None).map(drop))?;
        let mut edges = Edges { firsts: Store::new(meter), edges: Store::new(meter) };
        let (own, size) = (states.len(), margin.saturating_mul(window.len()).min(1 << 26));
        let (mut id, mut children, mut generated) = (0, Vec::new(), 0);
        while id < own || (id + 1..size).contains(&states.len()) {
            if id % 32 == 0 {
                meter.poll()?;
            }
            children.clear();
            graph.successors(states.get(id as Id), &mut children);
            let children = children.chunks(window[0].len());
            meter.count_expansions(1, children.len());
            generated += children.len();
            states.warm(children.clone());
            for child in children {
                let to = states.insert(child, None)?.0;
                if to > id as Id {
                    edges.join(id as Id, to)?;
                }
            }
            id += 1;
        }
        Ok((states, edges, generated))
    }

    /// The shortest way to the window's end, or to a goal if that saves some of the `rest` too.
    /// Says whether it ends at a goal, and counts the states generated.
    fn resolve(&self, window: &[Vec<u64>], rest: usize) -> Result<(Path, bool, usize)> {
        let (states, edges, generated) = self.gather(window)?;
        let _charge = self.meter.charge(8 * states.len())?;
        let distances = distances(states.len(), [0], |batch, reach| {
            for &id in batch {
                edges.from(id).for_each(|to| reach(id as usize, to as usize));
            }
            self.meter.poll()
        })?;
        let distance = |id: Id| distances[id as usize];
        let goals = (0..states.len() as Id).filter(|&id| self.graph.is_goal(states.get(id)));
        let end = states.find(&window[window.len() - 1]).map(|end| (end, rest));
        let ends =
            goals.map(|goal| (goal, 0)).chain(end).filter(|end| distance(end.0) != UNREACHED);
        let (end, rest) =
            ends.min_by_key(|&(id, rest)| distance(id) as usize + rest).unwrap_or((0, 0));
        let nearer = |&id: &Id| edges.from(id).find(|&to| distance(to) < distance(id));
        let back = std::iter::successors(Some(end), nearer).map(|id| states.get(id).to_vec());
        let mut way = Vec::from_iter(back);
        way.reverse();
        Ok((self.graph.path_along(&way), rest == 0, generated))
    }
}

impl Finder for Neighbourhood<'_> {
    fn name(&self) -> &'static str {
        "neighbourhood"
    }

    fn share(&self, best: Option<&[u32]>) -> u64 {
        u64::from(best.is_some())
    }

    fn attempt(&mut self, best: Option<&[u32]>) -> Result<Attempt> {
        let (best, width) = (best.unwrap_or_default(), self.here.len());
        if !best.starts_with(&self.behind) {
            (self.behind, self.here) = (Vec::new(), self.graph.start());
        }
        let ahead = &best[self.behind.len()..];
        let steps =
            (WINDOW_WORDS / width / self.margin.max(256)).clamp(WINDOW_STEPS.0, WINDOW_STEPS.1);
        let (window, rest) = ahead.split_at(steps.min(ahead.len()));
        let window = self.graph.states(self.here.clone(), window);
        let (way, is_whole, generated) = self.resolve(&window, rest.len())?;
        let solution = [&self.behind[..], &way, if is_whole { &[][..] } else { rest }].concat();
        if is_whole {
            self.margin = self.margin.saturating_mul(4);
            (self.behind, self.here) = (Vec::new(), self.graph.start());
        } else {
            // Windows overlap by half. A way that is no shorter is not kept.
            let kept = if solution.len() < best.len() { &way } else { &ahead[..way.len()] };
            for &step in &kept[..kept.len() / 2] {
                self.here = self.graph.after(&self.here, step);
                self.behind.push(step);
            }
        }
        let work = generated as u64 * (STATE_WORK + WORD_WORK * width as u64);
        Ok(Attempt { solution: Some(solution), work })
    }
}
