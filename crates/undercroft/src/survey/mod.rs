//! Statistics of a recipe over many seeds.
//!
//! [`Sample::measure`] is the expensive part and may run on any thread. Samples are then added to an [`Accumulator`] in
//! seed order, so that results are independent of scheduling, and an interrupted survey equals one of a shorter range.
//!
//! ```
//! use undercroft::survey::{Accumulator, Sample, SampleClass};
//! use undercroft::{Recipe, Rule};
//!
//! let recipe = Recipe::parse("room count=4..9\nconnect")?;
//! let mut accumulator = Accumulator::new(Rule::parse_all("rooms>=8")?);
//! for seed in 1..=50 {
//!     let sample = Sample::measure(&recipe, seed, 1);
//!     if accumulator.add_sample(&sample) == SampleClass::Match {
//!         println!("seed {seed} has eight rooms or more");
//!     }
//! }
//! assert_eq!(accumulator.build_summary().seeds, 50);
//! # Ok::<(), undercroft::Error>(())
//! ```

mod accumulator;
mod concurrency;
mod plots;
mod ranking;
mod report;
mod requirement;
mod sample;
mod search;
mod seeds;
pub mod text;

pub use accumulator::{Accumulator, IssueSummary, SampleClass, Summary};
pub use concurrency::limit_worker_count;
pub use plots::{Bin, Histogram, Span};
pub use ranking::{Order, Ranking};
pub use report::{Listing, Report, Selection};
pub use requirement::{Requirement, RequirementError};
pub use sample::{IssueKind, Row, Sample};
pub use seeds::{SeedRange, SeedRangeError};
