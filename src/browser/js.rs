//! Small bridges to JavaScript's errors, callbacks and event loop.

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// The message of a thrown value.
pub fn message(error: &JsValue) -> String {
    let stated = Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    stated.or_else(|| error.as_string()).unwrap_or_else(|| "unknown error".into())
}

/// A property of `benchscope`, the object that `public/boot.js` leaves for the page.
pub fn from_boot<T: JsCast>(name: &str) -> T {
    let boot = Reflect::get(&js_sys::global(), &"benchscope".into());
    boot.and_then(|boot| Reflect::get(&boot, &name.into())).unwrap_or_default().unchecked_into()
}

/// Waits for an interface that reports to one of two callbacks.
pub async fn callback(mut start: impl FnMut(Function, Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut start)).await.ok()
}

/// Lets the browser paint and take input. Unlike a timer, a message is not slowed in a hidden page.
pub async fn next_task() {
    let Ok(channel) = web_sys::MessageChannel::new() else { return };
    channel.port2().post_message(&JsValue::NULL).ok();
    callback(|done, _| channel.port1().set_onmessage(Some(&done))).await;
    channel.port1().close();
}
