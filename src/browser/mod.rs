//! Everything that touches the browser but the components: workers, files, the network, storage and history.

mod address;
pub mod canvas;
pub mod clickhouse;
mod downloads;
mod fetching;
pub mod files;
mod handle;
mod js;
mod loader;
mod network;
pub mod prompt;

pub mod screen;
pub mod sharing;
pub mod sources;
mod standalone;
mod storage;
mod tab;
mod worker;
mod workers;

pub use tab::session;

/// Serves requests in a worker, and calls `mount` in the page.
pub fn start(mount: fn()) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    if web_sys::window().is_some() { mount() } else { worker::serve() }
}
