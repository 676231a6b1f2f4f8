//! From bytes to answers. Data flows one way, in the order of these groups of modules; see `docs/architecture.md`.

pub mod sort;
pub mod stats;
pub mod text;

pub mod column;
pub mod metric;

pub mod import;
pub mod roles;
pub mod store;

pub mod state;

pub mod analysis;

pub mod synthetic;
