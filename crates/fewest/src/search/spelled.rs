//! A method whose solutions are in the caller's moves, not in its own steps.

use super::{AnyMethod, Finding, Method, Result};

pub(crate) struct Spelling<'m, Step, M> {
    pub spell: &'m dyn Fn(Vec<Step>) -> Vec<M>,
    /// How many more moves than steps every solution has.
    pub extra: u32,
}

impl<'m, Step, M> Spelling<'m, Step, M> {
    pub fn new(spell: &'m dyn Fn(Vec<Step>) -> Vec<M>) -> Self {
        Self { spell, extra: 0 }
    }

    /// `None` if the method could not be set up.
    pub fn of(&self, method: Result<AnyMethod<'m, Step>>) -> Option<AnyMethod<'m, M>> {
        Some(Spelled(method.ok()?, Self { ..*self }).boxed())
    }
}

struct Spelled<'m, Step, M>(AnyMethod<'m, Step>, Spelling<'m, Step, M>);

impl<Step, M> Method<M> for Spelled<'_, Step, M> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn advance(&mut self, to_beat: Option<u32>) -> Result<Finding<M>> {
        let Spelling { spell, extra } = self.1;
        Ok(self.0.advance(to_beat.map(|best| best.saturating_sub(extra)))?.map(spell))
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.0.lower_bound()? + self.1.extra)
    }

    fn work(&self) -> u64 {
        self.0.work()
    }
}
