//! Which workspace a tab has open, and its state on the way to storage.

use super::files::{Input, Loaded};
use crate::workspace::{SavedFile, Workspace};
use benchscope_core::state::ViewState;
use std::{cell::RefCell, rc::Rc};

#[derive(Default)]
pub struct Identity {
    pub id: String,
    pub name: String,
    /// Its record, as this tab last read or wrote it.
    pub seen: Option<Workspace>,
    /// Files of the record that are not open, since their load failed or is under way. They stay in it.
    pub unopened: Vec<SavedFile>,
    /// The data of the link that it came from. The address keeps that until it is saved.
    pub pack: Option<String>,
}

/// A draft outlives the tab's visit to its workspace.
pub type SharedIdentity = Rc<RefCell<Identity>>;

impl Identity {
    pub fn new(id: String) -> SharedIdentity {
        Rc::new(RefCell::new(Self { id, ..Self::default() }))
    }

    pub fn of(workspace: Workspace) -> SharedIdentity {
        let (id, name, unopened) = (workspace.id.clone(), workspace.name.clone(), workspace.files.clone());
        Rc::new(RefCell::new(Self { id, name, seen: Some(workspace), unopened, pack: None }))
    }
}

/// A workspace's newest state, which storage lacks.
pub struct Draft<Blob> {
    pub identity: SharedIdentity,
    pub workspace: Workspace,
    pub files: Vec<Loaded<Blob>>,
    /// Storage has refused these files, so a change of the view is no reason to try again.
    pub was_refused: bool,
}

/// What Undo brings back.
pub enum Removed<Blob> {
    Files {
        inputs: Vec<Input<Blob>>,
        state: Box<ViewState>,
    },
    /// The last file stays in its workspace, which is only closed.
    Workspace {
        id: String,
        fragment: String,
    },
}
