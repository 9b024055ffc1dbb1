//! The assignment so far, in the order in which it was made.

use super::Literal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A decision or an assumption.
    Choice,
    /// The other literal of a clause of two.
    Binary(Literal),
    /// The place of a longer clause.
    Clause(u32),
    /// A path of events.
    Order,
}

/// A literal that is false, and a reason for it to be true.
pub(super) type Conflict = (Literal, Reason);

#[derive(Default)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// For each literal.
    is_true: Vec<bool>,
    /// For each variable, its decision level and its reason.
    origins: Vec<(u32, Reason)>,
    /// Where each decision level begins.
    levels: Vec<usize>,
}

impl Trail {
    pub fn add_variable(&mut self) -> Literal {
        self.is_true.extend([false; 2]);
        self.origins.push((0, Reason::Choice));
        Literal::new(self.origins.len() - 1, true)
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        !self.holds(literal) && !self.holds(!literal)
    }

    #[inline]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.holds(!literal) {
            return Err((literal, reason));
        }
        if !std::mem::replace(&mut self.is_true[literal.index()], true) {
            self.origins[literal.variable()] = (self.level(), reason);
            self.literals.push(literal);
        }
        Ok(())
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.origins[literal.variable()].0
    }

    #[inline]
    pub fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].1
    }

    pub fn open_level(&mut self) {
        self.levels.push(self.literals.len());
    }

    /// Takes back all that is above the level, and shows each such literal.
    pub fn backtrack(&mut self, level: u32, mut on_undo: impl FnMut(Literal)) {
        let Some(&kept) = self.levels.get(level as usize) else { return };
        self.levels.truncate(level as usize);
        for literal in self.literals.drain(kept..) {
            self.is_true[literal.index()] = false;
            on_undo(literal);
        }
    }
}
