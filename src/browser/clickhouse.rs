//! Talks to a ClickHouse server over HTTP. The credentials stay in this value, in memory.

use super::{
    files::{self, Input},
    network::{self, Failure},
};
use crate::{
    browser::{js, session},
    clickhouse::{self, Choice, Entry, SETTINGS, Schema},
};
use benchscope_core::column::Role;
use futures::{
    channel::oneshot,
    future::{Either, select},
};
use gloo::timers::future::TimeoutFuture;
use js_sys::Array;
use leptos::task::spawn_local;
use std::cell::RefCell;
use web_sys::{Blob, Headers, RequestInit, Url};

const CANCELLED: &str = "it was cancelled";

#[derive(Clone, Default)]
pub struct Server {
    pub address: String,
    pub table: String,
    pub user: String,
    pub password: String,
    /// The user has chosen to send the credentials in each request's address.
    pub uses_address: bool,
    /// The account may change no setting.
    is_locked: bool,
}

thread_local! {
    /// The addresses whose preflight is still unanswered. Each holds one of the browser's six connections to its host.
    static UNANSWERED: RefCell<Vec<String>> = RefCell::default();
}

/// What a table holds.
#[derive(Clone)]
pub struct Catalogue {
    server: Server,
    schema: Schema,
    pub benchmarks: Vec<Entry>,
    pub revisions: Vec<Entry>,
}

impl Server {
    fn request(&self, query: &str) -> Result<(Url, RequestInit), String> {
        let (url, options) = (network::checked(&self.address)?, RequestInit::new());
        let headers = Headers::new().map_err(|error| js::message(&error))?;
        SETTINGS.iter().filter(|_| !self.is_locked).for_each(|(name, value)| url.search_params().set(name, value));
        let credentials = [("user", "X-ClickHouse-User", &self.user), ("password", "X-ClickHouse-Key", &self.password)];
        for (parameter, header, value) in credentials.into_iter().filter(|(.., value)| !value.is_empty()) {
            if self.uses_address {
                url.search_params().set(parameter, value);
            } else {
                // A header is bytes, one for each character, and the server expects UTF-8.
                let bytes: String = value.bytes().map(char::from).collect();
                headers
                    .set(header, &bytes)
                    .map_err(|_| format!("the {parameter} has a character that a header cannot hold"))?;
            }
        }
        options.set_method("POST");
        options.set_headers(&headers);
        options.set_body(&query.into());
        Ok((url, options))
    }

    /// Headers need a preflight, which an old server never answers and a browser cannot call off.
    async fn check_preflight(&self) -> Result<(), String> {
        /// Long enough for a server that is waking up.
        const PATIENCE_MS: u32 = 8000;
        const NO_ANSWER: &str = "the server has not answered. An old one, such as 18.16, takes no credentials in headers: tick the box that sends them in the address";
        if UNANSWERED.with_borrow(|addresses| addresses.contains(&self.address)) {
            return Err(NO_ANSWER.into());
        }
        let ((url, options), address) = (self.request("SELECT 1")?, self.address.clone());
        let (sender, answered) = oneshot::channel();
        UNANSWERED.with_borrow_mut(|addresses| addresses.push(address.clone()));
        spawn_local(async move {
            network::respond(&url.href(), &options).await.ok();
            UNANSWERED.with_borrow_mut(|addresses| addresses.retain(|other| *other != address));
            sender.send(()).ok();
        });
        match select(answered, TimeoutFuture::new(PATIENCE_MS)).await {
            Either::Left(_) => Ok(()),
            Either::Right(_) => Err(NO_ANSWER.into()),
        }
    }

    fn cause(&self, failure: &Failure) -> String {
        // An old server's refusal of a login lacks the header that would let the page read it.
        let login = match failure {
            Failure::Unreachable if self.uses_headers() => {
                ". The user or password may be wrong, or the server may take them only in the address"
            }
            Failure::Unreachable => ". The user or password may be wrong",
            _ => "",
        };
        format!("{failure}{login}")
    }

    fn uses_headers(&self) -> bool {
        !self.uses_address && (!self.user.is_empty() || !self.password.is_empty())
    }

    /// The whole answer, or the reason why there is none.
    async fn query(&self, query: &str) -> Result<Blob, String> {
        /// Holds the last row, or the error that took its place.
        const TAIL_BYTES: f64 = 4e6;
        let ((url, options), ticket) = (self.request(query)?, session().ticket());
        let answer = session().host.downloads.fetch(&url, &options, &self.table).await;
        let cause = |failure| if session().is_cancelled(ticket) { CANCELLED.into() } else { self.cause(&failure) };
        let answer = answer.map_err(cause)?.blob;
        let tail = answer.slice_with_f64((answer.size() - TAIL_BYTES).max(0.0)).map_err(|error| js::message(&error))?;
        clickhouse::trailing_error(&files::text(&tail).await.unwrap_or_default()).map_or(Ok(answer), Err)
    }

    async fn text(&self, query: &str) -> Result<String, String> {
        Ok(files::text(&self.query(query).await?).await.unwrap_or_default())
    }

    pub async fn connect(mut self) -> Result<Catalogue, String> {
        if self.uses_headers() {
            self.check_preflight().await?;
        }
        let describe = clickhouse::describe(&self.table);
        let mut columns = self.text(&describe).await;
        // An account with `readonly=1` refuses the settings, and is read-only without them.
        if columns.as_ref().is_err_and(|cause| cause.contains("Code: 164") || cause.contains("CORS")) {
            self.is_locked = true;
            columns = self.text(&describe).await;
        }
        let schema = Schema::parse(&self.table, &columns?)?;
        let benchmarks = clickhouse::entries(&self.text(&schema.list(Role::Benchmark)).await?);
        let revisions = clickhouse::entries(&self.text(&schema.list(Role::Revision)).await?);
        Ok(Catalogue { server: self, schema, benchmarks, revisions })
    }
}

impl Catalogue {
    /// The chosen rows, after those that are open from this table. That file has then grown, and replaces the open one.
    pub async fn fetch(&self, choice: &Choice) -> Result<Input, String> {
        let rows = self.server.query(&self.schema.select(choice)).await?;
        if rows.size() == 0.0 {
            return Err("no row matches the selection".into());
        }
        let name = clickhouse::file_name(&self.server.address, &self.server.table);
        let Some(open) = session().inputs().into_iter().find(|input| input.name == name) else {
            return Ok(Input::new(name, rows));
        };
        let (old, fetched) = files::array(&open.blob)
            .await
            .zip(files::array(&rows).await)
            .ok_or("it does not fit in memory beside the open rows")?;
        let added = files::bytes_blob(&clickhouse::new_lines(&old.to_vec(), &fetched.to_vec()));
        Ok(Input::new(name, files::blob(&Array::of2(&open.blob, &added), "")))
    }
}
