//! Repeats attempts until one passes `require`.

use super::Progress;
use super::attempt::Attempt;
use crate::dungeon::{AttemptOptions, Dungeon};
use crate::error::Error;
use crate::level::{Budget, StepError};
use crate::schema::Stage;
use crate::steps::{ConstraintChecker, is_displacing};

pub(super) type ProgressCallback<'a> = &'a mut dyn FnMut(Progress);

/// The dungeon of the first attempt that passes, before any edit.
pub(super) fn find_passing_attempt(mut first: Attempt, on_progress: ProgressCallback) -> Result<Dungeon, Error> {
    let program = &first.recipe.program;
    let mut rerolled_by = Vec::new();
    // A displacing room changes the map that the recipe gives without it, so it continues from that map's
    // attempt and keeps its start.
    if program.lines.iter().any(is_displacing) {
        let options = AttemptOptions { skips_displacing_rooms: true, ..first.options };
        if let Ok(base) = retry_with_access(Attempt { options, ..first }, Vec::new(), on_progress) {
            let starts_in_placed_room =
                base.rooms.first().is_some_and(|room| program.find_line(room.line).spec.verb == "room");
            first.options.start_hint = base.start.filter(|_| !starts_in_placed_room);
            first.options.preserves_access = base.attempt_options.preserves_access;
            rerolled_by = base.rerolled_by;
        }
    }
    retry_with_access(first, rerolled_by, on_progress)
}

/// Prefabs avoid blocking each other only after plain placement has failed, because every map that plain
/// placement gives is frozen.
fn retry_with_access(
    mut first: Attempt,
    rerolled_by: Vec<u32>,
    on_progress: ProgressCallback,
) -> Result<Dungeon, Error> {
    let mut has_blocked_prefab = false;
    match retry_attempts(first, rerolled_by, on_progress, &mut has_blocked_prefab) {
        Err(_) if has_blocked_prefab && !first.options.preserves_access => {
            first.options.preserves_access = true;
            retry_attempts(first, Vec::new(), on_progress, &mut has_blocked_prefab)
        }
        result => result,
    }
}

fn retry_attempts(
    first: Attempt,
    mut rerolled_by: Vec<u32>,
    on_progress: ProgressCallback,
    has_blocked_prefab: &mut bool,
) -> Result<Dungeon, Error> {
    let mut checker = ConstraintChecker::new(&first.recipe.program);
    let (mut budget, mut failure_count) = (Budget::default(), 0);
    loop {
        let attempt = Attempt { index: rerolled_by.len() as u32, ..first };
        let mut level = attempt.create_level(budget);
        let result = attempt.run_stages(&mut level, Stage::Check, &mut |level| {
            on_progress(Progress { line: level.log.line, roll: attempt.index + 1 });
        });
        budget = level.budget.clone();
        *has_blocked_prefab |= matches!(result, Err(StepError::PrefabBlocked(_)));
        let failure = match result {
            Ok(()) => {
                let mut dungeon = attempt.create_dungeon(level);
                let Some(error) = checker.find_violation(&dungeon, &budget) else {
                    dungeon.rerolled_by = rerolled_by;
                    dungeon.mean_roll_cost = budget.get_max_spent() / u64::from(failure_count + 1);
                    return Ok(dungeon);
                };
                error
            }
            Err(StepError::Failed(error) | StepError::PrefabBlocked(error)) => *error,
            Err(error) => {
                return Err(checker
                    .explain_failures(failure_count, true)
                    .unwrap_or_else(|| attempt.convert_error(error, &level)));
            }
        };
        rerolled_by.push(failure.line);
        failure_count += 1;
        if failure_count == checker.max_attempts() {
            return Err(checker.explain_failures(failure_count, false).unwrap_or(failure));
        }
    }
}
