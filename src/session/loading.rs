//! Opening, cancelling and closing files.

use super::{
    files::{Files, Input},
    host::{Host, Stopped},
    state::Session,
};
use crate::engine::Request;
use benchscope_core::{dataset::Outcome, state::ViewState};
use benchscope_report::{
    link::NamedFile,
    wording::{number::counted, reading},
};

impl<Blob> Input<Blob> {
    /// `matmul.jsonl`, or `3 files`.
    pub fn describe(inputs: &[Self]) -> String {
        if let [only] = inputs { only.name.clone() } else { counted(inputs.len(), "file") }
    }
}

impl<H: Host> Session<H> {
    /// Loads the files once they are known and earlier loads are done.
    pub fn open(&'static self, inputs: impl Future<Output = Vec<Input<H::Blob>>> + 'static) {
        self.host.clear_alerts();
        let ticket = self.ticket();
        self.host.spawn(async move {
            let inputs = inputs.await;
            let _turn = self.turn.lock().await;
            if inputs.is_empty() || self.is_cancelled(ticket) {
                return;
            }
            match self.host.load(&inputs).await {
                Ok(outcomes) => self.admit(inputs, outcomes),
                Err(Stopped) => {
                    // Recovery clears the alerts, so it comes first.
                    self.recover_from_load();
                    if !self.is_cancelled(ticket) {
                        let what = Input::describe(&inputs);
                        self.host.alert(format!(
                            "{what} was not opened: a worker stopped while reading, probably for lack of memory."
                        ));
                    }
                }
            }
        });
    }

    fn admit(&'static self, inputs: Vec<Input<H::Blob>>, outcomes: Vec<Outcome>) {
        let mut has_changed = false;
        for (input, outcome) in inputs.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Added { name, hash, replaced } => {
                    for shorter in replaced.into_iter().filter_map(|hash| self.files.borrow_mut().take(hash)) {
                        self.host.notify(reading::replaced(&name, &shorter.input.name));
                    }
                    has_changed = true;
                    if NamedFile::differs(&self.files.borrow().expected, &input.name, hash) {
                        self.host.notify(reading::differs_from_link(&input.name));
                    }
                    self.files.borrow_mut().add(input, name, hash);
                }
                Outcome::Duplicate(open) => self.host.notify(reading::duplicate(&input.name, &open)),
                Outcome::Refused(refusal) => self.host.alert(reading::refused(&input.name, &refusal)),
                Outcome::Entangled => {}
            }
        }
        if has_changed {
            self.host.ask_for(self.files.borrow().expected.clone());
            self.files_changed();
        }
    }

    fn files_changed(&'static self) {
        self.view.borrow_mut().files_changed();
        self.refresh();
    }

    /// Ends the load that is under way, and those that wait for it. The open files stay.
    pub fn cancel(&self) {
        self.cancellations.set(self.cancellations.get() + 1);
        self.host.stop_loading();
    }

    /// Stops asking for the files that the link was made from.
    pub fn expect_nothing(&self) {
        self.files.borrow_mut().expected.clear();
        self.host.ask_for(Vec::new());
    }

    pub fn remove(&'static self, hash: u64) {
        self.host.spawn(async move {
            let _turn = self.turn.lock().await;
            self.files.borrow_mut().open.retain(|file| file.hash != hash);
            self.view.borrow_mut().linked = None;
            if self.files().is_empty() {
                return self.close();
            }
            // If the engine has stopped, the query that follows finds out.
            self.host.ask(Request::Remove(hash)).await.ok();
            self.files_changed();
        });
    }

    /// Back to the first screen.
    pub(super) fn close(&'static self) {
        self.host.replace_engine();
        self.files.replace(Files::default());
        self.view.borrow_mut().state = ViewState::default();
        self.host.ask_for(Vec::new());
        self.host.closed();
        self.refresh();
    }
}
