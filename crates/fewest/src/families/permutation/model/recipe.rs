//! A definition as the texts that it was read from.

use serde::{Deserialize, Serialize};

/// The texts that make a [`Definition`](super::Definition). Records and saved puzzles hold them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// A built-in name, or the whole text of a definition. It is never the name of a file.
    pub definition: String,
    /// The moves to use, if they are not the definition's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generators: Option<String>,
    /// The subgroups to solve through, if they are not the definition's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phases: Option<String>,
    /// The position to reach, if it is not the definition's own goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
}

impl Recipe {
    /// The recipe of a definition that is used as it stands.
    pub fn new(definition: &str) -> Self {
        Self { definition: definition.into(), ..Self::default() }
    }
}
