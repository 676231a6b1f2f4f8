//! Benchscope. Data flows one way, in the order of these groups of modules; see `docs/architecture.md`.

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
pub mod export;
pub mod share;
pub mod view;

pub mod chart;
pub mod engine;
pub mod synthetic;

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(target_arch = "wasm32")]
pub mod ui;
