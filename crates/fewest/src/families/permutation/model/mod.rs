//! Definitions, their positions, and the plain rules by which turns move pieces.

mod change_lists;
mod cube;
mod definition;
mod draft;
mod goals;
mod grip;
mod labels;
mod net;
mod position;
mod recipe;
mod transformation;
mod turn;
mod turns;

pub use definition::Definition;
pub use position::Position;
pub use recipe::Recipe;
pub use turn::Turn;

pub(crate) use change_lists::ChangeLists;
pub(crate) use cube::{CUBE_SIZES, Cube, FACES, NET, UPRIGHT};
pub(crate) use definition::WeakDefinition;
pub(crate) use draft::{
    Draft, Goal, GoalPattern, Group, MAX_CELLS, MAX_GOALS, MAX_MOVES, MAX_TWISTS, Named, NamedGoal,
    Role, Set, Shape,
};
pub(crate) use goals::Choices;
pub(crate) use grip::Grip;
pub(crate) use labels::{Mark, Twist};
pub(crate) use transformation::{Piece, Transformation};
pub(crate) use turns::{Neighbours, Orbit, Turns, orbits};
