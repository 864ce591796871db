//! Why an attempt ends early.

use crate::error::Error;

#[derive(Debug)]
pub(crate) enum StepError {
    /// This attempt gives no map, though another may.
    Failed(Box<Error>),
    /// As `Failed`, because a prefab's surroundings block its openings.
    PrefabBlocked(Box<Error>),
    /// No attempt can give a map, so none is repeated.
    Infeasible(Box<Error>),
    OverBudget,
    /// A replay has reached its event.
    Paused,
}

impl From<Error> for StepError {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

pub(crate) type StepResult<Value = ()> = Result<Value, StepError>;
