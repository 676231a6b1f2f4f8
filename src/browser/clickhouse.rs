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
use web_sys::{AbortSignal, Blob, Headers, RequestInit, Url};

#[derive(Clone, Default)]
pub struct Server {
    pub address: String,
    pub table: String,
    pub user: String,
    pub password: String,
    /// The server takes credentials in the address alone.
    refuses_headers: bool,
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
        SETTINGS.iter().for_each(|(name, value)| url.search_params().set(name, value));
        for (parameter, header, value) in
            [("user", "X-ClickHouse-User", &self.user), ("password", "X-ClickHouse-Key", &self.password)]
        {
            if !value.is_empty() && (self.refuses_headers || headers.set(header, value).is_err()) {
                url.search_params().set(parameter, value);
            }
        }
        options.set_method("POST");
        options.set_headers(&headers);
        options.set_body(&query.into());
        Ok((url, options))
    }

    /// Credentials belong in headers, which need a preflight. An old server leaves that unanswered.
    async fn answers_preflight(&self) -> Result<bool, String> {
        const PATIENCE_MS: u32 = 2500;
        let (url, options) = self.request("SELECT 1")?;
        options.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MS)));
        Ok(!matches!(network::respond(&url.href(), &options).await, Err(Failure::Unreachable)))
    }

    /// The whole answer, or the reason why there is none.
    async fn query(&self, query: &str) -> Result<Blob, String> {
        /// Holds the last row, or the error that took its place.
        const TAIL_BYTES: f64 = 4e6;
        let ((url, options), ticket) = (self.request(query)?, session().ticket());
        let answer = session().host.downloads.fetch(&url, &options, &self.table).await;
        let answer = answer.map_err(|failure| {
            if !session().is_cancelled(ticket) { failure.to_string() } else { "it was cancelled".into() }
        })?;
        let tail = answer.slice_with_f64((answer.size() - TAIL_BYTES).max(0.0)).map_err(|error| js::message(&error))?;
        clickhouse::trailing_error(&files::text(&tail).await.unwrap_or_default()).map_or(Ok(answer), Err)
    }

    async fn text(&self, query: &str) -> Result<String, String> {
        Ok(files::text(&self.query(query).await?).await.unwrap_or_default())
    }

    pub async fn connect(mut self) -> Result<Catalogue, String> {
        let has_credentials = !self.user.is_empty() || !self.password.is_empty();
        self.refuses_headers = has_credentials && !self.answers_preflight().await?;
        let schema = Schema::parse(&self.table, &self.text(&clickhouse::describe(&self.table)).await?)?;
        let benchmarks = clickhouse::entries(&self.text(&schema.list(Role::Benchmark)).await?);
        let revisions = clickhouse::entries(&self.text(&schema.list(Role::Revision)).await?);
        Ok(Catalogue { server: self, schema, benchmarks, revisions })
    }
}

impl Catalogue {
    /// The chosen rows, as a file like any other.
    pub async fn fetch(&self, choice: &Choice) -> Result<Input, String> {
        let rows = self.server.query(&self.schema.select(choice)).await?;
        let name = format!("{}.jsonl", self.server.table.rsplit('.').next().unwrap_or_default());
        if rows.size() == 0.0 { Err("no row matches the selection".into()) } else { Ok(Input::new(name, rows)) }
    }
}
