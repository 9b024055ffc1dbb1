//! Bidirectional breadth-first search, in which the side with the smaller layer grows.

use super::{
    BreadthFirst, ClosedSet, Expander, Finding, Hashed, Meter, Method, Result, Rooted, Space,
};

type Side<'m, S> = BreadthFirst<'m, Rooted<S>, Hashed<'m, Rooted<S>>>;

pub(super) struct Bidirectional<'m, S: Space> {
    sides: [Side<'m, S>; 2],
    /// The side that is growing. The other rests with its last layer complete, so the first
    /// meeting is on a shortest path.
    turn: usize,
}

impl<'m, S: Space> Bidirectional<'m, S> {
    pub fn new(meter: &'m Meter<'m>, space: &S, goal: S::State) -> Result<Self> {
        let from = |root| Side::hashed(meter, Rooted(space.clone(), root));
        Ok(Self { sides: [from(space.start())?, from(goal)?], turn: 0 })
    }
}

impl<S: Space> Method<S::Step> for Bidirectional<'_, S> {
    fn name(&self) -> &'static str {
        "bidirectional"
    }

    fn advance(&mut self, _: Option<u32>) -> Result<Finding<S::Step>> {
        let finished_layer = |Side { front, .. }: &Side<S>| {
            (front.next == 0 || front.next == front.layer.end)
                .then(|| front.closed.window().end() - front.next)
        };
        if let [Some(from_start), Some(from_goal)] = self.sides.each_ref().map(finished_layer) {
            self.turn = usize::from(from_goal < from_start);
        }
        let Some(new) = self.sides[self.turn].grow()? else { return Ok(Finding::Exhausted) };
        let (growing, resting) = (&self.sides[self.turn].front, &self.sides[1 - self.turn].front);
        let nodes = growing.closed.window().get(new.clone());
        let Some((at, there)) = resting.closed.find_any(&growing.expander, nodes) else {
            return Ok(Finding::Nothing);
        };
        let mut ends = [new.start + at, there];
        ends.rotate_left(self.turn);
        let [mut path, back] = [0, 1].map(|at| {
            self.sides[at].front.expander.nodes_along(self.sides[at].links.path_to(ends[at]))
        });
        path.extend(back.into_iter().rev().skip(1));
        Ok(Finding::Shortest(growing.expander.0.steps_along(&path)))
    }

    fn lower_bound(&self) -> Option<u32> {
        let searched =
            |Side { front, .. }: &Side<S>| front.depth + u32::from(front.next == front.layer.end);
        Some(self.sides.iter().map(searched).sum::<u32>() + 1)
    }

    fn work(&self) -> u64 {
        self.sides.iter().map(Method::work).sum()
    }
}
