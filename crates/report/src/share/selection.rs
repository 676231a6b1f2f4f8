//! The measurements behind the current view as one JSONL file, for a link that cannot hold all the files.

use crate::link::pack::MOST_FILE_BYTES;
use benchscope_core::{
    analysis::selection::Selection,
    column::Field,
    state::{View, ViewState},
    store::{MeasurementId, PointId, Reading, RevisionId, Store},
    text::date,
};
use serde_json::{Map, Value, json};

/// The file, and the state that shows it the same way. `None` if even this is too large.
pub fn extract(store: &Store, state: &ViewState) -> Option<(String, ViewState)> {
    let selection = selection(store, state);
    let mut text = String::new();
    for point in selection.points() {
        for measurement in store.measurements(point, selection.period) {
            text += &format!("{}\n", record(store, point, measurement));
            if text.len() > MOST_FILE_BYTES {
                return None;
            }
        }
    }
    // The file holds roles, merges and formulas as they came out. Units and directions that a name may not spell are stated.
    let mut reading = Reading::default();
    for meaning in selection.metrics(true).into_iter().map(|id| store.meaning(id)) {
        if !meaning.unit.symbol.is_empty() {
            reading.units.insert(meaning.name.clone(), meaning.unit.symbol.clone());
        }
        reading.better.insert(meaning.name.clone(), meaning.better);
    }
    Some((text, ViewState { reading, ..state.clone() }))
}

/// What the filters keep, with the sides of a comparison or the baseline.
fn selection<'a>(store: &'a Store, state: &ViewState) -> Selection<'a> {
    let view = state.view.unwrap_or_default();
    let mut selection = Selection::new(store, &state.filters, view);
    let find = |name: &Option<String>| store.find_revision(name.as_ref()?);
    if view == View::Compare && state.compare.by == Field::Revision {
        let sides: Vec<RevisionId> = state.compare.sides.as_ref().into_iter().filter_map(find).collect();
        selection.revisions = Some(store.revision_ids().map(|id| sides.contains(&id)).collect());
    } else if view == View::Compare {
        selection = selection.without(|dim| store.dim(dim).field == state.compare.by);
    } else if let Some(mask) = &mut selection.revisions {
        let baseline = find(&state.explore.baseline);
        *mask = store.revision_ids().map(|id| mask.kept[id.at()] || baseline == Some(id)).collect();
    }
    selection
}

fn record(store: &Store, point: PointId, measurement: MeasurementId) -> Value {
    let (config, revision) = (store.config_of(point), store.revision_of(point));
    let mut record = Map::new();
    for dim in store.dims.iter().filter(|dim| dim.has(config)) {
        let prefix = match dim.field {
            Field::Tag(_) => "tags.",
            Field::Axis(_) => "shape.",
            _ => "",
        };
        record.insert(format!("{prefix}{}", dim.name()), json!(dim.label(config)));
    }
    let date = date::format(store.date(measurement), "%Y-%m-%dT%H:%M:%S%.fZ");
    for (name, text) in
        [("rev", &store.revision(revision).label), ("branch", &store.revision(revision).branch), ("date", &date)]
    {
        if !text.is_empty() {
            record.insert(name.into(), json!(text));
        }
    }
    record.insert("commit_position".into(), json!(revision));
    record.insert("status".into(), json!(if store.has_failed(measurement) { "failed" } else { "ok" }));
    for metric in store.metrics.iter().filter(|metric| !metric.value(measurement).is_nan()) {
        record.insert(format!("metrics.{}", metric.meaning.name), json!(metric.value(measurement)));
    }
    record.into()
}
