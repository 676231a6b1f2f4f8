//! The address bar.

use gloo::{timers::callback::Timeout, utils::window};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::JsValue;

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

/// The page's address with another fragment.
pub fn with_fragment(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    let page = address.split('#').next().unwrap_or_default();
    // Credentials with which the page itself was opened must not travel.
    let clean = web_sys::Url::new(page).map(|url| {
        url.set_username("");
        url.set_password("");
        url.href()
    });
    format!("{}#{fragment}", clean.unwrap_or_else(|_| page.into()))
}

/// Reads and writes the fragment. Safari throws after 100 writes in 10 seconds, so a burst is slowed to trailing writes.
#[derive(Default)]
pub struct Bar {
    /// The fragment as last read or written. Any other is the user's, with its event still to come, and must stay.
    known: Rc<RefCell<String>>,
    recent: Rc<RefCell<VecDeque<f64>>>,
    waiting: RefCell<Option<Timeout>>,
}

impl Bar {
    /// Also drops a write that has not happened yet.
    pub fn read(&self) -> String {
        self.waiting.take();
        self.known.replace(fragment());
        fragment()
    }

    pub fn write(&self, fragment: String, is_new_entry: bool) {
        const BURST: usize = 60;
        const WINDOW_MS: f64 = 10_000.0;
        const PAUSE_MS: u32 = 350;
        let (known, recent) = (self.known.clone(), self.recent.clone());
        recent.borrow_mut().retain(|&time| time > js_sys::Date::now() - WINDOW_MS);
        let is_burst = recent.borrow().len() >= BURST;
        let write = move || {
            let is_due = *known.borrow() == self::fragment() && fragment != self::fragment();
            let Some(history) = window().history().ok().filter(|_| is_due) else { return };
            let address = format!(
                "{}#{fragment}",
                window().location().href().unwrap_or_default().split('#').next().unwrap_or_default()
            );
            let write = if is_new_entry {
                web_sys::History::push_state_with_url
            } else {
                web_sys::History::replace_state_with_url
            };
            write(&history, &JsValue::NULL, "", Some(address.trim_end_matches('#'))).ok();
            known.replace(self::fragment());
            recent.borrow_mut().push_back(js_sys::Date::now());
        };
        self.waiting.take();
        if is_burst { drop(self.waiting.replace(Some(Timeout::new(PAUSE_MS, write)))) } else { write() }
    }
}
