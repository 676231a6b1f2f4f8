//! The open workspace: its files, its view, and the order in which loads, queries and restarts take place.
//!
//! It reaches workers and the screen through a [`Host`], so that it runs in tests as it does in a browser.

mod files;
mod host;
mod loading;
mod querying;
mod recovery;
mod state;
mod view;

pub use files::{Input, Loaded, MOST_NAMED};
pub use host::{Host, Stopped};
pub use state::{Session, Ticket};
