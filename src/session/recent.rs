//! New, Recent, renaming and forgetting.

use super::{host::Host, state::Session};

impl<H: Host> Session<H> {
    /// Goes to the first screen. Back returns to the workspace that was open.
    pub fn start_anew(&'static self) {
        self.leave();
        self.host.write_address(String::new(), &self.identity().borrow().id, true);
        self.follow("");
    }

    pub fn reopen(&'static self, id: &str, fragment: &str) {
        if id != self.identity().borrow().id {
            self.host.write_address(fragment.into(), id, true);
            self.visit(fragment, Some(id.into()));
        }
    }

    /// Brings the list up to date, since other tabs change it too.
    pub fn list_recent(&'static self) {
        self.host.spawn_quietly(async move {
            let _turn = self.storage_turn.lock().await;
            self.list_workspaces().await;
        });
    }

    pub fn rename(&'static self, name: &str) {
        self.identity().borrow_mut().name = name.trim().into();
        self.save();
    }

    pub fn forget(&'static self, id: String) {
        if id == self.identity().borrow().id {
            self.start_anew();
        }
        self.withdraw_undo();
        self.host.spawn(async move {
            let turn = self.storage_turn.lock().await;
            self.drafts.borrow_mut().retain(|draft| draft.identity.borrow().id != id);
            let is_stored = self.host.workspaces().await.iter().any(|workspace| workspace.id == id);
            if is_stored && self.host.forget(&id).await.is_err() {
                self.host.alert(
                    "The workspace could not be forgotten. Clear this site's data in the browser's settings.".into(),
                );
            } else if is_stored {
                // There may be room for them now.
                self.host.set_notices(Vec::new());
                self.drafts.borrow_mut().iter_mut().for_each(|draft| draft.was_refused = false);
            }
            self.list_workspaces().await;
            drop(turn);
            self.write_drafts().await;
        });
    }
}
