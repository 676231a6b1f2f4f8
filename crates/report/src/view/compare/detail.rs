//! One row in full: both sides' repeats and figures, the p-values, and the way to its scaling curve.

use super::{Comparison, change_text, table, tone, verdict_text};
use crate::view::{
    Context,
    model::{Action, Block, Cell, Heading, Panel, Row},
    repeats,
};
use benchscope_core::{
    analysis::compare::Sides,
    column::Field,
    state::{Edit, Param, View},
    stats::{
        significance, {self},
    },
    store::{BENCHMARK, PointId, Store},
    text::number::significant,
};

pub fn drawer(cx: &mut Context, comparison: &Comparison) -> Option<Panel> {
    let (store, matching, open) = (cx.store, &comparison.matching, repeats::open_point(cx)?);
    let row = (0..matching.configs.len()).find(|&row| (0..2).any(|side| matching.points(row, side).contains(&open)))?;
    let points = [matching.points(row, 0), matching.points(row, 1)].concat();
    let metrics = repeats::metrics_of(store, &points);
    let mut rows = Vec::new();
    for (metric, changes) in comparison.all_changes(store).into_iter().filter(|own| metrics.contains(&own.0)) {
        let (change, meaning) = (&changes.0[row], store.meaning(metric));
        let samples = [0, 1].map(|side| {
            matching
                .points(row, side)
                .iter()
                .flat_map(|&point| store.samples(point, metric, comparison.period))
                .collect::<Vec<f64>>()
        });
        let mut cells = vec![Cell::from(&meaning.title)];
        for (side, values) in [change.base, change.new].iter().zip(&samples) {
            let spread = stats::variance(values).sqrt() / stats::mean(values).abs();
            let spread = if spread.is_finite() { format!("±{:.1}%", 100.0 * spread) } else { String::new() };
            cells.extend(
                [
                    meaning.unit.show(side.median),
                    meaning.unit.show(stats::mean(values)),
                    format!("{spread} n={}", side.repeats),
                ]
                .map(Cell::from),
            );
        }
        let mann_whitney = if change.is_matched() && !change.is_single_run() {
            significance::mann_whitney(&samples[0], &samples[1])
        } else {
            f64::NAN
        };
        let size = if change.log_ratio().is_some() {
            super::headline::percent(change.ratio())
        } else {
            change_text(change, meaning)
        };
        cells.extend([size, verdict_text(change, meaning)].map(|text| Cell::toned(text, tone(change.verdict))));
        cells.extend([change.p, change.q, mann_whitney].map(|p| significant(p, 3).into()));
        cells.push(table::target_cell(change, meaning, table::target_of(store, comparison, metric, row)));
        rows.push(Row { cells, ..Row::default() });
    }
    let numbers = |names: &[&str]| names.iter().map(|name| Heading::number(*name)).collect::<Vec<_>>();
    let mut headings = [
        vec![Heading::text("metric")],
        numbers(&["base median", "mean", "spread", "new median", "mean", "spread", "change"]),
        vec![Heading::text("verdict")],
        numbers(&["t-test p", "q", "Mann-Whitney p"]),
    ]
    .concat();
    headings.extend(
        metrics.iter().any(|metric| store.metrics[metric.at()].targets.is_some()).then(|| Heading::text("target")),
    );
    let mut panel = repeats::titled(store, matching.configs[row])
        .with(Block::Table(cx.fixed_table("figures", "Figures", headings, rows)));
    let runs: Vec<(PointId, u32)> =
        points.iter().flat_map(|&point| store.runs(point, comparison.period).map(move |run| (point, run))).collect();
    panel.blocks.push(Block::Table(repeats::table(
        cx,
        "repeats",
        "Raw repeats",
        matching.loose.clone(),
        metrics,
        runs.len(),
        move |_, at| runs[at],
    )));
    panel.buttons.extend(scaling_curve(cx, comparison, matching.point(row)));
    Some(panel)
}

/// Opens Explore on the curve through a point, with the other side beside it.
fn scaling_curve(cx: &Context, comparison: &Comparison, point: PointId) -> Option<Action> {
    let store: &Store = cx.store;
    let config = store.config_of(point);
    let dims = &store.benchmarks[store.dim(BENCHMARK).code(config) as usize].dims;
    let axes = dims
        .iter()
        .rev()
        .filter(|&&(dim, values)| values > 1 && store.dim(dim).field.is_axis() && store.dim(dim).code(config) != 0);
    let x = axes.max_by_key(|&&(dim, values)| (cx.state.x.as_deref() == Some(store.dim(dim).name()), values))?.0;
    let own_benchmark =
        (0..store.benchmarks.len()).map(|code| code as u32 == store.dim(BENCHMARK).code(config)).collect();
    let lines = cx.lines(
        &benchscope_core::analysis::filter::Selection { masks: vec![(BENCHMARK, own_benchmark)], ..cx.selection() },
        x,
    );
    let mut edits = vec![Edit::set(Param::View, &View::Explore), Edit::text(Param::X, store.dim(x).name())];
    let fixed =
        dims.iter().filter(|&&(dim, values)| (values > 1 || dim == BENCHMARK) && !lines.moves(dim)).map(|dim| dim.0);
    for id in fixed {
        let dim = store.dim(id);
        edits.push(Edit::Pin(
            dim.field.clone(),
            match comparison.matching.sides {
                Sides::Values(by, _) if by == id => comparison.matching.sides.names(store).into(),
                _ if comparison.matching.loose.contains(&id) => Vec::new(),
                _ => vec![dim.text(dim.code(config)).into()],
            },
        ));
    }
    edits.push(Edit::Pin(Field::Revision, vec![store.revision(store.revision_of(point)).name().into()]));
    if let Sides::Revisions([base, _]) = comparison.matching.sides {
        edits.push(Edit::text(Param::Baseline, store.revision(base).name()));
    }
    Some(Action::new(format!("Show its scaling in {}", store.dim(x).name()), edits))
}
