//! Raw measurements as a table, and the drawer with the repeats behind one point.

use super::context::Context;
use crate::{
    model::{Block, Cell, Heading, Item, Panel, Row, Tone},
    wording::{label, number::counted, reading},
};
use benchscope_core::{
    analysis::{identity, settle::Absent},
    column::Role,
    store::{BENCHMARK, ConfigId, DimId, MeasurementId, MetricId, Period, PointId, Store},
    text::{date, number::exact},
};

/// A wider table is slow to draw, and the Sample summary CSV has every metric.
const MOST_METRICS: usize = 40;

/// The repeats of the open point.
pub fn drawer(cx: &mut Context) -> Option<Panel> {
    let Some(point) = open_point(cx) else {
        let id = cx.inquiry.state.chart.point.take()?;
        cx.inquiry.absences.note(Absent::Point(id));
        return None;
    };
    let mut drawer = titled(cx.store, cx.store.config_of(point)).with(table(cx, &[point], Vec::new(), Period::ALL));
    drawer
        .notes
        .push(format!("These come from {} of the harness.", counted(cx.store.runs(point, Period::ALL).len(), "run")));
    Some(drawer)
}

pub fn open_point(cx: &Context) -> Option<PointId> {
    identity::find_point(cx.store, cx.state().chart.point.as_ref()?)
}

/// A drawer for a configuration, with its settings.
pub fn titled(store: &Store, config: ConfigId) -> Panel {
    let settings = Item { tone: Tone::Muted, ..Item::new(label::all_settings(store, config)) };
    Panel::new("drawer", store.dim(BENCHMARK).label(config), 12).with(Block::List(vec![settings]))
}

pub fn metrics_of(store: &Store, points: &[PointId]) -> Vec<MetricId> {
    let is_measured =
        |&metric: &MetricId| points.iter().any(|&point| store.samples(point, metric, Period::ALL).next().is_some());
    store.metric_ids().filter(is_measured).collect()
}

/// The repeats of a few points, with the dimensions in which those may differ.
pub fn table(cx: &mut Context, points: &[PointId], dims: Vec<DimId>, period: Period) -> Block {
    let store = cx.store;
    let repeats_of = |&point: &PointId| store.measurements(point, period).map(move |measurement| (point, measurement));
    let repeats: Vec<(PointId, MeasurementId)> = points.iter().flat_map(repeats_of).collect();
    let columns = Columns::new(store, dims, metrics_of(store, points));
    cx.table("repeats", "Raw repeats", columns.headings(store), repeats.len(), move |store, at| {
        let (point, measurement) = repeats[at];
        columns.row(store, point, measurement)
    })
}

/// What a table shows of each measurement: where it came from, some dimensions and metrics, and its notes.
pub struct Columns {
    dims: Vec<DimId>,
    metrics: Vec<MetricId>,
    has_revisions: bool,
    has_notes: bool,
}

impl Columns {
    pub fn new(store: &Store, dims: Vec<DimId>, mut metrics: Vec<MetricId>) -> Self {
        metrics.truncate(MOST_METRICS);
        let has_notes = store.plans.iter().flat_map(|plan| &plan.columns).any(|column| is_note(column.role));
        Self { dims, metrics, has_revisions: store.has_named_revisions(), has_notes }
    }

    pub fn headings(&self, store: &Store) -> Vec<Heading> {
        let mut headings = vec![Heading::text("source")];
        headings.extend(self.has_revisions.then(|| Heading::text("revision")));
        headings.extend(store.has_dates().then(|| Heading::text("date")));
        headings.extend(self.dims.iter().map(|&dim| Heading::of_dim(store.dim(dim))));
        headings.extend(self.metrics.iter().map(|&metric| Heading::number(store.meaning(metric).label())));
        headings.extend(self.has_notes.then(|| Heading::text("notes")));
        headings
    }

    pub fn row(&self, store: &Store, point: PointId, measurement: MeasurementId) -> Row {
        let file = store.file_of(measurement);
        let (table, row) = (&file.table, file.row(measurement));
        let value = |&metric: &MetricId| {
            if store.has_failed(measurement) {
                Cell::toned("failed", Tone::Bad)
            } else {
                exact(store.metric(metric).value(measurement)).into()
            }
        };
        let mut cells = vec![Cell::from(reading::place(&table.place(table.lines[row])))];
        cells.extend(self.has_revisions.then(|| Cell::from(&store.revision(store.revision_of(point)).short)));
        cells.extend(store.has_dates().then(|| date::moment(store.date(measurement)).into()));
        cells.extend(self.dims.iter().map(|&dim| store.dim(dim).label(store.config_of(point)).into()));
        cells.extend(self.metrics.iter().map(value));
        if self.has_notes {
            let notes = table.columns.iter().filter(|column| is_note(store.plan(file).assignment(column).role));
            let notes: Vec<String> =
                notes.filter_map(|column| Some(format!("{}={}", column.name, column.cell(row)?.text()))).collect();
            cells.push(Cell::toned(notes.join(" · "), Tone::Muted));
        }
        Row { cells, ..Row::default() }
    }
}

fn is_note(role: Role) -> bool {
    matches!(role, Role::Note | Role::Status)
}
