//! The queries sent to ClickHouse, and the check of its answers. Every name and value in a query is escaped here.

use benchscope_core::{column::Role, roles, state::Day, text::date::DAY_MS};
use benchscope_report::link::Value as _;
use serde::Deserialize;
use serde_json::Value;

/// Sent with every query. `readonly=2` forbids writes and allows the other two.
pub const SETTINGS: [(&str, &str); 3] =
    [("readonly", "2"), ("add_http_cors_header", "1"), ("output_format_json_quote_denormals", "1")];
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
    /// As text. A server writes times in its own zone unless told otherwise.
    fn text(&self, value: &str) -> String {
        if self.kind.contains("DateTime") { format!("toString({value}, 'UTC')") } else { format!("toString({value})") }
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
        let is_date = |column: &&Column| column.kind.contains("Date") && !column.kind.contains("Array");
        match role {
            Role::Date => {
                self.columns.iter().find(is_date).or_else(|| self.columns.iter().find(|column| column.name == "date"))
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
        let value = self.column(role).map_or("''".into(), |column| column.text(&identifier(&column.name)));
        let [first, last] = ["min", "max"].map(|end| {
            self.column(Role::Date)
                .map_or("''".into(), |column| column.text(&format!("{end}({})", identifier(&column.name))))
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
                column.text(&identifier(&column.name))
            };
            conditions.push(format!(
                "{tested} IN ({})",
                values.iter().map(|value| quoted(value, '\'')).collect::<Vec<_>>().join(", ")
            ));
        }
        for (day, operator) in [(choice.from, ">="), (choice.to.map(|day| Day(day.0 + DAY_MS)), "<")] {
            let Some((column, day)) = self.column(Role::Date).zip(day) else { continue };
            let bound = if column.kind.contains("DateTime") {
                format!("toDateTime({})", (day.0 / 1000.0).max(0.0))
            } else {
                quoted(&day.text(), '\'')
            };
            conditions.push(format!("{} {operator} {bound}", identifier(&column.name)));
        }
        let columns = self.columns.iter().map(|column| match identifier(&column.name) {
            name if column.kind.contains("DateTime") && !column.kind.contains("Array") => {
                format!("{} AS {name}", column.text(&name))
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
