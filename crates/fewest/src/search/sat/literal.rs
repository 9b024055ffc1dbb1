//! A Boolean variable or its negation.

use std::ops::Not;

use batsat::{Lit, Var};

/// Twice the number of its variable, plus one if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(u32);

impl Literal {
    /// The first variable always holds.
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<Lit> for Literal {
    #[inline]
    fn from(literal: Lit) -> Self {
        Self(2 * literal.var().idx() + u32::from(!literal.sign()))
    }
}

impl From<Literal> for Lit {
    #[inline]
    fn from(Literal(code): Literal) -> Self {
        Self::new(Var::unsafe_from_idx(code / 2), code % 2 == 0)
    }
}
