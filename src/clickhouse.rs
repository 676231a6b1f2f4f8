//! The queries sent to ClickHouse, and the check of its answers. Every name and value in a query is escaped here.

use benchscope_core::{
    column::Role,
    roles,
    state::Day,
    text::{date::DAY_MS, words},
};
use benchscope_report::link::Value as _;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Sent with every query, unless the account may change no setting. `readonly=2` forbids writes and allows the others.
pub const SETTINGS: [(&str, &str); 3] =
    [("readonly", "2"), ("add_http_cors_header", "1"), ("output_format_json_quote_denormals", "1")];
/// A column of text or numbers holds dates if it has one of these names.
const DATE_NAMES: &str = "date day datetime timestamp ts created_at started_at start_time";
const MOST_LISTED: usize = 5000;

fn quoted(text: &str, quote: char) -> String {
    let escaped = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    format!("{quote}{escaped}{quote}")
}

fn identifier(name: &str) -> String {
    quoted(name, '`')
}

/// `table` or `database.table`.
fn table_name(name: &str) -> String {
    name.splitn(2, '.').map(identifier).collect::<Vec<_>>().join(".")
}

pub fn describe(table: &str) -> String {
    format!("DESCRIBE TABLE {} FORMAT JSONEachRow", table_name(table))
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Column {
    name: String,
    #[serde(rename = "type")]
    kind: String,
}

impl Column {
    /// Its type, without the wrappers that change no value.
    fn base_kind(&self) -> &str {
        self.kind.trim_start_matches("LowCardinality(").trim_start_matches("Nullable(")
    }

    fn is(&self, kind: &str) -> bool {
        self.base_kind().starts_with(kind)
    }

    /// The expression for its text. A server writes times in its own zone, and pads a fixed string, unless told otherwise.
    fn text(&self) -> String {
        let name = identifier(&self.name);
        match () {
            () if self.is("DateTime") => format!("toString({name}, 'UTC')"),
            () if self.is("FixedString") => format!("toStringCutToZero({name})"),
            () => format!("toString({name})"),
        }
    }

    fn is_number(&self) -> bool {
        ["Int", "UInt", "Float"].iter().any(|kind| self.is(kind))
    }

    /// The expression for a date column's values as a `Date` or a `DateTime`.
    fn moment(&self) -> String {
        let (name, parsed) = (identifier(&self.name), format!("parseDateTimeBestEffortOrZero({}, 'UTC')", self.text()));
        if self.is("Date") {
            name
        } else if self.is_number() {
            // Unix time in nanoseconds down to seconds, or else a day such as 20260301.
            let count = format!("toFloat64({name})");
            format!(
                "toDateTime(toUInt32(multiIf({count} > 1e17, {count} / 1e9, {count} > 1e14, {count} / 1e6, {count} > 1e11, {count} / 1e3, {count} > 1e8, {count}, toFloat64({parsed}))))"
            )
        } else {
            parsed
        }
    }

    fn is_day(&self) -> bool {
        self.is("Date") && !self.is("DateTime")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    table: String,
    columns: Vec<Column>,
}

/// A benchmark or a revision on the server.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub value: String,
    pub rows: usize,
    /// Its first and last day; empty where the table has no dates.
    pub days: [String; 2],
}

/// An empty list keeps all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub benchmarks: Vec<String>,
    pub revisions: Vec<String>,
    pub from: Option<Day>,
    pub to: Option<Day>,
}

impl Schema {
    /// From the answer to [`describe`].
    pub fn parse(table: &str, answer: &str) -> Result<Self, String> {
        let columns: Vec<Column> = answer
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()
            .map_err(|_| "the answer is not ClickHouse's")?;
        if columns.is_empty() {
            Err("the table has no columns".into())
        } else {
            Ok(Self { table: table_name(table), columns })
        }
    }

    fn column(&self, role: Role) -> Option<&Column> {
        let is_named_date = |column: &&Column| {
            words::listed(DATE_NAMES, &words::key(&column.name))
                && (column.is_number() || column.is("String") || column.is("FixedString"))
        };
        match role {
            Role::Date => {
                self.columns.iter().find(|column| column.is("Date")).or_else(|| self.columns.iter().find(is_named_date))
            }
            _ => self
                .columns
                .iter()
                .filter_map(|column| Some((roles::rank_by_name(&column.name, role)?, column)))
                .min_by_key(|&(rank, _)| rank)
                .map(|(_, column)| column),
        }
    }

    /// Lists the benchmarks or the revisions, newest first. Without such a column, it counts all rows as one entry.
    pub fn list(&self, role: Role) -> String {
        let value = self.column(role).map_or("''".into(), Column::text);
        let [first, last] = ["min", "max"].map(|end| match self.column(Role::Date) {
            Some(column) if column.is_day() => format!("toString({end}({}))", column.moment()),
            Some(column) => format!("toString({end}({}), 'UTC')", column.moment()),
            None => "''".into(),
        });
        format!(
            "SELECT {value} AS _value, toString(count()) AS _rows, {first} AS _first, {last} AS _last FROM {} GROUP BY _value ORDER BY _first DESC, _value LIMIT {MOST_LISTED} FORMAT JSONEachRow",
            self.table
        )
    }

    pub fn select(&self, choice: &Choice) -> String {
        let mut conditions = vec!["1".to_owned()];
        for (role, values) in [(Role::Benchmark, &choice.benchmarks), (Role::Revision, &choice.revisions)] {
            let Some(column) = self.column(role).filter(|_| !values.is_empty()) else { continue };
            // A plain column keeps the use of the table's index.
            let tested = if ["String", "LowCardinality(String)"].contains(&column.kind.as_str()) {
                identifier(&column.name)
            } else {
                column.text()
            };
            conditions.push(format!(
                "{tested} IN ({})",
                values.iter().map(|value| quoted(value, '\'')).collect::<Vec<_>>().join(", ")
            ));
        }
        for (day, operator) in [(choice.from, ">="), (choice.to.map(|day| Day(day.0 + DAY_MS)), "<")] {
            let Some((column, day)) = self.column(Role::Date).zip(day) else { continue };
            let bound = if !column.is_day() {
                format!("toDateTime({})", (day.0 / 1000.0).max(0.0))
            } else {
                quoted(&day.text(), '\'')
            };
            conditions.push(format!("{} {operator} {bound}", column.moment()));
        }
        let columns = self.columns.iter().map(|column| match identifier(&column.name) {
            name if column.is("DateTime") || column.is("FixedString") => {
                format!("{} AS {name}", column.text())
            }
            name => name,
        });
        let plain: Vec<String> = self.columns.iter().map(|column| identifier(&column.name)).collect();
        format!(
            "SELECT {} FROM (SELECT {} FROM {} WHERE {}) FORMAT JSONEachRow",
            columns.collect::<Vec<_>>().join(", "),
            plain.join(", "),
            self.table,
            conditions.join(" AND ")
        )
    }
}

/// From the answer to [`Schema::list`].
pub fn entries(answer: &str) -> Vec<Entry> {
    let rows = answer.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let text = |row: &Value, name: &str| row[name].as_str().unwrap_or_default().to_owned();
    let entry = |row: Value| Entry {
        value: text(&row, "_value"),
        rows: text(&row, "_rows").parse().unwrap_or(0),
        days: ["_first", "_last"].map(|end| text(&row, end).chars().take(10).collect()),
    };
    rows.map(entry).collect()
}

/// The name of the file that holds a table's rows. It tells tables apart, and does not give the server away in a link.
pub fn file_name(address: &str, table: &str) -> String {
    let source = xxh3_64(format!("{}\n{table}", address.trim_end_matches('/')).as_bytes()) as u32;
    format!("clickhouse-{source:08x}/{}.jsonl", table.rsplit('.').next().unwrap_or_default())
}

/// The lines of `fetched` that `open` lacks. A table may hold a row several times, so equal lines are counted.
pub fn new_lines(open: &[u8], fetched: &[u8]) -> Vec<u8> {
    let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n');
    let mut counts = HashMap::<&[u8], usize>::new();
    lines(open).for_each(|line| *counts.entry(line).or_default() += 1);
    let mut added = Vec::new();
    for line in lines(fetched) {
        match counts.get_mut(line) {
            Some(count) if *count > 0 => *count -= 1,
            _ => added.extend(line),
        }
    }
    added
}

/// The error with which an answer ends, given its last lines. A server can fail after it has sent its 200 and some rows.
pub fn trailing_error(tail: &str) -> Option<String> {
    let last = tail.lines().rfind(|line| !line.trim().is_empty())?;
    let row = serde_json::from_str::<Value>(last).ok().filter(Value::is_object);
    match row.as_ref().map(|row| row["exception"].as_str().filter(|message| message.contains("DB::Exception"))) {
        Some(exception) => exception.map(Into::into),
        None => Some(
            tail.rfind("Code: ")
                .map_or("the answer ends in the middle of a row", |at| tail[at..].lines().next().unwrap_or_default())
                .into(),
        ),
    }
}
