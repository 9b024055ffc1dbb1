//! Shares work among the anytime methods of one puzzle.

use super::best_first::WidthSearch;
use super::corridor::Corridor;
use super::finder::{Attempt, Finder};
use super::graph::{Notation, Path, Pieces};
use super::neighbourhood::Neighbourhood;
use crate::search::{Halt, Meter, Result};

/// Roughly the nanoseconds to set an attempt up.
const ATTEMPT_WORK: u64 = 20_000;

/// The work that a leader does alone, for each of its shares.
const LEAD: u64 = 4_000_000;

/// For a first solution: greedy search is the surer, and a weight finds shorter ones.
const FIRST_WEIGHTS: [u32; 2] = [u32::MAX, 8];

/// A solution, after the name of the method that found it.
type Named<M> = (&'static str, Vec<M>);

struct Member<'a> {
    finder: Box<dyn Finder + 'a>,
    /// Its work, each part divided by the share that it then had.
    served: u64,
    is_short_of_memory: bool,
}

pub(crate) struct Finders<'a, M> {
    graph: &'a dyn Notation<M>,
    members: Vec<Member<'a>>,
    best: Option<Path>,
}

impl<'a, M> Finders<'a, M> {
    /// With the one method that serves every graph.
    pub fn new(meter: &'a Meter<'a>, graph: &'a dyn Notation<M>) -> Self {
        Self { graph, members: Vec::new(), best: None }.with(Neighbourhood::new(meter, graph))
    }

    /// With those for graphs of pieces too.
    pub fn of_pieces(meter: &'a Meter<'a>, graph: &'a (impl Notation<M> + Pieces)) -> Self {
        Self::new(meter, graph)
            .with(WidthSearch::new(meter, graph, &FIRST_WEIGHTS))
            .with(Corridor::new(meter, graph))
    }

    pub fn with(mut self, finder: impl Finder + 'a) -> Self {
        self.members.push(Member {
            finder: Box::new(finder),
            served: 0,
            is_short_of_memory: false,
        });
        self
    }

    pub fn with_any(self, finder: Option<impl Finder + 'a>) -> Self {
        finder.into_iter().fold(self, Self::with)
    }

    /// With one that works alone at first, if there is one: it is likely to be all that is needed.
    pub fn led_by(mut self, leader: Option<impl Finder + 'a>) -> Self {
        let wait = if leader.is_some() { LEAD } else { 0 };
        self.members.iter_mut().for_each(|member| member.served += wait);
        self.with_any(leader)
    }

    /// Some memory has been freed.
    pub(in crate::search) fn revive(&mut self) {
        self.members.iter_mut().for_each(|member| member.is_short_of_memory = false);
    }

    /// Takes up a better solution from elsewhere. It comes back without the moves that the graph lacks.
    pub(in crate::search) fn adopt(&mut self, moves: &[M]) -> Vec<M> {
        self.graph.spell(self.best.insert(self.graph.read(moves)))
    }

    pub(in crate::search) fn lower_bound(&self) -> u32 {
        self.members.iter().map(|member| member.finder.lower_bound()).max().unwrap_or(0)
    }

    /// The method whose turn it is, if any can go on.
    pub(in crate::search) fn next_turn(&self) -> Option<usize> {
        let is_ready = |member: &Member| {
            !member.is_short_of_memory && member.finder.share(self.best.as_deref()) > 0
        };
        let ready = self.members.iter().enumerate().filter(|(_, member)| is_ready(member));
        ready.min_by_key(|(_, member)| member.served).map(|(turn, _)| turn)
    }

    /// Gives the work, and a better solution with its method's name.
    pub(in crate::search) fn give_turn(&mut self, turn: usize) -> Result<(u64, Option<Named<M>>)> {
        let (member, best) = (&mut self.members[turn], self.best.as_deref());
        let (share, now) = (member.finder.share(best), member.served);
        let Attempt { solution, work } = match member.finder.attempt(best) {
            Err(Halt::Memory) => {
                member.is_short_of_memory = true;
                return Ok((0, None));
            }
            attempt => attempt?,
        };
        member.served += (work + ATTEMPT_WORK) / share;
        let name = member.finder.name();
        // One that had nothing to do is not owed the time.
        self.members.iter_mut().for_each(|member| member.served = member.served.max(now));
        let better = solution.filter(|own| best.is_none_or(|best| own.len() < best.len()));
        let spelled = better.as_ref().map(|path| (name, self.graph.spell(path)));
        self.best = better.or(self.best.take());
        Ok((work + ATTEMPT_WORK, spelled))
    }
}
