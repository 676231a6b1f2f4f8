//! Each configuration's metric over the revisions, and the steps in it.

mod events;
mod question;
pub mod timeline;
mod track;

pub use events::{Event, EventKind, MachineChange};
pub use question::{History, HistoryQuestion, all_events};
pub use track::{LEAST_STEP, Track};
