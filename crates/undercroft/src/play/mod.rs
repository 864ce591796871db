//! A playtest of a dungeon: the player must reach the exit from the start with hit points left.
//!
//! The game is deterministic. A turn reads only the cells near the player, so its cost is independent of the map's
//! size.
//!
//! ```
//! use undercroft::Recipe;
//! use undercroft::play::{Direction, Game};
//!
//! let recipe = Recipe::parse("room x=1 y=1 w=9 h=9\nstart\nexit")?;
//! let mut game = Game::new(recipe.generate("42")?)?;
//! game.move_player(Direction::East);
//! assert_eq!(game.status().steps, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod direction;
mod distances;
mod event;
mod game;
mod monsters;
mod travel;
mod view;
mod world;

pub use direction::Direction;
pub use event::Event;
pub use game::{Game, Outcome, Status, UnplayableError};
