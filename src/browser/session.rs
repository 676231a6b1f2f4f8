//! The open workspace: its files, its state, and the page that the engine made of them.

mod opening;
mod saving;
mod sharing;
mod sources;

use super::{
    address,
    files::{
        Input, {self},
    },
    loader,
    pool::{Stopped, Worker},
    worker::Job,
};
use crate::{
    engine::{Request, Response},
    workspace::{Dataset, Workspace},
};
use benchscope_core::{
    column::Field,
    state::{Edit, Link, ViewState},
};
use benchscope_report::{
    export::Export,
    view::model::{Detail, Facet, Page, Row},
};
use js_sys::{Array, Uint8Array};
use leptos::{prelude::*, task::spawn_local};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::Range,
    rc::Rc,
    sync::Arc,
};
use wasm_bindgen::JsValue;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub input: Input,
    pub hash: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub label: String,
    /// `None` where the size is not known.
    pub share: Option<f64>,
}

/// What a prompt's button does.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// Load these addresses, some of another origin.
    Fetch(Vec<String>),
    CopySelection,
    /// Copy a link that the browser would not copy unasked.
    Copy(String),
}

/// The files that a link names: enough to tell one set from another, and few enough for an address bar.
const MOST_NAMED: usize = 50;

/// There is one for the life of the page, so components share it as a plain reference.
pub struct Session {
    pub page: RwSignal<Option<Arc<Page>>>,
    pub progress: RwSignal<Option<Progress>>,
    /// Why files were refused, or what went wrong.
    pub alerts: RwSignal<Vec<String>>,
    pub notices: RwSignal<Vec<String>>,
    /// The number of loads, queries and paints under way.
    pub tasks: RwSignal<usize>,
    /// How many panels may be on the page. The first page comes a panel at a time, so that no task is long.
    pub revealed: RwSignal<usize>,
    /// A question that waits for a click.
    pub prompt: RwSignal<Option<(String, Offer)>>,
    pub saved: RwSignal<Vec<Workspace>>,
    pub datasets: RwSignal<Vec<Dataset>>,
    /// The files that the link was made from, and that are not open yet.
    pub expected: RwSignal<Vec<(String, u64)>>,
    state: RefCell<ViewState>,
    /// What the link asked for. It is applied again as files come, until the user changes something.
    linked: RefCell<Option<ViewState>>,
    searches: RefCell<BTreeMap<Field, String>>,
    files: RefCell<Vec<Loaded>>,
    engine: RefCell<Rc<Worker>>,
    parsers: RefCell<Vec<Rc<Worker>>>,
    /// A worker that warms the code up, until it is done or a file comes.
    warmer: RefCell<Option<Rc<Worker>>>,
    downloads: RefCell<Vec<web_sys::AbortController>>,
    saving: RefCell<saving::Saving>,
    /// Lets one load or removal run at a time.
    turn: futures::lock::Mutex<()>,
    /// Counts cancellations, so that a load can tell whether one happened since it began.
    cancels: Cell<u32>,
    /// How often the engine has stopped since it last made a page.
    restarts: Cell<u32>,
    address: address::Bar,
    is_querying: Cell<bool>,
    is_stale: Cell<bool>,
    needs_entry: Cell<bool>,
}

thread_local! {
    static SESSION: &'static Session = Box::leak(Box::new(Session::new()));
}

pub fn session() -> &'static Session {
    SESSION.with(|session| *session)
}

/// Lets the browser paint and take input. Unlike a timer, a message is not slowed in a hidden page.
async fn next_task() {
    let Ok(channel) = web_sys::MessageChannel::new() else { return };
    channel.port2().post_message(&JsValue::NULL).ok();
    files::callback(|done, _| channel.port1().set_onmessage(Some(&done))).await;
    channel.port1().close();
}

impl Session {
    fn new() -> Self {
        Self {
            page: RwSignal::default(),
            progress: RwSignal::default(),
            alerts: RwSignal::default(),
            notices: RwSignal::default(),
            tasks: RwSignal::default(),
            revealed: RwSignal::default(),
            expected: RwSignal::default(),
            state: RefCell::default(),
            linked: RefCell::default(),
            searches: RefCell::default(),
            files: RefCell::default(),
            engine: RefCell::new(Worker::spawn()),
            parsers: RefCell::new(loader::spawn_parsers()),
            warmer: RefCell::default(),
            prompt: RwSignal::default(),
            saved: RwSignal::default(),
            datasets: RwSignal::default(),
            downloads: RefCell::default(),
            saving: RefCell::default(),
            turn: futures::lock::Mutex::new(()),
            cancels: Cell::new(0),
            restarts: Cell::new(0),
            address: address::Bar::default(),
            is_querying: Cell::new(false),
            is_stale: Cell::new(false),
            needs_entry: Cell::new(false),
        }
    }

    /// Runs a task, during which the page is busy.
    pub fn spawn(&'static self, task: impl Future<Output = ()> + 'static) {
        self.tasks.update(|tasks| *tasks += 1);
        spawn_local(async move {
            task.await;
            self.tasks.update(|tasks| *tasks -= 1);
        });
    }

    pub fn start(&'static self) {
        self.open_first();
        let warmer = Worker::spawn();
        let done = warmer.call::<(), _>(&Job::WarmUp, &JsValue::NULL, drop);
        self.warmer.replace(Some(warmer));
        spawn_local(async move {
            done.await.ok();
            self.warmer.take();
        });
    }

    /// Shows what the address bar says.
    pub fn follow_address(&'static self) {
        self.follow(&self.address.read(), true);
    }

    /// Shows a link's view, and with `with_data` starts on the data that it names.
    fn follow(&'static self, fragment: &str, with_data: bool) -> Link {
        let (link, notices) = Link::parse(fragment);
        self.notices.set(notices);
        self.linked.replace(Some(link.state.clone()));
        self.state.replace(link.state.clone());
        self.needs_entry.set(false);
        self.prompt.set(None);
        self.expected.set(
            link.files
                .iter()
                .filter(|named| self.files.borrow().iter().all(|file| file.hash != named.1))
                .cloned()
                .collect(),
        );
        self.refresh();
        if with_data {
            self.open_linked(&link);
        }
        link
    }

    pub fn edit(&'static self, edits: &[Edit]) {
        if edits.is_empty() {
            return;
        }
        let mut state = self.state.borrow_mut();
        self.notices.set(edits.iter().filter_map(|edit| state.apply(edit).err()).collect());
        drop(state);
        self.linked.take();
        self.needs_entry.set(true);
        self.refresh();
    }

    /// Ticks or unticks a value. It starts from the state, which may be ahead of the page.
    pub fn toggle(&'static self, facet: &Facet, value: &str) {
        let edit = facet.toggle(self.state.borrow().filter(&facet.field), value);
        self.edit(&[edit]);
    }

    pub fn search(&'static self, field: Field, text: String) {
        self.searches.borrow_mut().insert(field, text);
        self.refresh();
    }

    /// The link to what is shown. It names the files and holds none of their contents.
    pub fn link(&self) -> Link {
        let files = self.files.borrow();
        Link {
            state: self.state.borrow().clone(),
            files: files
                .iter()
                .filter(|file| file.input.address.is_none())
                .take(MOST_NAMED)
                .map(|file| (file.input.name.clone(), file.hash))
                .collect(),
            data: files.iter().filter_map(|file| file.input.address.clone()).collect(),
            pack: None,
        }
    }

    /// Asks for the page. One query runs at a time; an answer that a later change has overtaken is never shown.
    fn refresh(&'static self) {
        self.is_stale.set(true);
        if self.is_querying.replace(true) {
            return;
        }
        self.spawn(async move {
            while self.is_stale.replace(false) {
                let query = Request::Query {
                    state: Box::new(self.state.borrow().clone()),
                    searches: self.searches.borrow().clone(),
                };
                match self.ask(query).await {
                    Ok((Response::Page(page), _)) if !self.is_stale.get() => self.show(page),
                    Ok(_) => {}
                    Err(Stopped) => self.recover(),
                }
            }
            self.is_querying.set(false);
            while self.revealed.get_untracked()
                < self.page.read_untracked().as_ref().map_or(0, |page| page.panels.len())
            {
                next_task().await;
                self.revealed.update(|revealed| *revealed += 1);
            }
            self.revealed.maybe_update(|revealed| {
                self.page.read_untracked().is_some() && std::mem::replace(revealed, usize::MAX) != usize::MAX
            });
            // Effects draw before the next frame, and a hidden page has none. Writing the address can wait for it.
            if !gloo::utils::document().hidden() {
                files::callback(|done, _| drop(gloo::utils::window().request_animation_frame(&done))).await;
                next_task().await;
            }
            if !self.is_querying.get() && self.page.read_untracked().is_some() {
                self.address.write(self.link().fragment(), self.needs_entry.replace(false));
                self.save();
            }
        });
    }

    fn show(&'static self, page: Option<Box<Page>>) {
        if let Some(page) = &page {
            self.restarts.set(0);
            self.state.replace(page.state.clone());
        } else {
            self.revealed.set(0);
        }
        self.page.set(page.map(Arc::from));
    }

    fn ask(&self, request: Request) -> impl Future<Output = Result<(Response, Uint8Array), Stopped>> + use<> {
        self.engine.borrow().call(&Job::Engine(request), &JsValue::NULL, drop)
    }

    pub async fn rows(&self, table: String, range: Range<usize>) -> Vec<Row> {
        if let Ok((Response::Rows(rows), _)) = self.ask(Request::Rows { table, range }).await {
            rows
        } else {
            Vec::new()
        }
    }

    /// `None` while another page is on its way, since the mark may then be another.
    pub async fn detail(&self, chart: String, (outer, inner): (usize, usize)) -> Option<Detail> {
        if self.is_querying.get() {
            return None;
        }
        if let Ok((Response::Detail(detail), _)) = self.ask(Request::Detail { chart, outer, inner }).await {
            detail
        } else {
            None
        }
    }

    pub fn export(&'static self, export: Export) {
        self.spawn(async move {
            match self.ask(Request::Export(export)).await {
                Ok((_, bytes)) => {
                    files::download(export.names().1, &files::blob(&Array::of1(&bytes), "application/octet-stream"))
                }
                Err(Stopped) => self.recover(),
            }
        });
    }

    fn inputs(&self) -> Vec<Input> {
        self.files.borrow().iter().map(|file| file.input.clone()).collect()
    }

    pub fn cancels(&self) -> u32 {
        self.cancels.get()
    }

    pub fn alert(&self, message: String) {
        self.alerts.update(|alerts| alerts.push(message));
    }

    pub fn notify(&self, message: impl Into<String>) {
        self.notices.update(|notices| notices.push(message.into()));
    }
}
