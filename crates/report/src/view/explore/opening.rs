//! Fills in what the state leaves open, so that Explore opens on a view that fits.

use crate::view::Context;
use benchscope_core::{
    analysis::{
        anchor,
        filter::Selection,
        lines::{Lines, group_by},
        scaling::{
            MOST_SERIES, {self},
        },
    },
    column::Field,
    sort::Sort,
    store::{BENCHMARK, Benchmark, ConfigId, DimId, MetricId},
};
use std::rc::Rc;

/// Returns the metric, and the lines along x if an axis varies.
pub fn resolve(cx: &mut Context) -> Option<(MetricId, Option<Rc<Lines>>)> {
    let is_opening = cx.state.x.is_none();
    if !cx.state.filters.contains_key(&Field::Benchmark) {
        let name = best_sweep(cx).map(|code| cx.store.dim(BENCHMARK).labels[code].clone());
        cx.state.pin(Field::Benchmark, name.into_iter().collect());
    }
    let selection = cx.selection();
    let metric = cx.metric(&selection)?;
    let lines = x_axis(cx, &selection).map(|x| cx.lines(&selection, x));
    cx.state.x = lines.as_ref().map(|lines| cx.store.dim(lines.x).name().into());
    // Another view, or an edit of the link, may have made x an axis that was held fixed.
    if let Some(field) =
        lines.as_ref().map(|lines| &cx.store.dim(lines.x).field).filter(|field| cx.state.pinned.contains(field))
    {
        cx.state.filters.remove(field);
        cx.state.pinned.retain(|pinned| pinned != field);
    }
    let curves = lines.as_deref().filter(|lines| lines.has_curves());
    if !cx.state.filters.contains_key(&Field::Revision)
        && cx.store.revisions.iter().any(|revision| !revision.label.is_empty())
    {
        pin_revision(cx, curves, metric);
    }
    if let Some(lines) = curves {
        pin_anchor(cx, lines, metric);
        while is_opening && pin_a_setting(cx, lines, metric) {}
    }
    Some((metric, lines))
}

/// The benchmark with the longest sweep, among those of the newest file. `None` shows all, where none has a sweep.
fn best_sweep(cx: &Context) -> Option<usize> {
    let store = cx.store;
    let newest = store.files.iter().find(|file| Some(file.table.hash) == cx.newest_file && store.files.len() > 1);
    let is_new = |benchmark: &Benchmark| {
        let mut runs = benchmark
            .configs
            .clone()
            .flat_map(|config| store.points(ConfigId(config)))
            .flat_map(|point| store.runs(point, benchscope_core::store::Period::ALL));
        newest.is_none_or(|file| runs.any(|run| file.span.contains(&run)))
    };
    let present: Vec<(usize, &Benchmark)> =
        store.benchmarks.iter().enumerate().filter(|(_, benchmark)| !benchmark.metrics.is_empty()).collect();
    let sweep = |benchmark: &Benchmark| {
        benchmark.dims.iter().filter(|dim| store.dim(dim.0).field.is_axis()).map(|dim| dim.1).max().unwrap_or(0)
    };
    // Any sweep of a few sizes makes a curve; beyond that, more configurations make the richer view.
    let best = present
        .iter()
        .rev()
        .max_by_key(|(_, benchmark)| (is_new(benchmark), sweep(benchmark).min(4), benchmark.configs.len()))?;
    (present.len() == 1 || sweep(best.1) > 1).then_some(best.0)
}

/// The axis in the state; else the dominant one, or the next that has curves. `None` where no axis varies.
fn x_axis(cx: &mut Context, selection: &Selection) -> Option<DimId> {
    let name = cx.state.x.take();
    cx.named_axis(name, selection).or_else(|| {
        let mut axes = selection.axes();
        axes.retain(|axis| axis.1 > 1);
        axes.order_by_key(|axis| std::cmp::Reverse(axis.1));
        let with_curves = axes.iter().take(4).find(|axis| cx.lines(selection, axis.0).has_curves());
        with_curves.or(axes.first()).map(|axis| axis.0)
    })
}

/// The newest revision; or, if that has no sweep, the one with the longest. Where there are no curves to draw, a
/// partial run is passed over.
fn pin_revision(cx: &mut Context, lines: Option<&Lines>, metric: MetricId) {
    let (store, selection) = (cx.store, cx.selection());
    let mut counts = vec![0; store.revisions.len()];
    for config in selection.configs() {
        let measured = selection.points_of(config).rev().filter(|&point| selection.has(point, metric));
        measured
            .take(if lines.is_some() { 1 } else { usize::MAX })
            .for_each(|point| counts[store.revision_of(point).at()] += 1);
    }
    let least = if lines.is_some() { 0 } else { counts.iter().max().map_or(0, |most| most / 2) };
    let Some(newest) = store.revision_ids().rfind(|id| counts[id.at()] > least) else { return };
    let sweep = |selection: &Selection| anchor::select(selection, lines?, metric).filter(|anchor| anchor.coverage > 1);
    let revision =
        sweep(&selection.at_revision(newest)).or_else(|| sweep(&selection)).map_or(newest, |anchor| anchor.revision);
    cx.state.pin(Field::Revision, vec![store.revision(revision).name().into()]);
}

/// Fixes each other axis that has no filter at the anchor.
fn pin_anchor(cx: &mut Context, lines: &Lines, metric: MetricId) {
    let (store, selection) = (cx.store, cx.selection());
    let is_open = |field: &Field| !cx.state.filters.contains_key(field) || cx.state.anchor_within.contains(field);
    let varies = |axis: DimId, values: usize| {
        values > 1 || selection.candidates().any(|config| store.dim(axis).code(config) == 0)
    };
    let open = selection
        .axes()
        .into_iter()
        .filter(|&(axis, values)| !lines.moves(axis) && is_open(&store.dim(axis).field) && varies(axis, values));
    let open: Vec<DimId> = open.map(|axis| axis.0).collect();
    if open.is_empty() {
        return;
    }
    let found = anchor::select(&selection, lines, metric)
        .or_else(|| anchor::select(&selection.without(|dim| dim != BENCHMARK), lines, metric));
    for (dim, anchor) in open.into_iter().map(|axis| store.dim(axis)).zip(found.into_iter().cycle()) {
        cx.state.pin(dim.field.clone(), vec![dim.text(dim.code(anchor.config)).into()]);
    }
}

/// While there are too many series, fixes the tag that splits them least at its commonest value.
fn pin_a_setting(cx: &mut Context, lines: &Lines, metric: MetricId) -> bool {
    let (store, selection) = (cx.store, cx.selection());
    let configs: Vec<ConfigId> =
        scaling::series(&selection, lines, metric).iter().map(|series| lines.first(series.line)).collect();
    if configs.len() <= MOST_SERIES {
        return false;
    }
    let open = selection
        .dims()
        .into_iter()
        .map(|dim| dim.0)
        .filter(|&dim| !store.dim(dim).field.is_axis() && !cx.state.filters.contains_key(&store.dim(dim).field));
    let choices = open.filter_map(|dim| {
        let values = group_by(store, &configs, [dim]).buckets();
        let commonest = (0..values.count()).rev().map(|at| values.get(at)).max_by_key(|members| members.len())?;
        (values.count() > 1 && commonest.len() > 1)
            .then(|| (values.count(), std::cmp::Reverse(dim), configs[commonest[0] as usize]))
    });
    let Some((_, std::cmp::Reverse(dim), config)) = choices.min() else { return false };
    let dim = store.dim(dim);
    cx.state.pin(dim.field.clone(), vec![dim.text(dim.code(config)).into()]);
    true
}
