//! Raw measurements: the repeats behind one point, and the table of all.

use super::{
    Context, describe,
    model::{Block, Cell, Heading, Item, Panel, Row, Table, Tone},
};
use benchscope_core::{
    analysis::label,
    column::Role,
    store::{BENCHMARK, ConfigId, DimId, MetricId, Period, PointId, Store},
    text::{date, number},
};

/// The repeats of the open point.
pub fn drawer(cx: &mut Context) -> Option<Panel> {
    let (store, id) = (cx.store, cx.state.point.clone()?);
    let Some(point) = open_point(cx) else {
        cx.notices.push(Item::new(format!("The data has no point “{id}”.")));
        cx.state.point = None;
        return None;
    };
    let mut panel = titled(store, store.config_of(point));
    let runs: Vec<(PointId, u32)> = store.runs(point, Period::ALL).map(|run| (point, run)).collect();
    let metrics = metrics_of(store, &[point]);
    panel.blocks.push(Block::Table(table(
        cx,
        "repeats",
        "Raw repeats",
        Vec::new(),
        metrics,
        runs.len(),
        move |_, at| runs[at],
    )));
    Some(panel)
}

pub fn open_point(cx: &Context) -> Option<PointId> {
    let id = cx.state.point.as_ref()?;
    *cx.memo.get(("point", id), || label::find_point(cx.store, id))
}

/// A drawer for a configuration, with its settings.
pub fn titled(store: &Store, config: ConfigId) -> Panel {
    let settings: Vec<String> =
        describe::settings(store, config).map(|(name, value)| format!("{name}={value}")).collect();
    Panel::new("drawer", store.dim(BENCHMARK).label(config), 12)
        .with(Block::List(vec![Item { tone: Tone::Muted, ..Item::new(settings.join(" · ")) }]))
}

pub fn metrics_of(store: &Store, points: &[PointId]) -> Vec<MetricId> {
    store
        .metric_ids()
        .filter(|&metric| points.iter().any(|&point| store.samples(point, metric, Period::ALL).next().is_some()))
        .collect()
}

/// A row for each measurement: where it came from, the given dimensions and metrics, and its notes.
pub fn table(
    cx: &mut Context,
    id: &str,
    title: &str,
    dims: Vec<DimId>,
    mut metrics: Vec<MetricId>,
    total: usize,
    run: impl Fn(&Store, usize) -> (PointId, u32) + 'static,
) -> Table {
    const MOST_METRICS: usize = 40;
    let store = cx.store;
    metrics.truncate(MOST_METRICS);
    let (has_revisions, has_dates) =
        (store.revisions.iter().any(|revision| !revision.label.is_empty()), store.has_dates());
    let has_notes = store.plans.iter().flat_map(|plan| &plan.columns).any(|column| is_note(column.role));
    let mut columns = vec![Heading::text("source")];
    columns.extend(
        [(has_revisions, "revision"), (has_dates, "date")]
            .iter()
            .filter(|column| column.0)
            .map(|column| Heading::text(column.1)),
    );
    columns.extend(
        dims.iter()
            .map(|&dim| Heading { numeric: store.dim(dim).field.is_axis(), ..Heading::text(store.dim(dim).name()) }),
    );
    columns.extend(metrics.iter().map(|&metric| Heading::number(store.meaning(metric).label())));
    columns.extend(has_notes.then(|| Heading::text("notes")));
    cx.table(id, title, columns, total, move |store, at| {
        let (point, run) = run(store, at);
        let (file, row) = store.origin(run);
        let mut cells = vec![Cell::from(file.table.place(file.table.lines[row]))];
        cells.extend(has_revisions.then(|| store.revision(store.revision_of(point)).short.clone().into()));
        cells.extend(has_dates.then(|| date::moment(store.date(run)).into()));
        cells.extend(dims.iter().map(|&dim| store.dim(dim).label(store.config_of(point)).into()));
        cells.extend(metrics.iter().map(|metric| match store.has_failed(run) {
            true => Cell::toned("failed", Tone::Bad),
            false => number::exact(store.metrics[metric.at()].values.get(run)).into(),
        }));
        let notes = file.table.columns.iter().filter(|column| is_note(store.plans[file.plan].assignment(column).role));
        let notes: Vec<String> =
            notes.filter_map(|column| Some(format!("{}={}", column.name, column.cell(row)?.text()))).collect();
        cells.extend(has_notes.then(|| Cell::toned(notes.join(" · "), Tone::Muted)));
        Row { cells, ..Row::default() }
    })
}

fn is_note(role: Role) -> bool {
    matches!(role, Role::Note | Role::Status)
}
