//! How many maps of one recipe may be generated at once.

use crate::Recipe;
use crate::steps::get_max_cell_count;

/// The memory that all concurrently generated maps may use together.
const MEMORY_BUDGET_BYTES: usize = 1 << 30;

/// An estimate of the peak: measuring a map takes about 5 bytes per cell, and exporting one
/// with dense rooms about 14.
const BYTES_PER_CELL: usize = 16;

/// The number of workers, from 1 to `available_worker_count`, whose maps fit in about 1 GiB.
///
/// Every roll may have a different size, so this assumes the largest that `recipe` can roll.
pub fn limit_worker_count(recipe: &Recipe, available_worker_count: usize) -> usize {
    let max_worker_count = MEMORY_BUDGET_BYTES / (get_max_cell_count(&recipe.program) * BYTES_PER_CELL);
    available_worker_count.min(max_worker_count).max(1)
}
