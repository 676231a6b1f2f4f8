//! The words for a point, shared by tooltips and panels.

use super::model::{Detail, Tone};
use benchscope_core::{
    analysis::label,
    metric::{Better, Meaning},
    state::{Edit, Param},
    store::{BENCHMARK, ConfigId, MetricId, Period, PointId, RevisionId, Store},
    text::{date, number::counted},
};

/// The day or days of a point's measurements.
pub fn dates(store: &Store, point: PointId, period: Period) -> Option<String> {
    let (first, last) = store.dates(point, period);
    let (first, last) = (date::day(first), date::day(last));
    (!first.is_empty()).then(|| if first == last { first } else { format!("{first} to {last}") })
}

/// Each setting of a configuration, with its name.
pub fn settings(store: &Store, config: ConfigId) -> impl Iterator<Item = (String, String)> {
    let present = store.dims.iter().skip(BENCHMARK.at() + 1).filter(move |dim| dim.code(config) != 0);
    present.map(move |dim| (dim.name().into(), dim.label(config).into()))
}

/// A revision as a list of choices names it.
pub fn revision_option(store: &Store, id: RevisionId) -> (String, String) {
    let revision = store.revision(id);
    (revision.name().into(), [revision.short.clone(), date::day(revision.date)].join("  ").trim_end().into())
}

pub fn direction(meaning: &Meaning) -> String {
    match meaning.better {
        Better::Lower => format!("Lower {} is better.", meaning.title),
        Better::Higher => format!("Higher {} is better.", meaning.title),
        Better::Unknown => String::new(),
    }
}

/// Whether a ratio of new to old is a gain or a loss.
pub fn tone(ratio: f64, meaning: &Meaning) -> Tone {
    match meaning.better {
        Better::Unknown => Tone::Warning,
        better if (ratio - 1.0) * better.loss_sign() > 0.0 => Tone::Bad,
        _ => Tone::Good,
    }
}

pub fn open_point(store: &Store, point: PointId) -> Vec<Edit> {
    vec![Edit::text(Param::Point, &label::point_id(store, point))]
}

/// The tooltip of one metric at one point. A click opens its repeats.
pub fn point(store: &Store, title: String, point: PointId, metric: MetricId, period: Period) -> Detail {
    let mut detail = Detail { title, facts: Vec::new(), edits: open_point(store, point) };
    let meaning = store.meaning(metric);
    if let Some(summary) = store.summary(point, metric, period) {
        detail.fact(&meaning.title, meaning.unit.show(summary.median));
        let range = format!(", {} to {}", meaning.unit.show(summary.min), meaning.unit.show(summary.max));
        detail.fact("median of", counted(summary.repeats, "repeat") + if summary.repeats > 1 { &range } else { "" });
    }
    let revision = store.revision(store.revision_of(point));
    detail.facts.extend((!revision.label.is_empty()).then(|| ("revision".into(), revision.short.clone())));
    detail.facts.extend(dates(store, point, period).map(|dates| ("measured".into(), dates)));
    detail
}
