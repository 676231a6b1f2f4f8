//! Everything that touches the browser but the components: workers, files, the network, storage and history.

mod address;
pub mod canvas;
pub mod clickhouse;
pub mod files;
mod loader;
mod network;
mod pool;
pub mod session;
mod standalone;
mod storage;
mod worker;

use wasm_bindgen::{JsCast, JsValue};

/// Serves requests in a worker, and calls `mount` in the page.
pub fn start(mount: fn()) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    if web_sys::window().is_some() { mount() } else { worker::serve() }
}

/// The message of a thrown value.
pub fn message(error: &JsValue) -> String {
    let own = js_sys::Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    own.or_else(|| error.as_string()).unwrap_or_else(|| "unknown error".into())
}

/// A property of `benchscope`, the object that `public/boot.js` leaves for the page.
fn from_boot<T: JsCast>(name: &str) -> T {
    let boot = js_sys::Reflect::get(&js_sys::global(), &"benchscope".into());
    boot.and_then(|boot| js_sys::Reflect::get(&boot, &name.into())).unwrap_or_default().unchecked_into()
}
