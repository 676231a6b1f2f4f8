//! Suite summaries in their two forms, as CSV and JSON.

use super::Csv;
use benchscope_core::{
    analysis::suite::{
        Figure, Group, Measure, Suites, Workflow, {self},
    },
    stats,
    text::date,
};
use serde_json::{Map, Value, json};

type Record = Map<String, Value>;

fn record(parts: impl IntoIterator<Item = Value>) -> Record {
    parts
        .into_iter()
        .filter_map(|part| if let Value::Object(fields) = part { Some(fields) } else { None })
        .flatten()
        .collect()
}

fn group_info(Group { setting, suite, compiler }: &Group, measure: Measure) -> Value {
    json!({"dtype": setting.dtype, "arch": setting.arch, "device": setting.device, "suite": suite, "compiler": compiler, "metric": measure.names().0, "mode": setting.mode})
}

fn iso(ms: f64) -> String {
    date::format(ms, "%Y-%m-%dT%H:%M:%SZ")
}

fn point(prefix: &str, workflow: &Workflow, figure: Option<Figure>) -> Value {
    let fields = [
        ("workflow_id", json!(workflow.id)),
        ("commit", json!(workflow.commit)),
        ("branch", json!(workflow.branch)),
        ("granularity_bucket", json!(iso(workflow.date))),
        ("value", json!(figure.map(|figure| figure.value))),
        ("count", json!(figure.map(|figure| figure.count))),
        ("total_count", json!(figure.map(|figure| figure.total))),
    ];
    fields.into_iter().map(|(name, value)| (format!("{prefix}{name}"), value)).collect()
}

/// Each group and measure, with its points.
fn series(suites: &Suites) -> Vec<(Value, Vec<Value>)> {
    let all = Measure::ALL.into_iter().flat_map(|measure| suites.groups.iter().map(move |group| (measure, group))).map(
        |(measure, (group, runs))| {
            let points = suites.workflows.iter().filter_map(|workflow| {
                Some(point("", workflow, Some(suite::figure(measure, &group.compiler, runs.get(&workflow.id)?, None))))
            });
            (group_info(group, measure), points.collect())
        },
    );
    all.collect()
}

pub fn series_json(suites: &Suites) -> String {
    let (start, end) = stats::extent(suites.workflows.iter().map(|workflow| workflow.date));
    let all: Vec<Value> = series(suites)
        .into_iter()
        .map(|(info, data)| json!({"group_info": info, "num_of_dp": data.len(), "data": data}))
        .collect();
    format!("{:#}\n", json!({"time_series": all, "time_range": {"start": iso(start), "end": iso(end)}}))
}

pub fn series_csv(suites: &Suites) -> String {
    csv(series(suites)
        .into_iter()
        .flat_map(|(info, data)| data.into_iter().map(move |point| record([info.clone(), point])))
        .collect())
}

fn table(suites: &Suites, base: Option<&Workflow>, new: &Workflow) -> Vec<Record> {
    let rows = Measure::ALL.into_iter().flat_map(|measure| suites.groups.iter().map(move |group| (measure, group))).map(|(measure, (group, runs))| {
        let judged = suite::judge(measure, &group.compiler, base.and_then(|base| runs.get(&base.id)), runs.get(&new.id));
        let verdict = json!({"change": judged.is_better.map(|is_better| if is_better { "better" } else { "worse" }), "below_floor": judged.is_below_floor});
        record([group_info(group, measure)].into_iter().chain(base.map(|base| point("base_", base, judged.base))).chain([point("new_", new, judged.new), verdict]))
    });
    rows.collect()
}

pub fn table_json(suites: &Suites, base: Option<&Workflow>, new: &Workflow) -> String {
    format!("{:#}\n", json!({"rows": table(suites, base, new)}))
}

pub fn table_csv(suites: &Suites, base: Option<&Workflow>, new: &Workflow) -> String {
    csv(table(suites, base, new))
}

fn csv(records: Vec<Record>) -> String {
    let mut csv = Csv::default();
    csv.texts(records.iter().take(1).flat_map(Map::keys).map(String::as_str));
    csv.end_row();
    for record in &records {
        for value in record.values() {
            match value {
                Value::String(text) => csv.text(text),
                Value::Bool(flag) => csv.text(&flag.to_string()),
                other => csv.numbers([other.as_f64().unwrap_or(f64::NAN)]),
            }
        }
        csv.end_row();
    }
    csv.finish()
}
