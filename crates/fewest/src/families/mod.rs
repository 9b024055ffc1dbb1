//! The list of families. Each has a folder here, and implements the traits of [`crate::family`].

pub(crate) mod permutation;
pub(crate) mod sliding;
pub(crate) mod sokoban;

/// Makes [`Puzzle`] and [`Move`] from the list, and the two macros by which all other code reaches
/// a family without naming it.
macro_rules! families {
    ($($name:literal: $family:ident::{$Position:ident as $Puzzle:ident, $Step:ident as $Move:ident},)*) => {
        /// A valid puzzle in some position. Get one with [`str::parse`] or a
        /// [`Reader`](crate::text::Reader).
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Puzzle {
            $(#[doc = concat!("A position of ", $name, ".")] $Puzzle($family::$Position),)*
        }

        /// A move of any puzzle. It displays in the notation that [`Puzzle::grade`] reads.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Move {
            $(#[doc = concat!("A move of ", $name, ".")] $Move($family::$Step),)*
        }

        $(
            impl From<$family::$Position> for Puzzle {
                fn from(position: $family::$Position) -> Self {
                    Self::$Puzzle(position)
                }
            }

            impl From<$family::$Step> for Move {
                fn from(played: $family::$Step) -> Self {
                    Self::$Move(played)
                }
            }
        )*

        impl Puzzle {
            /// The position, if it has this type.
            pub(crate) fn get<F: 'static>(&self) -> Option<&F> {
                match self {
                    $(Self::$Puzzle(position) => <dyn std::any::Any>::downcast_ref(position),)*
                }
            }
        }

        impl Move {
            /// The move, if it has this type.
            pub(crate) fn get<M: 'static>(&self) -> Option<&M> {
                match self {
                    $(Self::$Move(played) => <dyn std::any::Any>::downcast_ref(played),)*
                }
            }
        }

        impl std::fmt::Display for Move {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$Move(played) => played.fmt(f),)*
                }
            }
        }

        /// `in_family!(puzzle, position => ...)` works on the position in its family's own type.
        macro_rules! in_family {
            ($puzzle:expr, $position:pat => $work:expr) => {
                match $puzzle {
                    $(crate::Puzzle::$Puzzle($position) => $work,)*
                }
            };
        }

        /// `any_family!(F => ...)` asks each family's type `F` in turn, until one gives `Some`.
        macro_rules! any_family {
            ($F:ident => $work:expr) => {
                None$(.or_else(|| {
                    type $F = crate::families::$family::$Position;
                    $work
                }))*
            };
        }

        pub(crate) use {any_family, in_family};
    };
}

// Each line gives a family's types of position and of move, and their variants in `Puzzle` and
// `Move`. The families are asked about a text in this order. Sliding puzzles come last, since their
// readers take almost any picture.
families! {
    "a permutation puzzle": permutation::{Position as Permute, Turn as Turn},
    "Sokoban": sokoban::{Warehouse as Sokoban, Walk as Walk},
    "a sliding puzzle": sliding::{Board as Slide, Slide as Slide},
}
