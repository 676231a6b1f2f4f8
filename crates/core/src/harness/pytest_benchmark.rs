//! pytest-benchmark's `--benchmark-json` and saved runs.

use crate::{
    column::Role,
    import::{
        HarnessReader, ReadFn, has_keys,
        rows::{Rows, fields, items, samples, text},
    },
};
use serde_json::Value;

pub static READER: HarnessReader = HarnessReader {
    name: "pytest-benchmark",
    recognises: |head| has_keys(head, &["benchmarks", "fullname", "stats"]),
    read: ReadFn::Json(read),
};

fn read(document: &Value, rows: &mut Rows) {
    let (machine, commit) = (&document["machine_info"], &document["commit_info"]);
    for benchmark in items(&document["benchmarks"]) {
        let name = text(&benchmark["name"]);
        let (test, id) = name.strip_suffix(']').and_then(|name| name.split_once('[')).unwrap_or((&name, ""));
        rows.put(Role::Benchmark, "name", test);
        rows.put(Role::Revision, "commit", &text(&commit["id"]).replace("unversioned", ""));
        rows.put_value(Role::Order, "commit time", &commit["time"]);
        rows.put_value(Role::Branch, "branch", &commit["branch"]);
        rows.put_value(Role::Date, "datetime", &document["datetime"]);
        rows.put_value(Role::Host, "node", &machine["node"]);
        rows.put_value(Role::Hardware, "cpu", machine["cpu"].get("brand_raw").unwrap_or(&machine["cpu"]["brand"]));
        read_parameters(&benchmark["params"], id, rows);
        let stats = &benchmark["stats"];
        let raw = samples(items(&stats["data"]).iter().filter_map(Value::as_f64));
        // A list that was cut short would give another median than the run had.
        let is_whole = !raw.is_empty()
            && stats["rounds"].as_u64().is_none_or(|rounds| rounds == items(&stats["data"]).len() as u64);
        rows.metric("time", "s", &if is_whole { raw } else { text(&stats["median"]).into() });
        for key in ["mean", "min", "stddev"] {
            rows.bookkeeping(&format!("stats.{key}"), "s", &text(&stats[key]));
        }
        rows.end();
    }
}

/// A parameter that JSON cannot hold is printed with its address. Its label is then in the test's id.
fn read_parameters(parameters: &Value, id: &str, rows: &mut Rows) {
    let (labels, count) = (id.split('-').collect::<Vec<_>>(), fields(parameters).count());
    if count == 0 {
        rows.put(Role::Setting, "param", id);
    }
    for (at, (name, value)) in fields(parameters).enumerate() {
        match text(value) {
            cell if !cell.contains("UNSERIALIZABLE[") => rows.put(Role::Setting, name, &cell),
            _ => rows.put(Role::Tag, name, if labels.len() == count { labels[at] } else { id }),
        }
    }
}
