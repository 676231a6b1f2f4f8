//! What happens when the engine stops.

use super::{host::Host, state::Session, view::Wait};
use benchscope_core::state::ViewState;

impl<H: Host> Session<H> {
    /// Restarts an engine that has stopped, and reads the files again. If it stops again before it has made a page,
    /// the query may be the cause, so it opens on the first view. After that it gives up.
    pub(super) fn recover(&'static self) {
        if !self.host.engine_has_stopped() {
            return;
        }
        let earlier_restarts = self.restarts.replace(self.restarts.get() + 1);
        let state = match earlier_restarts {
            0 => self.view.borrow().state.clone(),
            _ => ViewState::default(),
        };
        self.view.borrow_mut().follow(state, Wait::ForNamedFiles);
        if earlier_restarts > 1 {
            self.restarts.set(0);
            self.start_anew();
            return self.host.alert(
                "The analysis stopped again and again, probably for lack of memory. Open fewer or smaller files."
                    .into(),
            );
        }
        self.host.replace_engine();
        let inputs = self.inputs();
        // Until they are open again, the files must not drop out of the saved workspace.
        let saved = self.draft().map(|draft| draft.workspace.files);
        self.identity().borrow_mut().unopened = saved.unwrap_or_default();
        self.files.borrow_mut().open.clear();
        self.open(async { inputs });
        self.host.alert("The analysis worker stopped, probably for lack of memory. It was restarted, and the files were read again.".into());
    }

    /// A load can take the engine with it. If that held no files, there is nothing to read again or to report.
    pub(super) fn recover_from_load(&'static self) {
        if !self.files().is_empty() {
            self.recover();
        } else if self.host.engine_has_stopped() {
            self.host.replace_engine();
        }
    }
}
