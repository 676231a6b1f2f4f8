//! The address bar, and the entries of the tab's history.

use gloo::{timers::callback::Timeout, utils::window};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::JsValue;

#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub fragment: String,
    /// `None` for a link that was typed or pasted.
    pub workspace_id: Option<String>,
}

impl Entry {
    fn current() -> Self {
        Self {
            fragment: window().location().hash().unwrap_or_default().trim_start_matches('#').into(),
            workspace_id: window()
                .history()
                .and_then(|history| history.state())
                .ok()
                .and_then(|state| state.as_string()),
        }
    }
}

fn without_fragment() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().into()
}

/// The page's address, without the fragment, and without the credentials with which it was opened.
pub fn page() -> String {
    let clean = web_sys::Url::new(&without_fragment()).map(|url| {
        url.set_username("");
        url.set_password("");
        url.href()
    });
    clean.unwrap_or_else(|_| without_fragment())
}

/// Reads and writes the entry. Safari throws after 100 writes in 10 seconds, so a burst is slowed to trailing writes.
#[derive(Default)]
pub struct Bar {
    /// The entry as last read or written. Any other is the user's, with its event still to come, and must stay.
    known: Rc<RefCell<Entry>>,
    recent: Rc<RefCell<VecDeque<f64>>>,
    waiting: RefCell<Option<Timeout>>,
}

impl Bar {
    /// Also drops a write that has not happened yet.
    pub fn read(&self) -> Entry {
        self.waiting.take();
        self.known.replace(Entry::current());
        Entry::current()
    }

    /// Whether Back or Forward has led to another workspace under the same address, which changes no hash.
    pub fn has_switched(&self) -> bool {
        let (known, current) = (self.known.borrow(), Entry::current());
        known.fragment == current.fragment
            && current.workspace_id.is_some()
            && known.workspace_id != current.workspace_id
    }

    pub fn write(&self, entry: Entry, is_new_entry: bool) {
        const BURST: usize = 60;
        const WINDOW_MS: f64 = 10_000.0;
        const PAUSE_MS: u32 = 350;
        let (known, recent) = (self.known.clone(), self.recent.clone());
        recent.borrow_mut().retain(|&time| time > js_sys::Date::now() - WINDOW_MS);
        let is_burst = recent.borrow().len() >= BURST && entry.workspace_id == known.borrow().workspace_id;
        let write = move || {
            let is_due = known.borrow().fragment == Entry::current().fragment && entry != Entry::current();
            let Some(history) = window().history().ok().filter(|_| is_due) else { return };
            let address = format!("{}#{}", without_fragment(), entry.fragment);
            let write = if is_new_entry {
                web_sys::History::push_state_with_url
            } else {
                web_sys::History::replace_state_with_url
            };
            write(&history, &JsValue::from(entry.workspace_id), "", Some(address.trim_end_matches('#'))).ok();
            known.replace(Entry::current());
            recent.borrow_mut().push_back(js_sys::Date::now());
        };
        self.waiting.take();
        if is_burst { drop(self.waiting.replace(Some(Timeout::new(PAUSE_MS, write)))) } else { write() }
    }
}
