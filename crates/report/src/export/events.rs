//! The events of several metrics' histories, the weightiest first, as records and as a document.

use super::{
    document::{Document, Section, filter_note},
    records::{Records, Syntax, object},
};
use crate::{
    model::Item,
    present::event::{self, EventPresenter},
    wording::{number::grouped, phrase, verdict},
};
use benchscope_core::{
    analysis::history::{self, Event, History, MachineChange},
    sort::distinct,
    state::{Filters, View},
    store::{BENCHMARK, Store},
    text::date,
};
use serde_json::{Map, Value, json};

const COLUMNS: [&str; 13] = [
    "kind",
    "metric",
    "last_good",
    "first_bad",
    "ratio",
    "configurations",
    "confirmed",
    "verdict",
    "date",
    "benchmarks",
    "where",
    "machine",
    "commit_url",
];

/// The metrics that a note lists.
const MOST_NAMED: usize = 12;

fn presenters<'a>(store: &'a Store, histories: &'a [History]) -> Vec<EventPresenter<'a>> {
    histories.iter().map(|history| EventPresenter::new(store, history)).collect()
}

pub fn records(store: &Store, histories: &[History], syntax: Syntax) -> String {
    let presenters = presenters(store, histories);
    let events = history::all_events(histories).into_iter();
    let rows: Vec<_> = events.map(|(at, event)| record(store, &histories[at], &presenters[at], event)).collect();
    Records::of_objects(syntax, &COLUMNS, &rows)
}

fn record(store: &Store, history: &History, presenter: &EventPresenter, event: &Event) -> Map<String, Value> {
    let (meaning, first_bad) = (store.meaning(event.metric), store.revision(event.first_bad));
    let machine_change = |&MachineChange { dim, before, after }: &MachineChange| {
        let dim = store.dim(dim);
        json!({"field": dim.name(), "before": dim.text(before), "after": dim.text(after)})
    };
    let benchmarks = distinct(event.tracks.iter().map(|&at| store.dim(BENCHMARK).label(history.tracks[at].config())));
    object(json!({
        "kind": event.kind,
        "metric": meaning.name,
        "last_good": store.revision(event.last_good).label,
        "first_bad": first_bad.label,
        "ratio": event.ratio,
        "configurations": event.tracks.len(),
        "confirmed": event.is_confirmed,
        "verdict": verdict::name(event.verdict),
        "date": date::day(first_bad.date),
        "benchmarks": benchmarks,
        "where": presenter.place(event, history.region(store, event).as_ref()),
        "machine": event.machine.iter().map(machine_change).collect::<Vec<_>>(),
        "commit_url": presenter.commit_address(event),
    }))
}

pub fn document(store: &Store, histories: &[History], filters: &Filters) -> Document {
    let (presenters, events) = (presenters(store, histories), history::all_events(histories));
    let mut section = Section::new(format!("Change points ({})", grouped(events.len())));
    for (at, event) in events {
        let Item { text, detail, tone, .. } = presenters[at].item(event);
        section.items.push(Item {
            detail,
            tone,
            ..Item::new(format!("{} at {text}", store.meaning(event.metric).name))
        });
    }
    section.notes.extend(why_none(store, histories).map(Into::into));
    let metrics: Vec<&str> = histories.iter().map(|history| store.meaning(history.metric).name.as_str()).collect();
    let series = histories.iter().map(|history| history.tracks.len()).sum();
    section.notes.push(format!("This covers {}.", phrase::first_of(&metrics, MOST_NAMED)));
    section.notes.push(event::method(store, series));
    section.notes.extend(filter_note(filters, View::History, &[]));
    vec![section]
}

/// Why there is no event, if there is none.
pub fn why_none(store: &Store, histories: &[History]) -> Option<&'static str> {
    if histories.iter().any(|history| !history.events.is_empty()) {
        return None;
    }
    let measured = histories.iter().filter(|history| !history.tracks.is_empty());
    Some(match measured.max_by_key(|history| history.is_long_enough()) {
        None => event::NO_TRACKS,
        Some(history) if !history.spans_time(store) => event::NEEDS_TIME,
        Some(history) => event::why_none(history),
    })
}
