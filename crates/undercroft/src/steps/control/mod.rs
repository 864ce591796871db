//! The steps that define, group and check.

pub(super) mod map;
pub(super) mod prefab;
pub(super) mod repeat;
pub(super) mod require;
