//! The correlation heatmap: what drives each metric, within one group.

use super::{reset_filters, scatter};
use crate::view::{
    Context,
    model::{Control, Detail, Fill, Grid, Input, Panel, Tile},
};
use benchscope_core::{
    analysis::{
        correlation::{
            Cell, Gates, Group, Reason, {self},
        },
        effect::{Effect, Pairs, Slices},
        filter::Selection,
        label::{
            Labeller, {self},
        },
    },
    state::{Edit, Param, Scope, Shade},
    store::{BENCHMARK, ConfigId, DimId, MetricId, Period, PointId, Store},
    text::number::{counted, significant},
};

/// All that the tiles show, by metric and then by axis or tag.
struct Matrix {
    axes: Vec<DimId>,
    metrics: Vec<MetricId>,
    cells: Vec<Vec<(Cell, Effect)>>,
    /// Each tag, with the group's own value and the one that it is set against.
    tags: Vec<(DimId, u32, u32)>,
    ratios: Vec<Vec<Option<(f64, usize)>>>,
}

impl Matrix {
    fn new(
        store: &Store,
        points: &[PointId],
        axes: &[DimId],
        tags: &[DimId],
        metrics: &[MetricId],
        period: Period,
    ) -> Self {
        let slices = Slices::new(store, points, axes);
        let cells = metrics.iter().map(|&metric| {
            let medians = correlation::medians(store, points, metric, period);
            correlation::cells(store, points, &medians, axes).into_iter().zip(slices.effects(&medians)).collect()
        });
        let pairs: Vec<Pairs> = tags.iter().filter_map(|&tag| Pairs::new(store, points, tag)).collect();
        Self {
            cells: cells.collect(),
            tags: pairs
                .iter()
                .map(|pairs| (pairs.tag, store.dim(pairs.tag).code(store.config_of(points[0])), pairs.other))
                .collect(),
            ratios: metrics
                .iter()
                .map(|&metric| pairs.iter().map(|pairs| pairs.ratio(store, metric, period)).collect())
                .collect(),
            axes: axes.to_vec(),
            metrics: metrics.to_vec(),
        }
    }
}

/// The heatmap and the scatter of its selected cell.
pub fn panels(cx: &mut Context, x: DimId, metric: MetricId) -> Vec<Panel> {
    let (store, filtered) = (cx.store, cx.selection());
    let selection = if cx.state.scope == Scope::Sweep { filtered.whole_sweep() } else { filtered };
    let mut panel = Panel::new("heatmap", "Correlation", 6);
    panel.controls.push(Control::tabs(
        "scope",
        Param::Scope,
        &cx.state.scope,
        &[(Scope::Filtered, "filtered"), (Scope::Sweep, "whole sweep")],
    ));
    let Some(group) = choose_group(cx, &selection, metric, &mut panel) else {
        let scatter = Panel::new("scatter", "Scatter", 6).empty("There is no cell to show.", Vec::new());
        return vec![panel.empty("No measurement matches the filters.", vec![reset_filters()]), scatter];
    };
    panel.controls.push(Control::tabs(
        "colour by",
        Param::Shade,
        &cx.state.shade,
        &[(Shade::Rho, "ρ"), (Shade::Effect, "effect")],
    ));
    let points = correlation::points(&selection, group);
    let (axes, tags, metrics) = headings(cx, &selection, &points, x, metric);
    let matrix = cx.memo.get((&points, &axes, &tags, &metrics, selection.period.key()), || {
        Matrix::new(store, &points, &axes, &tags, &metrics, selection.period)
    });

    let (axis_name, metric_name) = (cx.state.cell_axis.clone(), cx.state.cell_metric.clone());
    let cell_axis = cx.named_axis(axis_name, &selection).unwrap_or(x);
    let cell_metric = cx.named("metric", metric_name, |name| store.find_metric(name)).unwrap_or(metric);
    let gates = Gates { configurations: cx.state.min_configs, values: cx.state.min_values };
    let grid = grid(store, &matrix, gates, cx.state.shade, (cell_metric, cell_axis));
    if grid.tiles.iter().any(|tile| tile.marked) {
        panel.notes.push("A marked corner: ρ and the effect disagree, since axes vary together.".into());
    }
    panel.notes.push(format!(
        "Spearman's ρ over {}; below it, the factor per doubling with all else fixed.",
        counted(points.len(), "configuration")
    ));
    panel.blocks.extend(cx.grid(grid, move |store, row, column| detail(store, &matrix, gates, row, column)));
    panel.footer = vec![
        Control::new("least configurations", Param::MinConfigs, &gates.configurations, Input::Number),
        Control::new("values", Param::MinValues, &gates.values, Input::Number),
    ];
    vec![panel, scatter::panel(cx, &points, cell_axis, cell_metric, selection.period)]
}

/// The axes, tags and metrics of the heatmap. Where room is short, axes that never vary and metrics that the
/// group lacks are left out.
fn headings(
    cx: &Context,
    selection: &Selection,
    points: &[PointId],
    x: DimId,
    metric: MetricId,
) -> (Vec<DimId>, Vec<DimId>, Vec<MetricId>) {
    const ROOM: usize = 4;
    let store = cx.store;
    let mut axes = selection.axes();
    if axes.len() > ROOM {
        axes.retain(|&(axis, values)| values > 1 || axis == x);
    }
    let tags = selection
        .dims()
        .into_iter()
        .filter(|&(dim, values)| values > 1 && matches!(store.dim(dim).field, benchscope_core::column::Field::Tag(_)));
    let mut metrics = selection.metrics(cx.state.hidden);
    metrics.retain(|&id| id == metric || !store.meaning(id).bookkeeping);
    if metrics.len() > 2 * ROOM {
        metrics.retain(|&id| id == metric || points.iter().any(|&point| selection.has(point, id)));
    }
    (axes.into_iter().map(|axis| axis.0).collect(), tags.take(ROOM).map(|tag| tag.0).collect(), metrics)
}

/// The group in the state, else the same setting at another revision, else the fullest that has the metric.
fn choose_group(cx: &Context, selection: &Selection, metric: MetricId, panel: &mut Panel) -> Option<Group> {
    const MOST_OPTIONS: usize = 400;
    let store = cx.store;
    let groups = cx.memo.get(selection.key(), || correlation::groups(selection));
    let is_axis = |dim: DimId| store.dim(dim).field.is_axis();
    let id = |group: &Group| {
        format!("{}.{}", label::short_id(store, group.config, None, is_axis), store.revision(group.revision).short)
    };
    let wanted = cx.state.group.as_ref().and_then(|wanted| {
        let setting: Vec<&Group> = groups
            .iter()
            .filter(|group| wanted.starts_with(&label::short_id(store, group.config, None, is_axis)))
            .collect();
        setting.iter().find(|group| id(group) == *wanted).or(setting.first()).copied()
    });
    let has_metric =
        |group: &Group| store.point(group.config, group.revision).is_some_and(|point| selection.has(point, metric));
    let chosen =
        *wanted.or_else(|| groups.iter().rev().max_by_key(|group| (has_metric(group), group.configurations)))?;
    if groups.len() > 1 {
        let listed: Vec<&Group> = groups
            .iter()
            .take(MOST_OPTIONS)
            .chain(groups.iter().skip(MOST_OPTIONS).filter(|group| **group == chosen))
            .collect();
        let labeller =
            Labeller::new(store, &listed.iter().map(|group| group.config).collect::<Vec<ConfigId>>(), is_axis);
        let several = groups.iter().any(|group| group.revision != chosen.revision);
        let label = |group: &Group| {
            let parts = [
                labeller.label(store, group.config),
                if several { store.revision(group.revision).short.clone() } else { String::new() },
            ];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
        };
        panel.controls.insert(
            0,
            Control::select(
                "group",
                Param::Group,
                &id(&chosen),
                listed.into_iter().map(|group| (id(group), label(group))),
            ),
        );
    } else if selection.mask_of(BENCHMARK).is_none() {
        panel.title = format!("Correlation in {}", store.dim(BENCHMARK).label(chosen.config));
    }
    Some(chosen)
}

fn factor(slope: f64) -> String {
    format!("×{:.2}", slope.exp2())
}

fn rho_text(rho: f64) -> String {
    format!("{rho:+.2}").replace('-', "−")
}

fn grid(store: &Store, matrix: &Matrix, gates: Gates, shade: Shade, selected: (MetricId, DimId)) -> Grid {
    // A factor of four for each doubling, or between two tag values, takes the full colour.
    let by_factor = |log2: f64| Fill::Diverging((log2 / 2.0).clamp(-1.0, 1.0));
    let mut tiles = Vec::new();
    for (row, &metric) in matrix.metrics.iter().enumerate() {
        for (&(cell, effect), &axis) in matrix.cells[row].iter().zip(&matrix.axes) {
            let (rho, slope) = (cell.rho.map(rho_text), effect.slope().map(factor));
            let (fill, text, detail) = match (cell.reason(gates), shade) {
                (None, Shade::Rho) => (Fill::Diverging(cell.rho.unwrap_or_default()), rho, slope),
                (None, Shade::Effect) => (effect.slope().map_or(Fill::Undefined, by_factor), slope, rho),
                (Some(Reason::Coverage), _) => {
                    (Fill::Undefined, rho.map(|rho| format!("({rho})")), Some("too few".into()))
                }
                (Some(Reason::Missing), _) => (Fill::Undefined, None, Some("no data".into())),
                (Some(Reason::ConstantAxis), _) => (Fill::Undefined, None, Some("constant axis".into())),
                (Some(Reason::ConstantMetric), _) => (Fill::Undefined, None, Some("constant metric".into())),
            };
            let marked = cell.rho.is_some_and(|rho| effect.contradicts(rho));
            tiles.push(Tile {
                fill,
                text: text.unwrap_or_default(),
                detail: detail.unwrap_or_default(),
                marked,
                selected: (metric, axis) == selected,
            });
        }
        tiles.extend(matrix.ratios[row].iter().map(|ratio| match ratio {
            Some((ratio, _)) => Tile { fill: by_factor(ratio.log2()), text: factor(ratio.log2()), ..Tile::default() },
            None => Tile { detail: "no pairs".into(), ..Tile::default() },
        }));
    }
    let tags = matrix
        .tags
        .iter()
        .map(|&(tag, own, other)| format!("{} ÷ {}", store.dim(tag).text(own), store.dim(tag).text(other)));
    let tags = tags.zip(&matrix.tags).map(|(ratio, tag)| {
        if label::is_worded(store.dim(tag.0).text(tag.1)) {
            ratio
        } else {
            format!("{} {ratio}", store.dim(tag.0).name())
        }
    });
    let ends = if shade == Shade::Rho { ["ρ = −1", "0", "+1"] } else { ["×¼", "×1", "×4"] };
    Grid {
        id: "heatmap".into(),
        row_title: "metric".into(),
        column_title: String::new(),
        rows: matrix.metrics.iter().map(|&metric| store.meaning(metric).short.clone()).collect(),
        columns: matrix.axes.iter().map(|&axis| store.dim(axis).name().into()).chain(tags).collect(),
        tiles,
        legend: [-1.0, 0.0, 1.0].into_iter().zip(ends).map(|(at, label)| (Fill::Diverging(at), label.into())).collect(),
    }
}

fn detail(store: &Store, matrix: &Matrix, gates: Gates, row: usize, column: usize) -> Detail {
    let meaning = store.meaning(matrix.metrics[row]);
    let Some(&(cell, effect)) = matrix.cells[row].get(column) else {
        let at = column - matrix.axes.len();
        let (dim, own, other) = (store.dim(matrix.tags[at].0), matrix.tags[at].1, matrix.tags[at].2);
        let ratio = matrix.ratios[row][at].map_or("unavailable".into(), |(ratio, pairs)| {
            format!("×{}, the median of {}", significant(ratio, 3), counted(pairs, "matched pair"))
        });
        return Detail {
            title: format!("{} by {}", meaning.title, dim.name()),
            facts: vec![(format!("{} ÷ {}", dim.text(own), dim.text(other)), ratio)],
            edits: Vec::new(),
        };
    };
    let axis = store.dim(matrix.axes[column]).name();
    let edits = vec![Edit::text(Param::CellAxis, axis), Edit::text(Param::CellMetric, &meaning.name)];
    let mut detail = Detail { title: format!("{} against {axis}", meaning.title), facts: Vec::new(), edits };
    detail.fact("Spearman's ρ", cell.rho.map_or("undefined".into(), |rho| format!("{rho:+.3}")));
    detail.fact(
        "from",
        format!("{}, {} of {axis}", counted(cell.configurations, "configuration"), counted(cell.values, "value")),
    );
    detail.facts.extend(cell.reason(gates).map(|reason| {
        let why = match reason {
            Reason::Missing => "no configuration has both".into(),
            Reason::ConstantAxis => format!("{axis} has one value here"),
            Reason::ConstantMetric => format!("{} has one value here", meaning.title),
            Reason::Coverage => format!(
                "{} and {} are needed",
                counted(gates.configurations, "configuration"),
                counted(gates.values, "value")
            ),
        };
        ("not coloured".into(), why)
    }));
    match effect {
        Effect::Slices { slope, count, quartiles: (low, high) } => {
            detail.fact("effect", format!("{} per doubling (exponent {slope:.2})", factor(slope)));
            detail.fact("over", format!("{}; quartiles {} to {}", counted(count, "slice"), factor(low), factor(high)));
        }
        Effect::Fitted { slope } => {
            detail.fact("effect", format!("{} per doubling, from a log-linear fit", factor(slope)))
        }
        Effect::Inseparable => detail.fact("effect", format!("cannot be separated: {axis} moves with other axes")),
        Effect::Unavailable => {}
    }
    detail
}
