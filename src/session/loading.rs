//! Opening, cancelling and removing files.

use super::{
    files::{Displacement, Input},
    host::{Host, Stopped},
    identity::Removed,
    state::{Session, Ticket},
    view::Wait,
};
use crate::{engine::Request, workspace::hash_key};
use benchscope_core::dataset::Outcome;
use benchscope_report::{link::NamedFile, wording::reading};

impl<H: Host> Session<H> {
    /// Loads the files once they are known and earlier loads are done.
    pub fn open(&'static self, inputs: impl Future<Output = Vec<Input<H::Blob>>> + 'static) {
        self.host.clear_alerts();
        let ticket = self.ticket();
        self.host.spawn(async move {
            let inputs = inputs.await;
            let _turn = self.turn.lock().await;
            if self.load(inputs, ticket).await {
                let rightful = self.displace_stand_ins().await;
                self.load(rightful, ticket).await;
                if !self.has_left(ticket) {
                    self.files_changed();
                }
            }
        });
    }

    /// Tells whether the open files have changed.
    async fn load(&'static self, inputs: Vec<Input<H::Blob>>, ticket: Ticket) -> bool {
        if inputs.is_empty() || self.is_cancelled(ticket) {
            return false;
        }
        match self.host.load(&inputs).await {
            _ if self.has_left(ticket) => false,
            Ok(outcomes) => inputs
                .into_iter()
                .zip(outcomes)
                .fold(false, |has_changed, (input, outcome)| self.admit(input, outcome) || has_changed),
            Err(Stopped) => {
                // Recovery clears the alerts, so it comes first.
                let was_cancelled = self.is_cancelled(ticket);
                self.recover_from_load();
                if !was_cancelled {
                    let what = Input::describe(&inputs);
                    self.host.alert(format!(
                        "{what} was not opened: a worker stopped while reading, probably for lack of memory."
                    ));
                }
                false
            }
        }
    }

    fn admit(&self, input: Input<H::Blob>, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Added { name, hash, replaced } => {
                let mut files = self.files.borrow_mut();
                for shorter in replaced.into_iter().filter_map(|hash| files.take(hash)) {
                    self.host.notify(reading::replaced(&name, &shorter.input.name));
                }
                if NamedFile::differs(&files.expected, &input.name, hash) {
                    self.host.notify(reading::differs_from_link(&input.name));
                }
                files.add(input, name, hash);
                self.identity().borrow_mut().unopened.retain(|file| file.hash != hash_key(hash));
                return true;
            }
            Outcome::Duplicate(open) => {
                self.files.borrow_mut().expected.retain(|file| file.name != input.name);
                self.host.ask_for(self.files.borrow().expected.clone());
                self.host.notify(reading::duplicate(&input.name, &open));
            }
            Outcome::Refused(refusal) => self.host.alert(reading::refused(&input.name, &refusal)),
            Outcome::Entangled => {}
        }
        false
    }

    /// Closes each file that stood in for one of the link's, now that the right one has come. That one was opened under
    /// another name, so it is closed too, and returned to be read again.
    async fn displace_stand_ins(&self) -> Vec<Input<H::Blob>> {
        let displaced = self.files.borrow_mut().take_displaced();
        let (mut inputs, mut rightful_inputs) = (Vec::new(), Vec::new());
        for Displacement { stand_in, rightful } in displaced {
            for hash in [stand_in.hash, rightful.hash] {
                self.host.ask(Request::Remove(hash)).await.ok();
            }
            inputs.push(stand_in.input);
            rightful_inputs.push(rightful.input);
        }
        if !inputs.is_empty() {
            self.host.set_notices(Vec::new());
            self.host.offer_undo(Some(format!(
                "What you dropped first as {} has made way for the link's own.",
                Input::describe(&inputs)
            )));
            self.removed.replace(Some(Removed::Files { inputs, state: Box::new(self.view.borrow().state.clone()) }));
        }
        rightful_inputs
    }

    fn files_changed(&'static self) {
        self.host.ask_for(self.files.borrow().expected.clone());
        self.view.borrow_mut().files_changed(self.files.borrow().is_waiting());
        self.refresh();
    }

    /// Ends the load that is under way, and those that wait for it. The open files stay.
    pub fn cancel(&self) {
        self.cancellations.set(self.cancellations.get() + 1);
        self.host.stop_loading();
    }

    /// Stops asking for the files that the link was made from.
    pub fn expect_nothing(&'static self) {
        self.files.borrow_mut().expected.clear();
        self.host.ask_for(Vec::new());
        self.refresh();
    }

    pub fn remove(&'static self, hash: u64) {
        let ticket = self.ticket();
        self.host.spawn(async move {
            let turn = self.turn.lock().await;
            let file = self.files().iter().find(|file| file.hash == hash && !self.has_left(ticket)).cloned();
            let Some(file) = file else { return };
            let name = file.input.name.clone();
            let removed = if self.files().len() == 1 {
                let removed = Removed::Workspace {
                    id: self.identity().borrow().id.clone(),
                    fragment: self.lasting_link().fragment(),
                };
                drop(turn);
                self.start_anew();
                removed
            } else {
                let state = Box::new(self.view.borrow().state.clone());
                self.files.borrow_mut().take(hash);
                self.view.borrow_mut().linked = None;
                // If the engine has stopped, the query that follows finds out.
                self.host.ask(Request::Remove(hash)).await.ok();
                if self.has_left(ticket) {
                    return;
                }
                self.files_changed();
                Removed::Files { inputs: vec![file.input], state }
            };
            self.removed.replace(Some(removed));
            self.host.offer_undo(Some(format!("{name} was removed.")));
        });
    }

    pub fn undo(&'static self) {
        match self.withdraw_undo() {
            Some(Removed::Files { inputs, state }) => {
                self.view.borrow_mut().follow(*state, Wait::ForNamedFiles);
                self.open(async { inputs });
            }
            Some(Removed::Workspace { id, fragment }) => self.reopen(&id, &fragment),
            None => {}
        }
    }

    pub fn withdraw_undo(&self) -> Option<Removed<H::Blob>> {
        self.host.offer_undo(None);
        self.removed.take()
    }
}
