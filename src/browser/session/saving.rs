//! Keeps the open files and their view in this browser, so that a reload loses nothing.

use super::Session;
use crate::{
    browser::{files::Input, storage},
    workspace::{SavedFile, Workspace, hash_key},
};
use benchscope_core::state::FORMAT_VERSION;
use leptos::{prelude::*, task::spawn_local};

#[derive(Default)]
pub struct Saving {
    is_running: bool,
    is_stale: bool,
    /// The workspace as last saved, or as last refused.
    last: Option<(Workspace, bool)>,
}

impl Session {
    /// Saves in the background, one write at a time. It is called after a paint, so that none waits for it.
    pub(super) fn save(&'static self) {
        self.saving.borrow_mut().is_stale = true;
        if std::mem::replace(&mut self.saving.borrow_mut().is_running, true) {
            return;
        }
        spawn_local(async move {
            while std::mem::take(&mut self.saving.borrow_mut().is_stale) {
                self.save_once().await;
                // A burst of changes to the view makes one write.
                gloo::timers::future::TimeoutFuture::new(500).await;
            }
            self.saving.borrow_mut().is_running = false;
        });
    }

    async fn save_once(&'static self) {
        // A file with an address is fetched afresh.
        let local: Vec<_> = self.files.borrow().iter().filter(|file| file.input.address.is_none()).cloned().collect();
        let files = local
            .iter()
            .map(|file| SavedFile {
                name: file.input.name.clone(),
                hash: hash_key(file.hash),
                size: file.input.blob.size() as u64,
            })
            .collect();
        let workspace =
            Workspace { version: FORMAT_VERSION, saved: js_sys::Date::now(), fragment: self.link().fragment(), files };
        let last = self.saving.borrow().last.clone();
        if local.is_empty() || last.as_ref().is_some_and(|(last, was_saved)| !was_saved && last.id() == workspace.id())
        {
            return;
        }
        // A workspace that only gained files takes the place of what it was.
        let grown =
            last.filter(|(last, _)| last.files.iter().all(|file| workspace.has(&file.hash))).map(|(last, _)| last.id());
        let inputs: Vec<Input> = local.into_iter().map(|file| file.input).collect();
        let was_saved = storage::update(Some((&workspace, &inputs)), grown.as_deref()).await.is_ok();
        if !was_saved {
            self.notify("Nothing was saved: this browser's storage is full or unavailable. After a reload, drop the files again.");
        }
        self.saving.borrow_mut().last = Some((workspace, was_saved));
    }

    pub(super) async fn list_saved(&self) {
        self.saved.set(storage::list().await.unwrap_or_default());
    }

    pub fn reopen(&'static self, workspace: Workspace) {
        self.follow(&workspace.fragment, false);
        self.open(async move {
            storage::files(&workspace).await.unwrap_or_else(|| {
                self.alert("The browser has dropped the files of this workspace. Drop them again.".into());
                Vec::new()
            })
        });
    }

    pub fn forget(&'static self, workspace: Workspace) {
        self.spawn(async move {
            if storage::update(None, Some(&workspace.id())).await.is_err() {
                self.alert(
                    "The workspace could not be forgotten. Clear this site's data in the browser's settings.".into(),
                );
            }
            self.list_saved().await;
        });
    }
}
