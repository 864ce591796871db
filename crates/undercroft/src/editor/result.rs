//! The result and the error of an edit.

use serde::Serialize;

use crate::Error;

/// The result of an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edited {
    /// The new recipe. It parses.
    pub text: String,
    /// The line of the changed step, from 1.
    pub line: u32,
}

/// A rejected edit, with a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(pub(super) String);

impl From<Error> for EditError {
    /// Drops the position, which refers to an intermediate text that the user never sees.
    fn from(error: Error) -> Self {
        Self(error.message)
    }
}

impl Edited {
    pub(super) fn validate_syntax(self) -> Result<Self, EditError> {
        crate::Recipe::parse(&self.text)?;
        Ok(self)
    }
}
