//! Keeps the open files and their view in this browser, so that a reload loses nothing.

use super::{files::Input, screen::screen, storage};
use crate::{
    session::Loaded,
    workspace::{SavedFile, Workspace, hash_key},
};
use benchscope_report::link::FORMAT_VERSION;
use leptos::{prelude::*, task::spawn_local};
use std::cell::{Cell, RefCell};
use web_sys::Blob;

/// A burst of changes to the view within this time makes one write.
const PAUSE_MS: u32 = 500;

#[derive(Default)]
pub struct Saver {
    is_running: Cell<bool>,
    waiting: RefCell<Option<Snapshot>>,
    last: RefCell<Option<Attempt>>,
}

struct Snapshot {
    fragment: String,
    files: Vec<Loaded<Blob>>,
}

#[derive(Clone)]
struct Attempt {
    workspace: Workspace,
    was_saved: bool,
}

impl Saver {
    /// Saves in the background, one write at a time.
    pub fn save(&'static self, fragment: String, files: &[Loaded<Blob>]) {
        // A file with an address is fetched afresh.
        let files = files.iter().filter(|file| file.input.address.is_none()).cloned().collect();
        self.waiting.replace(Some(Snapshot { fragment, files }));
        if self.is_running.replace(true) {
            return;
        }
        spawn_local(async move {
            while let Some(snapshot) = self.waiting.take() {
                self.write(snapshot).await;
                gloo::timers::future::TimeoutFuture::new(PAUSE_MS).await;
            }
            self.is_running.set(false);
        });
    }

    async fn write(&self, Snapshot { fragment, files }: Snapshot) {
        let describe = |file: &Loaded<Blob>| SavedFile {
            name: file.input.name.clone(),
            hash: hash_key(file.hash),
            size: file.input.blob.size() as u64,
        };
        let workspace = Workspace {
            version: FORMAT_VERSION,
            saved: js_sys::Date::now(),
            fragment,
            files: files.iter().map(describe).collect(),
        };
        let last = self.last.borrow().clone();
        if files.is_empty()
            || last.as_ref().is_some_and(|last| !last.was_saved && last.workspace.id() == workspace.id())
        {
            return;
        }
        // A workspace that only gained files takes the place of what it was.
        let grown =
            last.map(|last| last.workspace).filter(|last| last.files.iter().all(|file| workspace.has(&file.hash)));
        let inputs: Vec<Input> = files.into_iter().map(|file| file.input).collect();
        let was_saved =
            storage::update(Some((&workspace, &inputs)), grown.map(|grown| grown.id()).as_deref()).await.is_ok();
        if !was_saved {
            screen().notify("Nothing was saved: this browser's storage is full or unavailable. After a reload, drop the files again.");
        }
        self.last.replace(Some(Attempt { workspace, was_saved }));
    }
}

/// Brings the list of saved workspaces up to date.
pub async fn list() {
    screen().saved.set(storage::list().await.unwrap_or_default());
}
