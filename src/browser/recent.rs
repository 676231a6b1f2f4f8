//! Reopening and forgetting saved workspaces.

use super::{saving, screen::screen, sources, storage, tab::session};
use crate::workspace::Workspace;

pub fn reopen(workspace: Workspace) {
    sources::follow(&workspace.fragment);
    session().open(async move {
        storage::files(&workspace).await.unwrap_or_else(|| {
            screen().alert("The browser has dropped the files of this workspace. Drop them again.");
            Vec::new()
        })
    });
}

pub fn forget(workspace: Workspace) {
    screen().spawn(async move {
        if storage::update(None, Some(&workspace.id())).await.is_err() {
            screen().alert("The workspace could not be forgotten. Clear this site's data in the browser's settings.");
        }
        saving::list().await;
    });
}
