//! The summaries: a row for each configuration, revision and metric, or one for each point with all of its samples.

use super::{
    document::{Document, Section},
    records::{Records, Syntax, setting_columns},
};
use crate::{
    model::{Cell, Heading, Row},
    wording::number::{Show, grouped},
};
use benchscope_core::{
    analysis::selection::Selection,
    column::Field,
    harness::sample_summary,
    metric::Better,
    store::{BENCHMARK, DimId, MetricId, PointId, Store, Summary},
};

pub const NO_VALUES: &str = "No measurement with a value matches the filters.";

const FIGURES: [&str; 8] = ["metric", "unit", "repeats", "median", "mean", "min", "max", "better"];

/// The columns that name a point: `benchmark,rev,host,hardware`, then tags and axes.
struct Keys {
    machine: [Option<DimId>; 2],
    settings: Vec<DimId>,
}

impl Keys {
    fn new(selection: &Selection) -> Self {
        let store = selection.store;
        let mut settings = selection.dim_ids();
        settings.retain(|&dim| store.is_tag(dim) || store.is_axis(dim));
        Self { machine: [Field::Host, Field::Hardware].map(|field| store.find_dim(&field)), settings }
    }

    fn fixed_columns() -> Vec<&'static str> {
        sample_summary::MARK.split_terminator(',').collect()
    }

    fn write(&self, records: &mut Records, store: &Store, point: PointId) {
        let config = store.config_of(point);
        records.text(store.dim(BENCHMARK).label(config));
        records.text(&store.revision(store.revision_of(point)).label);
        for dim in self.machine {
            records.text(dim.map_or("", |dim| store.dim(dim).label(config)));
        }
        records.settings(store, &self.settings, config);
    }
}

/// The summary of each metric that a point has.
fn summaries(selection: &Selection, point: PointId) -> impl Iterator<Item = (MetricId, Summary)> {
    let Selection { store, period, .. } = *selection;
    let metrics = store.benchmark_of(store.config_of(point)).metrics.iter();
    metrics.filter_map(move |&metric| Some((metric, store.summary(point, metric, period)?)))
}

pub fn has_values(selection: &Selection) -> bool {
    selection.points().any(|point| summaries(selection, point).next().is_some())
}

/// `lower`, `higher` or nothing.
pub(super) fn direction(better: Better) -> &'static str {
    match better {
        Better::Lower => "lower",
        Better::Higher => "higher",
        Better::Unknown => "",
    }
}

pub fn records(selection: &Selection, syntax: Syntax) -> String {
    write_rows(header(selection, syntax), selection, selection.points())
}

pub fn csv_header(selection: &Selection) -> String {
    header(selection, Syntax::Csv).finish()
}

/// The rows of some points, so that threads can share the work.
pub fn csv_rows(selection: &Selection, points: &[PointId]) -> String {
    write_rows(Records::more_csv(), selection, points.iter().copied())
}

fn header(selection: &Selection, syntax: Syntax) -> Records {
    let fixed = Keys::fixed_columns();
    let settings = setting_columns(selection.store, &Keys::new(selection).settings, &[&fixed[..], &FIGURES].concat());
    let columns: Vec<&str> = fixed.iter().copied().chain(settings.iter().map(String::as_str)).chain(FIGURES).collect();
    Records::new(syntax, &columns)
}

fn write_rows(mut records: Records, selection: &Selection, points: impl Iterator<Item = PointId>) -> String {
    let (store, keys) = (selection.store, Keys::new(selection));
    for point in points {
        let mut opening = None;
        for (metric, summary) in summaries(selection, point) {
            let meaning = store.meaning(metric);
            records.start_row(&mut opening, |records| keys.write(records, store, point));
            records.text(&meaning.name);
            records.text(&meaning.unit.symbol);
            records.numbers([summary.repeats as f64, summary.median, summary.mean, summary.min, summary.max]);
            records.text(direction(meaning.better));
            records.end_row();
        }
    }
    records.finish()
}

/// A table for each benchmark. The settings that are the same throughout stand once, below it.
pub fn document(selection: &Selection) -> Document {
    let store = selection.store;
    let points: Vec<PointId> = selection.points().collect();
    let benchmark = |point: &PointId| store.dim(BENCHMARK).code(store.config_of(*point));
    let mut sections: Document = points
        .chunk_by(|a, b| benchmark(a) == benchmark(b))
        .map(|points| benchmark_section(selection, points))
        .collect();
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() {
        sections.push(Section { notes: vec![NO_VALUES.into()], ..Section::default() });
    }
    sections
}

fn benchmark_section(selection: &Selection, points: &[PointId]) -> Section {
    let store = selection.store;
    let configs: Vec<_> = points.iter().map(|&point| store.config_of(point)).collect();
    let dims = store
        .benchmark_of(configs[0])
        .dims
        .iter()
        .map(|size| store.dim(size.dim))
        .filter(|dim| dim.field != Field::Benchmark);
    let (varying, constant): (Vec<_>, Vec<_>) = dims.partition(|dim| dim.differs_among(&configs));
    let revision = |point: PointId| store.revision(store.revision_of(point));
    let has_revisions = points.iter().any(|&point| store.revision_of(point) != store.revision_of(points[0]));

    let mut section = Section::new(store.dim(BENCHMARK).label(configs[0]));
    section.headings.extend(varying.iter().map(|dim| Heading::of_dim(dim)));
    section.headings.extend(has_revisions.then(|| Heading::text("revision")));
    section.headings.push(Heading::text("metric"));
    section.headings.extend(["repeats", "median", "mean", "min", "max"].map(Heading::number));
    for (&point, &config) in points.iter().zip(&configs) {
        for (metric, summary) in summaries(selection, point) {
            let meaning = store.meaning(metric);
            let mut row: Row = varying.iter().map(|dim| dim.label(config)).collect();
            row.cells.extend(has_revisions.then(|| Cell::from(&revision(point).short)));
            row.cells.extend([Cell::from(&meaning.name), grouped(summary.repeats).into()]);
            row.cells.extend(
                [summary.median, summary.mean, summary.min, summary.max].map(|value| meaning.unit.show(value).into()),
            );
            section.rows.push(row);
        }
    }
    let stated = constant.iter().filter(|dim| dim.has(configs[0]));
    let mut fixed: Vec<String> = stated.map(|dim| format!("{}={}", dim.name(), dim.label(configs[0]))).collect();
    if !has_revisions && !revision(points[0]).label.is_empty() {
        fixed.push(format!("revision={}", revision(points[0]).short));
    }
    section.notes.extend((!fixed.is_empty()).then(|| format!("In every row: {}.", fixed.join(" · "))));
    section
}

/// The layout that [`sample_summary`] reads back: the key, a count, each mean and median, then all samples.
pub fn samples(selection: &Selection) -> String {
    let Selection { store, period, .. } = *selection;
    let (keys, metrics) = (Keys::new(selection), selection.metrics(true));
    let meanings = || metrics.iter().map(|&metric| store.meaning(metric));
    let declared =
        |&dim: &DimId| format!("{}.{}", if store.is_axis(dim) { "shape" } else { "tags" }, store.dim(dim).name());
    let mut columns: Vec<String> = Keys::fixed_columns().into_iter().map(Into::into).collect();
    columns.extend(keys.settings.iter().map(declared));
    columns.push("sample_num".into());
    columns
        .extend(meanings().flat_map(|meaning| ["mean", "median"].map(|figure| format!("{figure}_{}", meaning.name))));
    columns.extend(meanings().map(|meaning| format!("{} [{}]", meaning.name, meaning.unit.symbol)));
    let mut records = Records::new(Syntax::Csv, &columns);
    for point in selection.points() {
        let lists: Vec<Vec<f64>> =
            metrics.iter().map(|&metric| store.samples(point, metric, period).collect()).collect();
        let Some(count) = lists.iter().map(Vec::len).max().filter(|&count| count > 0) else { continue };
        keys.write(&mut records, store, point);
        records.number(count as f64);
        for &metric in &metrics {
            let summary = store.summary(point, metric, period);
            records.numbers(summary.map_or([f64::NAN; 2], |summary| [summary.mean, summary.median]));
        }
        for list in &lists {
            records.numbers((0..count).map(|at| list.get(at).copied().unwrap_or(f64::NAN)));
        }
        records.end_row();
    }
    records.finish()
}
