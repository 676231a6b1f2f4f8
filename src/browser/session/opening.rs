//! Opening and closing files.

use super::{Loaded, Progress, Session, next_task};
use crate::{
    browser::{
        files::Input,
        loader::{
            Load, {self},
        },
        pool::{Stopped, Worker},
    },
    engine::{Outcome, Request},
};
use benchscope_core::{
    state::{View, ViewState},
    text::number::{counted, file_size},
};
use leptos::prelude::*;
use std::rc::Rc;

/// A worker's memory never shrinks, so the parsers are replaced after a load this large.
const LARGE_LOAD: f64 = 64e6;

impl Session {
    /// Loads the files once they are known and earlier loads are done.
    pub fn open(&'static self, inputs: impl Future<Output = Vec<Input>> + 'static) {
        self.alerts.set(Vec::new());
        let cancels = self.cancels.get();
        self.spawn(async move {
            let inputs = inputs.await;
            let _turn = self.turn.lock().await;
            if !inputs.is_empty() && self.cancels.get() == cancels && self.load(inputs).await {
                self.files_changed();
            }
        });
    }

    /// Tells whether a file was added.
    async fn load(&'static self, inputs: Vec<Input>) -> bool {
        let mut size = 0.0;
        for (at, input) in inputs.iter().enumerate() {
            // The first look at a file's size waits for the disk.
            if at % 100 == 99 {
                next_task().await;
            }
            size += input.blob.size();
        }
        let what = if let [only] = &inputs[..] { only.name.clone() } else { counted(inputs.len(), "file") };
        let label = format!("Reading {what} ({})", file_size(size as u64));
        let progress =
            Rc::new(move |share| self.progress.set(Some(Progress { label: label.clone(), share: Some(share) })));
        progress(0.0);
        self.warmer.take();
        if self.parsers.borrow().iter().any(|parser| parser.has_stopped()) {
            self.parsers.replace(loader::spawn_parsers());
        }
        let (engine, parsers, cancels) =
            (self.engine.borrow().clone(), self.parsers.borrow().clone(), self.cancels.get());
        let outcomes = Load { engine: &engine, parsers: &parsers, progress }.run(&inputs).await;
        self.progress.set(None);
        if size > LARGE_LOAD {
            self.replace_parsers_soon();
        }
        match outcomes {
            Ok(outcomes) => return self.record(inputs, outcomes),
            Err(Stopped) if self.cancels.get() != cancels => {}
            Err(Stopped) => self
                .alert(format!("{what} was not opened: a worker stopped while reading, probably for lack of memory.")),
        }
        if engine.has_stopped() && !self.files.borrow().is_empty() {
            self.recover();
        } else if engine.has_stopped() {
            self.engine.replace(Worker::spawn());
        }
        false
    }

    /// Waits, since starting workers would take a core from the first query.
    fn replace_parsers_soon(&'static self) {
        let replace = move || {
            if self.turn.try_lock().is_some() {
                self.parsers.replace(loader::spawn_parsers());
            }
        };
        gloo::timers::callback::Timeout::new(2000, replace).forget();
    }

    fn record(&self, inputs: Vec<Input>, outcomes: Vec<Outcome>) -> bool {
        let before = self.files.borrow().len();
        for (input, outcome) in inputs.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Added { name, hash } => {
                    if self.expected.read_untracked().iter().any(|file| file.0 == input.name)
                        && self.expected.read_untracked().iter().all(|file| file.1 != hash)
                    {
                        self.notify(format!(
                            "{} differs from the file that this link was made from, so the view may differ too.",
                            input.name
                        ));
                    }
                    self.expected.update(|expected| expected.retain(|file| file.1 != hash && file.0 != input.name));
                    self.files.borrow_mut().push(Loaded { input: Input { name, ..input }, hash });
                }
                Outcome::Duplicate(name) if name == input.name => self.notify(format!("{name} is open already.")),
                Outcome::Duplicate(name) => {
                    self.notify(format!("{} adds nothing: it has the same bytes as {name}.", input.name))
                }
                Outcome::Refused(refusal) => self.alert(format!("{} was not opened: {refusal}.", input.name)),
                Outcome::Entangled => {}
            }
        }
        self.files.borrow().len() > before
    }

    fn files_changed(&'static self) {
        let linked = self.linked.borrow().clone();
        let mut state = self.state.borrow_mut();
        match linked {
            Some(linked) => *state = linked,
            None => {
                state.reopen();
                state.view.take_if(|view| matches!(view, View::Explore | View::Compare));
            }
        }
        drop(state);
        self.refresh();
    }

    pub fn cancel(&self) {
        self.cancels.set(self.cancels.get() + 1);
        self.parsers.borrow().iter().for_each(|parser| parser.stop());
        self.downloads.take().iter().for_each(web_sys::AbortController::abort);
    }

    pub fn remove(&'static self, hash: u64) {
        self.spawn(async move {
            let _turn = self.turn.lock().await;
            self.files.borrow_mut().retain(|file| file.hash != hash);
            self.linked.take();
            if self.files.borrow().is_empty() {
                return self.close();
            }
            self.ask(Request::Remove(hash)).await.ok();
            self.files_changed();
        });
    }

    /// Back to the first screen, with a fresh engine, so that its memory is freed.
    fn close(&'static self) {
        self.engine.replace(Worker::spawn());
        self.files.take();
        self.state.replace(ViewState::default());
        self.address.write(String::new(), true);
        self.expected.set(Vec::new());
        leptos::task::spawn_local(self.list_saved());
        self.refresh();
    }

    /// Restarts an engine that has stopped, and reads the files again. If it stops again before it has made a page,
    /// the query may be the cause, so it opens on the first view.
    pub(super) fn recover(&'static self) {
        if !self.engine.borrow().has_stopped() {
            return;
        }
        self.engine.replace(Worker::spawn());
        let inputs: Vec<Input> = self.files.take().into_iter().map(|file| file.input).collect();
        let restarts = self.restarts.replace(self.restarts.get() + 1);
        self.linked.replace(Some(if restarts > 0 { ViewState::default() } else { self.state.borrow().clone() }));
        if restarts > 1 {
            self.close();
            return self.alert(
                "The analysis stopped again and again, probably for lack of memory. Open fewer or smaller files."
                    .into(),
            );
        }
        self.open(async { inputs });
        self.alert("The analysis worker stopped, probably for lack of memory. It was restarted, and the files were read again.".into());
    }
}
