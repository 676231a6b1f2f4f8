//! Google Benchmark's `--benchmark_format=json`.

use crate::{
    column::Role,
    import::{
        Cause, HarnessReader, ReadFn, has_keys,
        rows::{Rows, fields, items, text},
    },
    text::words::listed,
};
use rustc_hash::FxHashSet;
use serde_json::Value;

pub static READER: HarnessReader = HarnessReader {
    name: "Google Benchmark",
    recognises: |head| {
        has_keys(head, &["benchmarks"]) && (has_keys(head, &["cpu_time"]) || has_keys(head, &["run_type"]))
    },
    read: ReadFn::Json(read),
};

const BOOKKEEPING: &str = "iterations threads repetitions family_index per_family_instance_index repetition_index";
const SETTINGS: &str = "min_time min_warmup_time iterations repeats manual_time real_time process_time";

/// The run's name, and which aggregate the entry is. Old files mark aggregates by a suffix alone.
fn identify(entry: &Value) -> (&str, Option<&str>) {
    let name = entry["name"].as_str().unwrap_or_default();
    match (entry["run_type"].as_str(), name.rsplit_once('_')) {
        (Some("iteration"), _) => (name, None),
        (_, Some((run, suffix))) if listed("mean median stddev cv BigO RMS", suffix) => (run, Some(suffix)),
        (Some(_), _) => (name, Some("other")),
        (None, _) => (name, None),
    }
}

fn read(document: &Value, rows: &mut Rows) {
    let entries = items(&document["benchmarks"]);
    let sampled: FxHashSet<&str> =
        entries.iter().map(identify).filter(|run| run.1.is_none()).map(|run| run.0).collect();
    for entry in entries {
        let (name, aggregate) = identify(entry);
        if aggregate.is_some_and(|kind| kind != "median" || sampled.contains(name)) {
            rows.skip(Cause::Aggregate);
            continue;
        }
        let mut parts = name.split('/');
        rows.put(Role::Benchmark, "name", parts.next().unwrap_or_default());
        rows.name_parts(parts.filter(|part| !listed(SETTINGS, part.split(':').next().unwrap_or(part))), ':');
        rows.put_value(Role::Date, "date", &document["context"]["date"]);
        rows.put_value(Role::Host, "host_name", &document["context"]["host_name"]);
        rows.put_value(Role::Note, "label", &entry["label"]);
        if entry["error_occurred"] == true || entry["skipped"] == true {
            rows.end_failed(&text(entry.get("error_message").unwrap_or(&entry["skip_message"])));
            continue;
        }
        for (key, value) in fields(entry).filter(|(key, value)| value.is_number() && !listed(BOOKKEEPING, key)) {
            let unit = if listed("real_time cpu_time", key) { entry["time_unit"].as_str().unwrap_or("ns") } else { "" };
            rows.metric(key, unit, &text(value));
        }
        rows.end();
    }
}
