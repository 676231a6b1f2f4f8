//! The order of loads, queries, cancellations and restarts, with a real engine behind a host that the test controls.

use crate::support::SLICING;
use benchscope_core::{
    dataset::{Outcome, read_whole},
    state::View,
};
use benchscope_page::{
    engine::{Engine, Request, Response},
    session::{Host, Input, Loaded, Session, Stopped},
};
use benchscope_report::{
    link::{Edit, Link, NamedFile, Param},
    model::{Export, Page},
};
use futures::{
    channel::oneshot,
    executor::{LocalPool, LocalSpawner},
    task::LocalSpawnExt,
};
use std::cell::{Cell, RefCell};

const SWEEP: &str = "m,time_ms,tflops\n1,1,9\n2,2,8\n";
const OTHER: &str = "n,bytes\n1,1\n2,2\n";

struct Bench {
    spawner: LocalSpawner,
    engine: RefCell<Engine>,
    has_stopped: Cell<bool>,
    /// The engine stops on each query that this accepts.
    is_fatal: Cell<fn(&Link) -> bool>,
    /// While this is set, requests and loads wait in `waiting`.
    is_held: Cell<bool>,
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
    queries: Cell<usize>,
    shown: RefCell<Vec<Option<Page>>>,
    recorded: RefCell<Vec<(String, bool)>>,
    alerts: RefCell<Vec<String>>,
    notices: RefCell<Vec<String>>,
    asked_for: RefCell<Vec<NamedFile>>,
}

impl Bench {
    async fn wait(&self) -> Result<(), Stopped> {
        if self.is_held.get() {
            let (sender, receiver) = oneshot::channel();
            self.waiting.borrow_mut().push(sender);
            receiver.await.map_err(|_| Stopped)?;
        }
        if self.has_stopped.get() { Err(Stopped) } else { Ok(()) }
    }
}

impl Host for Bench {
    type Blob = Vec<u8>;

    fn spawn(&'static self, task: impl Future<Output = ()> + 'static) {
        self.spawner.spawn_local(task).unwrap();
    }

    async fn ask(&self, request: Request) -> Result<(Response, Option<Vec<u8>>), Stopped> {
        if let Request::Query { state, .. } = &request {
            self.queries.set(self.queries.get() + 1);
            if self.is_fatal.get()(&Link { state: *state.clone(), ..Link::default() }) {
                self.has_stopped.set(true);
            }
        }
        self.wait().await?;
        let (response, bytes) = self.engine.borrow_mut().handle(request, &[]);
        Ok((response, Some(bytes).filter(|bytes| !bytes.is_empty())))
    }

    async fn load(&'static self, inputs: &[Input<Vec<u8>>]) -> Result<Vec<Outcome>, Stopped> {
        self.wait().await?;
        let read = inputs.iter().map(|input| read_whole(&input.name, &&input.blob[..], SLICING));
        Ok(self.engine.borrow_mut().add(read.collect()))
    }

    fn stop_loading(&self) {
        self.waiting.take();
    }

    fn engine_has_stopped(&self) -> bool {
        self.has_stopped.get()
    }

    fn replace_engine(&self) {
        self.engine.take();
        self.has_stopped.set(false);
    }

    fn show(&self, page: Option<Page>) {
        self.shown.borrow_mut().push(page);
    }

    async fn painted(&self) {}

    fn record(&'static self, link: &Link, _: &[Loaded<Vec<u8>>], is_new_entry: bool) {
        self.recorded.borrow_mut().push((link.fragment(), is_new_entry));
    }

    fn closed(&'static self) {}

    fn alert(&self, message: String) {
        self.alerts.borrow_mut().push(message);
    }

    fn clear_alerts(&self) {
        self.alerts.take();
    }

    fn notify(&self, message: String) {
        self.notices.borrow_mut().push(message);
    }

    fn set_notices(&self, messages: Vec<String>) {
        self.notices.replace(messages);
    }

    fn ask_for(&self, files: Vec<NamedFile>) {
        self.asked_for.replace(files);
    }
}

struct Tab {
    pool: LocalPool,
    session: &'static Session<Bench>,
    host: &'static Bench,
}

impl Tab {
    fn new() -> Self {
        let pool = LocalPool::new();
        let session = Box::leak(Box::new(Session::new(Bench {
            spawner: pool.spawner(),
            engine: RefCell::default(),
            has_stopped: Cell::new(false),
            is_fatal: Cell::new(|_| false),
            is_held: Cell::new(false),
            waiting: RefCell::default(),
            queries: Cell::new(0),
            shown: RefCell::default(),
            recorded: RefCell::default(),
            alerts: RefCell::default(),
            notices: RefCell::default(),
            asked_for: RefCell::default(),
        })));
        Self { pool, session, host: &session.host }
    }

    fn with_sweep() -> Self {
        let mut tab = Self::new();
        tab.open("sweep.csv", SWEEP);
        tab
    }

    fn open(&mut self, name: &str, text: &str) {
        let inputs = vec![Input::new(name, text)];
        self.session.open(async { inputs });
        self.pool.run_until_stalled();
    }

    fn set(&mut self, param: Param, value: &str) {
        self.session.edit(&[Edit::text(param, value)]);
        self.pool.run_until_stalled();
    }

    fn release(&mut self) {
        self.host.is_held.set(false);
        self.host.waiting.take().into_iter().for_each(|sender| sender.send(()).unwrap());
        self.pool.run_until_stalled();
    }

    fn page(&self) -> Option<Page> {
        self.host.shown.borrow().last().cloned().flatten()
    }

    fn names(&self) -> Vec<String> {
        self.session.inputs().into_iter().map(|input| input.name).collect()
    }

    fn alerts(&self) -> String {
        self.host.alerts.borrow().join("\n")
    }
}

#[test]
fn changes_during_a_query_make_one_more_and_only_its_page_is_shown() {
    let mut tab = Tab::with_sweep();
    let (queries, pages) = (tab.host.queries.get(), tab.host.shown.borrow().len());
    tab.host.is_held.set(true);
    tab.set(Param::View, "data");
    tab.set(Param::View, "explore");
    tab.set(Param::Metric, "tflops");
    assert!(tab.pool.run_until(tab.session.detail("scaling".into(), (0, 0))).is_none());
    tab.release();
    assert_eq!((tab.host.queries.get() - queries, tab.host.shown.borrow().len() - pages), (2, 1));
    assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
    let recorded = tab.host.recorded.borrow();
    assert_eq!(
        recorded.iter().map(|(link, is_new)| (link.contains("tflops"), *is_new)).collect::<Vec<_>>(),
        [(false, false), (true, true)]
    );
}

#[test]
fn cancelling_ends_the_load_and_those_that_wait_and_keeps_the_open_files() {
    let mut tab = Tab::with_sweep();
    tab.host.is_held.set(true);
    tab.open("first.csv", OTHER);
    tab.open("second.csv", "k,watts\n1,5\n");
    tab.session.cancel();
    tab.release();
    assert_eq!((tab.names(), tab.alerts()), (vec!["sweep.csv".to_owned()], String::new()));
    tab.open("third.csv", OTHER);
    assert_eq!(tab.names(), ["sweep.csv", "third.csv"]);
}

#[test]
fn a_refused_file_and_a_duplicate_are_named_and_change_nothing() {
    let mut tab = Tab::with_sweep();
    let queries = tab.host.queries.get();
    tab.open("copy.csv", SWEEP);
    tab.open("empty.csv", "");
    assert!(tab.host.notices.borrow()[0].contains("copy.csv") && tab.alerts().contains("empty.csv"));
    assert_eq!((tab.names().len(), tab.host.queries.get()), (1, queries));
}

#[test]
fn a_stopped_engine_comes_back_with_its_files_and_view() {
    let mut tab = Tab::with_sweep();
    tab.host.has_stopped.set(true);
    tab.set(Param::Metric, "tflops");
    assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
    assert!(tab.names() == ["sweep.csv"] && tab.alerts().contains("It was restarted"));
    assert!(tab.pool.run_until(tab.session.export(Export::Summary)).unwrap().starts_with(b"benchmark,"));
}

#[test]
fn a_view_that_stops_the_engine_twice_gives_way_to_the_first_view() {
    let mut tab = Tab::with_sweep();
    tab.host.is_fatal.set(|link| link.state.view == Some(View::History));
    tab.set(Param::View, "history");
    assert_eq!((tab.page().unwrap().state.view, tab.names().len()), (Some(View::Explore), 1));
}

#[test]
fn an_engine_that_always_stops_ends_on_the_first_screen() {
    thread_local!(static LEFT: Cell<u32> = const { Cell::new(3) });
    let mut tab = Tab::with_sweep();
    tab.host.is_fatal.set(|_| LEFT.replace(LEFT.get().saturating_sub(1)) > 0);
    tab.set(Param::View, "data");
    assert!(tab.page().is_none() && tab.names().is_empty() && tab.alerts().contains("again and again"));
    tab.open("sweep.csv", SWEEP);
    assert!(tab.page().is_some());
}

#[test]
fn a_load_that_stops_the_engine_is_named_and_the_open_files_come_back() {
    let mut tab = Tab::with_sweep();
    tab.host.has_stopped.set(true);
    tab.open("huge.csv", OTHER);
    assert!(tab.names() == ["sweep.csv"] && tab.page().is_some() && tab.alerts().contains("huge.csv was not opened"));
}

#[test]
fn a_link_waits_for_its_files_and_says_when_one_differs() {
    let mut first = Tab::with_sweep();
    first.set(Param::Metric, "tflops");
    for (text, differs) in [(SWEEP.to_owned(), false), (format!("{SWEEP}3,3,7\n"), true)] {
        let mut tab = Tab::new();
        tab.session.follow(&first.session.link().fragment());
        tab.pool.run_until_stalled();
        assert_eq!(tab.host.asked_for.borrow()[0].name, "sweep.csv");
        tab.open("sweep.csv", &text);
        assert_eq!(tab.page().unwrap().state.chart.metric.as_deref(), Some("tflops"));
        assert_eq!(
            (tab.host.asked_for.borrow().len(), tab.host.notices.borrow().concat().contains("differs")),
            (0, differs)
        );
    }
}

#[test]
fn closing_the_last_file_returns_to_the_first_screen() {
    let mut tab = Tab::with_sweep();
    let hash = tab.session.files()[0].hash;
    tab.session.remove(hash);
    tab.pool.run_until_stalled();
    assert_eq!((tab.page().is_none(), tab.session.link()), (true, Link::default()));
}
