//! The `data.js` of github-action-benchmark. It is parsed as JSON and never run.

use crate::{
    column::Role,
    import::{
        Cause, HarnessReader, ReadFn, each_value, has_keys,
        rows::{Rows, fields, items, text},
    },
    metric::Better,
    text::words::listed,
};
use serde_json::Value;

pub static READER: HarnessReader = HarnessReader {
    name: "github-action-benchmark",
    recognises: |head| has_keys(head, &["entries", "commit", "benches"]),
    read: ReadFn::Text(|text, rows| {
        let json = &text[text.find('{').unwrap_or(0)..];
        each_value(json, |data| read(data, rows)).unwrap_or_else(|refusal| rows.refuse(refusal));
    }),
};

fn read(data: &Value, rows: &mut Rows) {
    for (suite, run) in
        fields(&data["entries"]).flat_map(|(suite, runs)| items(runs).iter().map(move |run| (suite, run)))
    {
        let (commit, benches) = (&run["commit"], items(&run["benches"]));
        let higher = listed("benchmarkjs pytest customBiggerIsBetter", &text(&run["tool"]));
        let stated =
            text(&run["tool"]).starts_with("custom").then_some(if higher { Better::Higher } else { Better::Lower });
        let split = benches.iter().any(|bench| text(&bench["name"]).ends_with(&format!(" - {}", text(&bench["unit"]))));
        for bench in benches {
            let (name, unit) = (text(&bench["name"]), text(&bench["unit"]));
            // Go results come once with the rest of the line in `unit`, and again for each metric.
            let (unit, rest) = unit.split_once('\t').unwrap_or((&unit, ""));
            if split && !rest.is_empty() {
                rows.skip(Cause::ListedAgain);
                continue;
            }
            rows.put(Role::Benchmark, "name", name.strip_suffix(&format!(" - {unit}")).unwrap_or(&name));
            rows.put(Role::Tag, "suite", suite);
            rows.put_value(Role::Revision, "commit", &commit["id"]);
            rows.put_value(Role::Order, "commit time", &commit["timestamp"]);
            rows.put_value(Role::Date, "date", &run["date"]);
            rows.put(Role::Repository, "repository", text(&commit["url"]).split("/commit/").next().unwrap_or_default());
            rows.metric_with("value", unit.trim(), stated, false, &text(&bench["value"]));
            rows.end();
        }
    }
}
