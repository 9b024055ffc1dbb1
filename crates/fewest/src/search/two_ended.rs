//! Breadth-first search from the start and from the one goal, until the two meet.

use super::{BreadthFirst, Finding, Halt, Hashed, Method, Seen, Space};

type Side<'m, S> = BreadthFirst<'m, S, Hashed<'m, S>>;

/// The spaces must give a path as the keys of all the states on it.
pub(crate) struct TwoEnded<'m, S: Space> {
    sides: [Side<'m, S>; 2],
    /// The side that is growing. The other rests with its last layer complete, so the first
    /// meeting is on a shortest path.
    turn: usize,
}

impl<'m, S: Space<Move = <S as Space>::Key>> TwoEnded<'m, S> {
    /// The start must not be the goal.
    pub fn new(from_start: Side<'m, S>, from_goal: Side<'m, S>) -> Self {
        Self { sides: [from_start, from_goal], turn: 0 }
    }
}

impl<S: Space<Move = <S as Space>::Key>> Method<S::Key> for TwoEnded<'_, S> {
    fn advance(&mut self, _: Option<u32>) -> Result<Finding<S::Key>, Halt> {
        if let [Some(from_start), Some(from_goal)] = self.sides.each_ref().map(Side::finished_layer)
        {
            self.turn = usize::from(from_goal < from_start);
        }
        let Some(new) = self.sides[self.turn].grow()? else { return Ok(Finding::Unsolvable) };
        let (growing, resting) = (self.sides[self.turn].seen(), self.sides[1 - self.turn].seen());
        let space = self.sides[self.turn].space();
        let Some((at, there)) = resting.find_any(space, growing.window().get(new.clone())) else {
            return Ok(Finding::Nothing);
        };
        let mut ends = [new.start + at, there];
        ends.rotate_left(self.turn);
        let [mut path, back] = [0, 1].map(|side| self.sides[side].path_to(ends[side]));
        path.extend(back.into_iter().rev().skip(1));
        Ok(Finding::Shortest(path))
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.sides.iter().map(Side::depth_searched).sum::<u32>() + 1)
    }

    fn work(&self) -> u64 {
        self.sides.iter().map(Method::work).sum()
    }
}
