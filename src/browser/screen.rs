//! The signals that the components draw.

use super::js::{callback, next_task};
use crate::{session::Listed, workspace::Dataset};
use benchscope_report::{link::NamedFile, model::Page};
use leptos::{prelude::*, task::spawn_local};
use std::sync::Arc;

/// A question that waits for a click.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub text: String,
    pub offer: Offer,
}

/// What a prompt's button does.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// Load these addresses, some of another origin.
    Fetch(Vec<String>),
    /// Copy this link to the current selection, of which the remark tells.
    CopySelection { link: String, remark: String },
    /// Copy a link that the browser would not copy unasked.
    Copy(String),
}

#[derive(Clone, Copy, Default)]
pub struct Screen {
    pub page: RwSignal<Option<Arc<Page>>>,
    /// Of each load and download that is under way.
    pub progress: RwSignal<Vec<Progress>>,
    /// Why files were refused, or what went wrong.
    pub alerts: RwSignal<Vec<String>>,
    pub notices: RwSignal<Vec<String>>,
    /// The number of loads, queries and paints under way.
    pub tasks: RwSignal<usize>,
    /// How many panels may be on the page. The first page comes a panel at a time, so that no task is long.
    pub revealed: RwSignal<usize>,
    pub prompt: RwSignal<Option<Prompt>>,
    pub recent: RwSignal<Vec<Listed>>,
    pub shows_recent: RwSignal<bool>,
    /// Says what Undo would bring back.
    pub removed: RwSignal<Option<String>>,
    pub datasets: RwSignal<Vec<Dataset>>,
    /// The files that the link was made from, and that are not open yet.
    pub expected: RwSignal<Vec<NamedFile>>,
}

thread_local! {
    static SCREEN: Screen = Screen::default();
}

/// Call it once before any component is made, so that its signals belong to none.
pub fn screen() -> Screen {
    SCREEN.with(|screen| *screen)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub id: u32,
    pub label: String,
    /// `None` where the size is not known.
    pub share: Option<f64>,
}

/// One load's progress, which is shown until this is dropped.
pub struct ProgressBar(Reporter);

#[derive(Clone, Copy)]
pub struct Reporter(u32);

impl ProgressBar {
    pub fn start() -> Self {
        let id = screen().progress.read_untracked().last().map_or(0, |last| last.id + 1);
        screen().progress.write().push(Progress { id, label: String::new(), share: None });
        Self(Reporter(id))
    }

    pub fn reporter(&self) -> Reporter {
        self.0
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        screen().progress.write().retain(|progress| progress.id != self.0.0);
    }
}

impl Reporter {
    pub fn set(self, label: String, share: Option<f64>) {
        if let Some(progress) = screen().progress.write().iter_mut().find(|progress| progress.id == self.0) {
            *progress = Progress { id: self.0, label, share };
        }
    }
}

impl Screen {
    /// Runs a task, during which the page is busy.
    pub fn spawn(self, task: impl Future<Output = ()> + 'static) {
        self.tasks.update(|tasks| *tasks += 1);
        spawn_local(async move {
            task.await;
            self.tasks.update(|tasks| *tasks -= 1);
        });
    }

    pub fn show(self, page: Option<Page>) {
        if page.is_none() {
            self.revealed.set(0);
        }
        self.page.set(page.map(Arc::new));
    }

    pub async fn painted(self) {
        let panels = || self.page.read_untracked().as_ref().map(|page| page.panels.len());
        while self.revealed.get_untracked() < panels().unwrap_or(0) {
            next_task().await;
            self.revealed.update(|revealed| *revealed = revealed.saturating_add(1));
        }
        if panels().is_some() && self.revealed.get_untracked() != usize::MAX {
            self.revealed.set(usize::MAX);
        }
        // Effects draw before the next frame, and a hidden page has none.
        if !gloo::utils::document().hidden() {
            callback(|done, _| drop(gloo::utils::window().request_animation_frame(&done))).await;
            next_task().await;
        }
    }

    pub fn alert(self, message: impl Into<String>) {
        self.alerts.update(|alerts| alerts.push(message.into()));
    }

    pub fn notify(self, message: impl Into<String>) {
        let message = message.into();
        if !self.notices.read_untracked().contains(&message) {
            self.notices.write().push(message);
        }
    }

    pub fn ask(self, text: String, offer: Offer) {
        self.prompt.set(Some(Prompt { text, offer }));
    }
}
