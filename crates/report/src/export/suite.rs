//! Suite summaries of every setting in the dashboard's two forms, as CSV and JSON.

use super::records::{Records, Syntax, object};
use crate::wording::verdict;
use benchscope_core::{
    analysis::suite::{SuiteCell, SuiteQuestion, SuiteSeries},
    harness::pytorch::suite::{Figure, Group, Measure, Workflow},
    stats,
    text::date,
};
use serde_json::{Map, Value, json};

type Record = Map<String, Value>;

fn group_info(Group { setting, suite, compiler }: &Group, measure: Measure) -> Record {
    object(json!({
        "dtype": setting.dtype,
        "arch": setting.arch,
        "device": setting.device,
        "suite": suite,
        "compiler": compiler,
        "metric": measure,
        "mode": setting.mode,
    }))
}

fn iso(ms: f64) -> String {
    date::format(ms, "%Y-%m-%dT%H:%M:%SZ")
}

/// Its keys start with `prefix`.
fn point(prefix: &str, workflow: &Workflow, figure: Option<Figure>) -> Record {
    let fields = object(json!({
        "workflow_id": workflow.id,
        "commit": workflow.commit,
        "branch": workflow.branch,
        "granularity_bucket": iso(workflow.date),
        "value": figure.map(|figure| figure.value),
        "count": figure.map(|figure| figure.count),
        "total_count": figure.map(|figure| figure.total),
    }));
    fields.into_iter().map(|(name, value)| (format!("{prefix}{name}"), value)).collect()
}

fn all_series(question: &SuiteQuestion) -> Vec<SuiteSeries> {
    let of_measure = |measure| {
        question.all_groups().into_iter().map(move |group| question.series(measure, group, &question.suites.workflows))
    };
    Measure::ALL.into_iter().flat_map(of_measure).collect()
}

fn points(question: &SuiteQuestion, series: &SuiteSeries) -> Vec<Record> {
    let measured = question.suites.workflows.iter().zip(&series.figures).filter(|(_, figure)| figure.is_some());
    measured.map(|(workflow, &figure)| point("", workflow, figure)).collect()
}

pub fn series_json(question: &SuiteQuestion) -> String {
    let (start, end) = stats::extent(question.suites.workflows.iter().map(|workflow| workflow.date));
    let entry = |series: &SuiteSeries| {
        let data = points(question, series);
        json!({"group_info": group_info(&series.group, series.measure), "num_of_dp": data.len(), "data": data})
    };
    let all: Vec<Value> = all_series(question).iter().map(entry).collect();
    format!("{:#}\n", json!({"time_series": all, "time_range": {"start": iso(start), "end": iso(end)}}))
}

pub fn series_csv(question: &SuiteQuestion) -> String {
    let mut rows = Vec::new();
    for series in all_series(question) {
        let info = group_info(&series.group, series.measure);
        rows.extend(points(question, &series).into_iter().map(|point| info.clone().into_iter().chain(point).collect()));
    }
    csv(&rows)
}

fn table(question: &SuiteQuestion) -> Vec<Record> {
    let rows = question.table(&question.all_groups()).into_iter().map(|SuiteCell { measure, group, judged }| {
        let mut row = group_info(&group, measure);
        if let Some(base) = &question.base {
            row.extend(point("base_", base, judged.figures.base));
        }
        row.extend(point("new_", &question.new, judged.figures.new));
        row.extend(object(json!({"change": judged.change.map(verdict::name), "below_floor": judged.is_below_floor})));
        row
    });
    rows.collect()
}

pub fn table_json(question: &SuiteQuestion) -> String {
    format!("{:#}\n", json!({"rows": table(question)}))
}

pub fn table_csv(question: &SuiteQuestion) -> String {
    csv(&table(question))
}

fn csv(rows: &[Record]) -> String {
    let columns: Vec<&String> = rows.iter().take(1).flat_map(Map::keys).collect();
    Records::of_objects(Syntax::Csv, &columns, rows)
}
