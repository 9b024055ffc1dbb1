//! A stabiliser chain with short words (Minkwitz). It solves a cell at a time, and cannot fail for long.
//!
//! Random words alone fill the last links of a long chain with huge words. So it first looks for
//! commutators that change few cells, and spreads their conjugates over the chain.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::problem::Problem;
use super::word::{Generators, Word};
use crate::puzzle::permute::{Piece, Transformation};
use crate::search::anytime::{Attempt, Finder};
use crate::search::{Charge, Halt, Meter, Result, mix};

/// The first attempt's work on random words, and its limit on their length. Both double.
const FIRST_WORK: u64 = 2_000_000;
const FIRST_LENGTH: usize = 64;
const MOST_LENGTH: usize = 1 << 19;

/// Commutators to try, how many of the best to spread, and the most cells that those may change.
const COMMUTATORS: usize = 2000;
const SEEDS: usize = 3;
const MOST_CHANGES: usize = 24;

/// Conjugates to spread from each place in the chain.
const CONJUGATES: u8 = 2;

/// For each cell: the words that fix all earlier cells, by the piece that they bring to it.
struct Chain<'a> {
    meter: &'a Meter<'a>,
    generators: Generators,
    links: Vec<IndexMap<Piece, Word, FixedState>>,
    charge: Charge<'a>,
    bytes: usize,
    dice: u64,
    work: u64,
}

impl Chain<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.dice += 1;
        (mix(self.dice) % sides as u64) as usize
    }

    fn random_turn(&mut self) -> Word {
        let turn = self.roll(self.generators.effects.len());
        self.generators.word(turn as u16)
    }

    /// Stores a word unless its place has one as short.
    fn offer(&mut self, word: &Word) -> Result {
        let Some(&(cell, from)) = word.changes.first() else { return Ok(()) };
        let link = &mut self.links[usize::from(cell)];
        if link.get(&from).is_none_or(|known| word.turns.len() < known.turns.len()) {
            self.bytes += word.bytes();
            self.bytes -= link.insert(from, word.clone()).map_or(0, |old| old.bytes());
        }
        if self.bytes > self.charge.bytes() {
            self.charge.add(self.bytes / 8 + word.bytes())
        } else {
            Ok(())
        }
    }

    /// Solves what a word does, a cell at a time, and offers the inverse of each remainder.
    fn sift(&mut self, mut product: (Vec<u16>, Transformation), most: usize) -> Result {
        for cell in 0..self.links.len() {
            let pieces = &product.1.0[cell..];
            let at = pieces.iter().take_while(|piece| usize::from(piece.kind) != cell).count();
            let from = Piece::new(cell + at, 0, pieces[at].modulus).turned_back(pieces[at].twist);
            self.work += 5 + at as u64;
            if (at, from.twist) == (0, 0) {
                continue;
            }
            let known = self.links[cell].get(&from);
            let is_shorter = known.is_none_or(|known| product.0.len() < known.turns.len());
            let inverse = is_shorter.then(|| self.generators.inverse(&product));
            if let Some(known) = known {
                self.generators.append(&mut product.0, known.turns.iter().copied());
                known.apply(&mut product.1.0);
                self.work += 80 + 2 * known.bytes() as u64 / 4;
            }
            let is_over = known.is_none() || product.0.len() > most;
            inverse.map_or(Ok(()), |word| self.offer(&word))?;
            if is_over {
                break;
            }
        }
        Ok(())
    }

    /// Sifts the product of a word of some link, or a turn, and one of a link that is no earlier.
    fn sift_at_random(&mut self, most: usize) -> Result {
        let first = self.roll(self.links.len());
        let reach = if self.dice % 4 < 2 { 1 } else { self.links.len() - first };
        let cells = [first, first + self.roll(reach)];
        let words = cells.map(|cell| match self.links[cell].len() {
            0 => self.random_turn(),
            count => {
                let at = self.roll(count);
                self.links[cell][at].clone()
            }
        });
        self.work += 200 + 10 * self.links.len() as u64;
        self.sift(self.generators.product(&words), most)
    }

    /// Short words that change few cells, the fewest first.
    fn seeds(&mut self) -> Result<Vec<Word>> {
        let mut best: BTreeMap<usize, Word> = BTreeMap::new();
        for round in 0..COMMUTATORS {
            self.meter.poll()?;
            let (pick, turns) = (self.roll(2 * SEEDS), self.roll(4));
            let first = best.values().nth(pick).cloned().unwrap_or_else(|| self.random_turn());
            let setup = Vec::from_iter((0..turns).map(|_| self.random_turn()));
            let middle = if round % 2 == 0 { self.random_turn() } else { first.clone() };
            let generators = &self.generators;
            let undone = generators.inverse(&generators.product(&setup));
            let second = generators.product(setup.iter().chain([&middle, &undone]));
            let back =
                [generators.inverse(&generators.product([&first])), generators.inverse(&second)];
            let (turns, effect) =
                generators.product([&first, &Word::new(second.0, &second.1), &back[0], &back[1]]);
            for word in [Word::new(turns, &effect), middle] {
                let known = best.get(&word.changes.len());
                if !word.changes.is_empty()
                    && known.is_none_or(|known| word.turns.len() < known.turns.len())
                {
                    best.insert(word.changes.len(), word);
                }
            }
            self.work += 1000 + 60 * self.links.len() as u64;
        }
        Ok(best
            .into_values()
            .take(SEEDS)
            .filter(|word| word.changes.len() <= MOST_CHANGES)
            .collect())
    }

    /// Offers conjugates breadth-first, and goes on from the first few that reach each place.
    fn spread(&mut self, seed: Word) -> Result {
        let (mut visits, mut seen) = (
            HashMap::with_hasher(FixedState::default()),
            HashSet::with_hasher(FixedState::default()),
        );
        let (mut queue, mut changes, mut charge) =
            (VecDeque::from([seed]), Vec::new(), Charge::new(self.meter));
        while let Some(word) = queue.pop_front() {
            self.offer(&word)?;
            charge.add(
                (queue.len() * word.bytes() + 48 * seen.len()).saturating_sub(charge.bytes()),
            )?;
            for turn in 0..self.generators.effects.len() {
                self.generators.conjugate(&word, turn, &mut changes);
                if changes == word.changes {
                    continue;
                }
                let visits: &mut u8 = visits.entry(changes[0]).or_default();
                if *visits < CONJUGATES
                    && seen
                        .insert(std::hash::BuildHasher::hash_one(&FixedState::default(), &changes))
                {
                    *visits += 1;
                    let mut turns = vec![self.generators.inverses[turn]];
                    self.generators
                        .append(&mut turns, word.turns.iter().copied().chain([turn as u16]));
                    queue.push_back(Word { turns, changes: changes.clone() });
                }
            }
            self.work += 15 * (self.generators.effects.len() * changes.len()) as u64;
        }
        Ok(())
    }

    /// Words that fill the goal's cells from `cell` on, the last first. Of pieces that look alike only
    /// some may do, so it backtracks, for as long as it has `tries`.
    fn solve(
        &self,
        pieces: &[Piece],
        goal: &[Option<Piece>],
        cell: usize,
        tries: &mut usize,
    ) -> Option<Vec<&Word>> {
        *tries = tries.checked_sub(1)?;
        let Some(&wanted @ Some(_)) = goal.get(cell) else { return Some(Vec::new()) };
        if pieces[cell].meets(wanted)
            && let Some(words) = self.solve(pieces, goal, cell + 1, tries)
        {
            return Some(words);
        }
        let brings = |(from, _): &(&Piece, &Word)| {
            pieces[usize::from(from.kind)].turned(from.twist).meets(wanted)
        };
        let mut words =
            Vec::from_iter(self.links[cell].iter().filter(brings).map(|(_, word)| word));
        words.sort_by_key(|word| word.turns.len());
        words.into_iter().find_map(|word| {
            let mut next = pieces.to_vec();
            word.apply(&mut next);
            let mut words = self.solve(&next, goal, cell + 1, tries)?;
            words.push(word);
            Some(words)
        })
    }
}

/// The cells that a goal names come first, each chosen so that the most turns stay free to use.
fn base(problem: &Problem) -> Vec<usize> {
    let moves = |effect: &Transformation, cell: usize| usize::from(effect.0[cell].kind) != cell;
    let (mut free, mut cells) =
        (Vec::from_iter(&problem.turns.effects), Vec::from_iter(0..problem.start.len()));
    let mut counts = Vec::from_iter(
        cells.iter().map(|&cell| free.iter().filter(|effect| moves(effect, cell)).count()),
    );
    for next in 0..cells.len() {
        cells[next..].select_nth_unstable_by_key(0, |&cell| {
            (problem.aim.goals[0][cell].is_none(), counts[cell], cell)
        });
        for lost in free.extract_if(.., |effect| moves(effect, cells[next])) {
            (0..counts.len()).for_each(|cell| counts[cell] -= usize::from(moves(lost, cell)));
        }
    }
    cells
}

pub(super) struct ShortWords<'a> {
    meter: &'a Meter<'a>,
    problem: &'a Problem<'a>,
    base: Vec<usize>,
    chain: Option<Chain<'a>>,
    attempts: u32,
}

impl<'a> ShortWords<'a> {
    pub fn new(meter: &'a Meter<'a>, problem: &'a Problem<'a>) -> Self {
        Self { meter, problem, base: base(problem), chain: None, attempts: 0 }
    }

    fn seeded(&self) -> Result<Chain<'a>> {
        let (meter, effects) = (self.meter, &self.problem.turns.effects);
        let bytes = effects.len().checked_mul(4 * self.base.len()).ok_or(Halt::Memory)?;
        let (charge, generators) = (meter.charge(bytes)?, Generators::new(effects, &self.base));
        let links = self.base.iter().map(|_| IndexMap::default()).collect();
        let mut chain = Chain { meter, generators, links, charge, bytes, dice: 0, work: 0 };
        for turn in 0..effects.len() as u16 {
            chain.offer(&chain.generators.word(turn))?;
        }
        chain.seeds()?.into_iter().try_for_each(|seed| chain.spread(seed)).map(|()| chain)
    }

    /// The chain's solution after a few random turns.
    fn solution(&self, chain: &mut Chain, turns: usize) -> Option<Vec<u16>> {
        let Problem { start, aim, .. } = self.problem;
        let (mut pieces, goal): (Vec<_>, Vec<_>) =
            self.base.iter().map(|&cell| (start[cell], aim.goals[0][cell])).unzip();
        let setup = Vec::from_iter((0..turns).map(|_| chain.random_turn()));
        setup.iter().for_each(|word| word.apply(&mut pieces));
        let allowed = pieces.len() + (64 << self.attempts.min(12));
        let (mut tries, mut solution) = (allowed, Vec::new());
        let is_found = chain.solve(&pieces, &goal, 0, &mut tries).map(|words| {
            let turns = setup.iter().chain(words.into_iter().rev()).flat_map(|word| &word.turns);
            chain.generators.append(&mut solution, turns.copied());
        });
        chain.work += ((allowed - tries) * (100 + 10 * pieces.len())) as u64;
        is_found.map(|()| solution).filter(|solution| solution.len() <= MOST_LENGTH)
    }
}

impl Finder for ShortWords<'_> {
    fn name(&self) -> &'static str {
        "chain"
    }

    fn share(&self, best: Option<&[u32]>) -> u64 {
        if best.is_some() { 1 } else { 8 }
    }

    fn attempt(&mut self, _: Option<&[u32]>) -> Result<Attempt> {
        let mut chain = self.chain.take().map_or_else(|| self.seeded(), Ok)?;
        let (before, more) = (chain.work, FIRST_WORK << self.attempts.min(8));
        let most = (FIRST_LENGTH << self.attempts.min(16))
            .saturating_mul(self.base.len().div_ceil(16))
            .min(MOST_LENGTH);
        while chain.work < before + more {
            self.meter.poll()?;
            let turn = chain.random_turn();
            chain.sift(chain.generators.product([&turn]), most)?;
            (0..32).try_for_each(|_| chain.sift_at_random(most))?;
        }
        let mut best = self.solution(&mut chain, 0);
        while chain.work < before + more + more / 2 {
            self.meter.poll()?;
            let turns = 1 + chain.roll(6);
            best = best.into_iter().chain(self.solution(&mut chain, turns)).min_by_key(Vec::len);
        }
        let work = std::mem::take(&mut chain.work);
        (self.chain, self.attempts) = (Some(chain), self.attempts + 1);
        Ok(Attempt { solution: best.map(|turns| turns.into_iter().map(u32::from).collect()), work })
    }
}
