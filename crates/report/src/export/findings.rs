//! Explore's findings as records and as a document.

use super::{
    document::{Document, Section, filter_note},
    records::{Records, Syntax, object},
};
use crate::{present::finding::FindingPresenter, wording::number::grouped};
use benchscope_core::{
    analysis::explore::{Bracket, Claim, Finding, Scaling},
    sort::distinct,
    state::{Filters, View},
    store::{BENCHMARK, Store},
    text::number::exact,
};
use serde_json::{Map, Value, json};

const COLUMNS: [&str; 15] = [
    "kind",
    "text",
    "detail",
    "series",
    "value",
    "between",
    "benchmarks",
    "metric",
    "x",
    "ratio",
    "cliffs",
    "winner",
    "loser",
    "knee",
    "floor",
];

/// Findings, with the chart that they are about.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub scaling: &'a Scaling,
    pub findings: &'a [Finding],
}

/// `None` stands for data that has no curves.
pub fn records(store: &Store, found: Option<Found>, syntax: Syntax) -> String {
    let mut rows = Vec::new();
    if let Some(Found { scaling, findings }) = found {
        let presenter = FindingPresenter::new(store, scaling);
        rows.extend(findings.iter().map(|finding| record(store, scaling, &presenter, finding)));
    }
    Records::of_objects(syntax, &COLUMNS, &rows)
}

fn record(store: &Store, scaling: &Scaling, presenter: &FindingPresenter, finding: &Finding) -> Map<String, Value> {
    let item = presenter.item(finding);
    let benchmarks = finding.curves.iter().map(|&at| store.dim(BENCHMARK).label(scaling.curves[at].series.config));
    let mut record = object(json!({
        "text": item.text,
        "detail": item.detail.trim(),
        "series": finding.curves.iter().map(|&at| &presenter.names[at]).collect::<Vec<_>>(),
        "benchmarks": distinct(benchmarks),
        "metric": store.meaning(scaling.metric).name,
        "x": store.dim(scaling.lines.x).name(),
    }));
    record.extend(object(claim(store, &finding.claim)));
    record
}

fn claim(store: &Store, claim: &Claim) -> Value {
    let between = |bracket: &Bracket| sizes(bracket.from, bracket.to);
    match claim {
        Claim::Period { period, ratio, cliffs } => {
            json!({"kind": "period", "value": period, "ratio": ratio, "cliffs": cliffs.iter().map(between).collect::<Vec<_>>()})
        }
        Claim::Cliff { bracket, ratio } => json!({"kind": "cliff", "between": between(bracket), "ratio": ratio}),
        Claim::Padding { from, to, ratio } => json!({"kind": "padding", "between": sizes(*from, *to), "ratio": ratio}),
        Claim::Crossover { tag, winner, loser, from, to, .. } => {
            let tag = store.dim(*tag);
            json!({"kind": "crossover", "between": sizes(*from, *to), "winner": tag.text(*winner), "loser": tag.text(*loser)})
        }
        Claim::AlwaysBest { tag, winner, .. } => json!({"kind": "best", "winner": store.dim(*tag).text(*winner)}),
        Claim::OftenBest { tag, winner, shapes } => {
            json!({"kind": "lead", "winner": store.dim(*tag).text(*winner), "value": shapes.count as f64 / shapes.of as f64})
        }
        Claim::Exponent(power) => {
            json!({"kind": "exponent", "value": power.exponent, "knee": power.knee, "floor": power.floor})
        }
        Claim::Flat(power) => {
            json!({"kind": "flat", "value": power.exponent, "knee": power.knee, "floor": power.floor})
        }
    }
}

/// Whole sizes go without a fraction, and infinity is text, as in any other cell.
fn sizes(from: f64, to: f64) -> [Value; 2] {
    [from, to].map(exact).map(|text| serde_json::from_str(&text).unwrap_or(Value::String(text)))
}

pub const NO_CURVES: &str = "No axis makes a curve here, so there is nothing to find.";

/// What the findings are about: the filters, Explore's own among them, and the series that were left out.
pub fn scope(scaling: &Scaling, filters: &Filters) -> Vec<String> {
    let mut notes = Vec::from_iter(filter_note(filters, View::Explore, &[]));
    if scaling.curves.len() < scaling.all.len() {
        notes.push(format!("This covers {} of {} series.", scaling.curves.len(), grouped(scaling.all.len())));
    }
    notes
}

pub fn document(store: &Store, found: Option<Found>, filters: &Filters) -> Document {
    let Some(Found { scaling, findings }) = found else {
        let notes = [NO_CURVES.into()].into_iter().chain(filter_note(filters, View::Explore, &[])).collect();
        return vec![Section { notes, ..Section::new("Findings") }];
    };
    let presenter = FindingPresenter::new(store, scaling);
    let mut section = Section::new(format!(
        "Findings: {} against {}",
        store.meaning(scaling.metric).label(),
        store.dim(scaling.lines.x).name()
    ));
    section.items = findings.iter().map(|finding| presenter.item(finding)).collect();
    if findings.is_empty() {
        section.notes.push(presenter.why_none().into());
    }
    section.notes.extend(presenter.advice());
    section.notes.extend(scope(scaling, filters));
    vec![section]
}
