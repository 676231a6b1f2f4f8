//! The web page: its workers, storage, network and components. Only `browser` and `ui` need a browser.

pub mod clickhouse;
pub mod engine;
pub mod session;
pub mod workspace;

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(target_arch = "wasm32")]
pub mod ui;
