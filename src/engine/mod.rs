//! Holds the data, and answers the page's requests. In the browser it runs in a worker of its own.

mod load;

use benchscope_core::{
    column::Field,
    import::{Refusal, Table},
    roles::Plan,
    state::ViewState,
    store::{Reading, Store},
};
use benchscope_report::{
    export::Export,
    share::selection,
    view::{
        Context, Lookups, Memo,
        model::{Detail, Page, Row},
        {self},
    },
};
pub use load::{Arrival, Outcome};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::Range, rc::Rc};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// One part of a file that is being loaded. The part itself travels beside the request.
    Part {
        file: u32,
        index: u32,
    },
    /// All parts of these files have come: add the files that can be used.
    Commit(Vec<Arrival>),
    /// Forget the parts that have come.
    Abandon,
    Remove(u64),
    Query {
        state: Box<ViewState>,
        searches: BTreeMap<Field, String>,
    },
    Rows {
        table: String,
        range: Range<usize>,
    },
    Detail {
        chart: String,
        outer: usize,
        inner: usize,
    },
    /// Made from the last query. The bytes travel beside the response.
    Export(Export),
    /// The measurements behind a view, as a file of their own.
    Selection(Box<ViewState>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    Refused(Refusal),
    Committed(Vec<Outcome>),
    /// `None` while there is no data.
    Page(Option<Box<Page>>),
    Rows(Vec<Row>),
    Detail(Option<Detail>),
    Selection(Option<(String, Box<ViewState>)>),
}

#[derive(Default)]
pub struct Engine {
    tables: Vec<Rc<Table>>,
    plans: Vec<Plan>,
    held_bytes: u64,
    newest_file: Option<u64>,
    incoming: load::Incoming,
    /// The store, and the reading that it was built under. `None` after the files change.
    built: Option<(Reading, Store, Memo)>,
    shown: Lookups,
}

impl Engine {
    /// `bytes` and the returned bytes are the bulk data that travels beside a message.
    pub fn handle(&mut self, request: Request, bytes: &[u8]) -> (Response, Vec<u8>) {
        let response = match request {
            Request::Part { file, index } => {
                self.add_part(file, index, bytes).map_or_else(Response::Refused, |()| Response::Done)
            }
            Request::Commit(arrivals) => Response::Committed(self.commit(arrivals)),
            Request::Abandon => {
                self.incoming = load::Incoming::default();
                Response::Done
            }
            Request::Remove(hash) => {
                self.set_tables(self.tables.iter().filter(|table| table.hash != hash).cloned().collect());
                Response::Done
            }
            Request::Query { state, searches } => Response::Page(self.page(*state, &searches).map(Box::new)),
            Request::Rows { table, range } => Response::Rows(self.rows(&table, range)),
            Request::Detail { chart, outer, inner } => Response::Detail(self.detail(&chart, outer, inner)),
            Request::Selection(state) => Response::Selection(
                self.store()
                    .and_then(|store| selection::extract(store, &state))
                    .map(|(text, state)| (text, Box::new(state))),
            ),
            Request::Export(export) => return (Response::Done, self.export(export).into_bytes()),
        };
        (response, Vec::new())
    }

    pub fn store(&self) -> Option<&Store> {
        self.built.as_ref().map(|built| &built.1)
    }

    pub fn page(&mut self, state: ViewState, searches: &BTreeMap<Field, String>) -> Option<Page> {
        self.shown = Lookups::default();
        if self.tables.is_empty() {
            return None;
        }
        self.built.take_if(|built| built.0 != state.reading);
        let (_, store, memo) = self.built.get_or_insert_with(|| {
            (state.reading.clone(), Store::build(&self.tables, &self.plans, &state.reading), Memo::default())
        });
        let mut cx = Context {
            store,
            memo,
            state,
            searches,
            newest_file: self.newest_file,
            notices: Vec::new(),
            lookups: Lookups::default(),
        };
        let page = view::page(&mut cx);
        self.shown = cx.lookups;
        Some(page)
    }

    pub fn rows(&self, table: &str, range: Range<usize>) -> Vec<Row> {
        self.store().map(|store| self.shown.rows(store, table, range)).unwrap_or_default()
    }

    pub fn detail(&self, chart: &str, outer: usize, inner: usize) -> Option<Detail> {
        self.shown.detail(self.store()?, chart, outer, inner)
    }

    pub fn export(&self, export: Export) -> String {
        self.store().map(|store| self.shown.export(store, export)).unwrap_or_default()
    }
}
