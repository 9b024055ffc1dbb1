//! How positions come to be read, and the settings that they can use.

use super::notation::Turns;
use super::positions::Positions;
use crate::Puzzle;
use crate::families::permutation::model::Position;
use crate::families::permutation::rotation::cases;
use crate::family::Input;
use crate::text::form::{Form, Takeover};
use crate::text::notation::Notation;
use crate::text::unused::unused_option;
use crate::text::{Entry, Options, ReadError, Result, Setting};

impl Input for Position {
    /// Any other position needs its definition, which the options give.
    const FORMS: &[Form] = &[cases::FORM];

    fn notation(&self) -> impl Notation<Self> {
        Turns::new(self)
    }

    fn refuse(&self, setting: Setting, options: &Options) -> Option<String> {
        let is_for_definitions =
            matches!(setting, Setting::Generators | Setting::Phases | Setting::Goal);
        match self.is_rotation_game() {
            true if is_for_definitions => {
                Some("other moves or another goal need setting `definition = rotation`".into())
            }
            true => {
                (setting != Setting::Format).then(|| setting.does_not_apply_to("the Rotation Game"))
            }
            false if is_for_definitions => None,
            false if setting == Setting::Format && options.format?.is_record() => None,
            false => Some(setting.does_not_apply_to("a permutation puzzle")),
        }
    }

    fn take_over(options: &Options) -> Option<Takeover> {
        let (definition, mut positions) = (options.definition.clone()?, Positions::default());
        Some(Box::new(move |lines, options| positions.next(lines, &definition, options)))
    }
}

impl Entry {
    /// The position that some moves make of the solved one, if the options have a definition.
    ///
    /// # Errors
    ///
    /// If a move cannot be read, or if one of the options is of no use to a permutation puzzle.
    pub fn scrambled(moves: &str, options: &Options) -> Option<Result<Self>> {
        Some(options.definition.as_ref()?.scrambled(moves).map(Puzzle::Permute).and_then(
            |puzzle| match unused_option(options, &puzzle) {
                Some(message) => Err(ReadError::on_line(1, message)),
                None => Ok(Self::new(puzzle)),
            },
        ))
    }
}
