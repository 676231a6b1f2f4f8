//! The tooltip of a point, and the click that opens its repeats.

use crate::{
    link::{Edit, Param},
    model::Detail,
    wording::number::{Show, counted},
};
use benchscope_core::{
    analysis::identity,
    store::{MetricId, Period, PointId, Store},
    text::date,
};

pub fn open(store: &Store, point: PointId) -> Vec<Edit> {
    vec![Edit::text(Param::Point, &identity::point_id(store, point))]
}

pub fn detail(store: &Store, title: String, point: PointId, metric: MetricId, period: Period) -> Detail {
    let mut detail = Detail { title, facts: Vec::new(), edits: open(store, point) };
    let meaning = store.meaning(metric);
    if let Some(summary) = store.summary(point, metric, period) {
        detail.fact(&meaning.title, meaning.unit.show(summary.median));
        let range = format!(", {} to {}", meaning.unit.show(summary.min), meaning.unit.show(summary.max));
        detail.fact("median of", counted(summary.repeats, "repeat") + if summary.repeats > 1 { &range } else { "" });
    }
    let revision = store.revision(store.revision_of(point));
    if !revision.label.is_empty() {
        detail.fact("revision", &revision.short);
    }
    let (first, last) = store.dates(point, period);
    let (first, last) = (date::day(first), date::day(last));
    if !first.is_empty() {
        detail.fact("measured", if first == last { first } else { format!("{first} to {last}") });
    }
    detail
}
