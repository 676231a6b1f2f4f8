//! The measurements behind the current view as one JSONL file, for a link that cannot hold all the files.

use super::pack::MOST_FILE_BYTES;
use benchscope_core::{
    analysis::filter::Selection,
    column::Field,
    state::{View, ViewState},
    store::{PointId, Reading, Store},
    text::date,
};
use serde_json::{Map, Value, json};

/// The file, and the state that shows it the same way. `None` if even this is too large.
pub fn extract(store: &Store, state: &ViewState) -> Option<(String, ViewState)> {
    let view = state.view.unwrap_or_default();
    let mut selection = Selection::new(store, state, view);
    let named = |names: [&Option<String>; 2]| {
        names.into_iter().flatten().filter_map(|name| store.find_revision(name)).collect::<Vec<_>>()
    };
    if view == View::Compare && state.by == Field::Revision {
        let sides = named([&state.base, &state.new]);
        selection.revisions = Some(store.revision_ids().map(|id| sides.contains(&id)).collect());
    } else if view == View::Compare {
        selection = selection.without(|dim| store.dim(dim).field == state.by);
    } else if let Some(mask) = &mut selection.revisions {
        let baseline = named([&state.baseline, &None]);
        *mask = store.revision_ids().map(|id| mask.kept[id.at()] || baseline.contains(&id)).collect();
    }
    let mut text = String::new();
    for (point, run) in
        selection.points().flat_map(|point| store.runs(point, selection.period).map(move |run| (point, run)))
    {
        text += &format!("{}\n", record(store, point, run));
        if text.len() > MOST_FILE_BYTES {
            return None;
        }
    }
    // The file holds roles, merges and formulas as they came out. Units and directions that a name may not spell are stated.
    let meanings = || selection.metrics(true).into_iter().map(|id| store.meaning(id));
    let units = meanings()
        .filter(|meaning| !meaning.unit.symbol.is_empty())
        .map(|meaning| (meaning.name.clone(), meaning.unit.symbol.clone()))
        .collect();
    let reading = Reading {
        units,
        better: meanings().map(|meaning| (meaning.name.clone(), meaning.better)).collect(),
        ..Reading::default()
    };
    Some((text, ViewState { reading, ..state.clone() }))
}

fn record(store: &Store, point: PointId, run: u32) -> Value {
    let (config, revision) = (store.config_of(point), store.revision_of(point));
    let mut record = Map::new();
    let mut put = |name: String, value: Value| drop(record.insert(name, value));
    for dim in store.dims.iter().filter(|dim| dim.code(config) != 0) {
        let prefix = match dim.field {
            Field::Tag(_) => "tags.",
            Field::Axis(_) => "shape.",
            _ => "",
        };
        put(format!("{prefix}{}", dim.name()), json!(dim.label(config)));
    }
    let own = store.revision(revision);
    let texts = [
        ("rev", own.label.clone()),
        ("branch", own.branch.clone()),
        ("date", date::format(store.date(run), "%Y-%m-%dT%H:%M:%S%.fZ")),
    ];
    texts.into_iter().filter(|own| !own.1.is_empty()).for_each(|(name, text)| put(name.into(), json!(text)));
    put("commit_position".into(), json!(revision.0));
    put("status".into(), json!(if store.has_failed(run) { "failed" } else { "ok" }));
    for (metric, value) in
        store.metrics.iter().map(|metric| (metric, metric.values.get(run))).filter(|own| !own.1.is_nan())
    {
        put(format!("metrics.{}", metric.meaning.name), json!(value));
    }
    record.into()
}
