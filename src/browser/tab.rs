//! The browser tab as a session's host.

use super::{
    address,
    downloads::Downloads,
    files::{self, Input},
    saving::{self, Saver},
    screen::screen,
    worker::Job,
    workers::Workers,
};
use crate::{
    engine::{Request, Response},
    session::{Host, Loaded, Session, Stopped},
};
use benchscope_core::dataset::Outcome;
use benchscope_report::{
    link::{Link, NamedFile},
    model::Page,
};
use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Blob;

pub struct Tab {
    pub(super) workers: Workers,
    pub(super) downloads: Downloads,
    pub(super) address: address::Bar,
    saver: Saver,
}

thread_local! {
    static SESSION: &'static Session<Tab> = Box::leak(Box::new(Session::new(Tab {
        workers: Workers::spawn(),
        downloads: Downloads::default(),
        address: address::Bar::default(),
        saver: Saver::default(),
    })));
}

pub fn session() -> &'static Session<Tab> {
    SESSION.with(|session| *session)
}

impl Host for Tab {
    type Blob = Blob;

    fn spawn(&'static self, task: impl Future<Output = ()> + 'static) {
        screen().spawn(task);
    }

    async fn ask(&self, request: Request) -> Result<(Response, Option<Blob>), Stopped> {
        let (response, bytes) = self.workers.engine().call(&Job::Engine(request), &JsValue::NULL, drop).await?;
        Ok((response, (bytes.length() > 0).then(|| files::blob(&Array::of1(&bytes), "application/octet-stream"))))
    }

    async fn load(&'static self, inputs: &[Input]) -> Result<Vec<Outcome>, Stopped> {
        self.workers.load(inputs).await
    }

    fn stop_loading(&self) {
        self.workers.stop_parsers();
        self.downloads.abort_all();
    }

    fn engine_has_stopped(&self) -> bool {
        self.workers.engine().has_stopped()
    }

    fn replace_engine(&self) {
        self.workers.replace_engine();
    }

    fn show(&self, page: Option<Page>) {
        screen().show(page);
    }

    async fn painted(&self) {
        screen().painted().await;
    }

    fn record(&'static self, link: &Link, files: &[Loaded<Blob>], is_new_entry: bool) {
        self.address.write(link.fragment(), is_new_entry);
        self.saver.save(link.fragment(), files);
    }

    fn closed(&'static self) {
        self.address.write(String::new(), true);
        leptos::task::spawn_local(saving::list());
    }

    fn alert(&self, message: String) {
        screen().alert(message);
    }

    fn clear_alerts(&self) {
        screen().alerts.set(Vec::new());
    }

    fn notify(&self, message: String) {
        screen().notify(message);
    }

    fn set_notices(&self, messages: Vec<String>) {
        screen().notices.set(messages);
    }

    fn ask_for(&self, files: Vec<NamedFile>) {
        screen().expected.set(files);
    }
}
