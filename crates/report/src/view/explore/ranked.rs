//! The ranked dot chart, for data in which no axis makes a curve.

use super::reset_filters;
use crate::view::{
    Context,
    axes::{
        MetricAxis, {self},
    },
    describe,
    model::{Axis, AxisScale, Block, Heading, Ink, Mark, Panel, Plot, Row, Stroke, Trace},
};
use benchscope_core::{
    analysis::label::Labeller,
    sort::Sort,
    state::Param,
    store::{ConfigId, MetricId, PointId, Store},
    text::number::grouped,
};
use std::rc::Rc;

const MOST_DOTS: usize = 40;

pub fn panel(cx: &mut Context, metric: MetricId) -> Panel {
    let (store, selection) = (cx.store, cx.selection());
    let (meaning, period, mut scratch) = (store.meaning(metric), selection.period, Vec::new());
    let mut ranked: Vec<(f64, PointId)> = selection
        .points()
        .map(|point| (store.median(point, metric, period, &mut scratch), point))
        .filter(|own| !own.0.is_nan())
        .collect();
    ranked.order_by_number(|own| own.0 * meaning.better.loss_sign());
    let shown = &ranked[..ranked.len().min(MOST_DOTS)];
    let x = MetricAxis::new(meaning, cx.state.y_scale, shown.iter().map(|own| own.0));
    let mut panel = Panel::new("scaling", format!("{}, ranked", x.axis.title), 12);
    panel.controls = vec![
        cx.metric_control("metric", Param::Metric, &selection, metric),
        axes::scale_control("scale", Param::YScale, &x.axis),
    ];
    if let Some(axis) =
        cx.state.x.as_ref().and_then(|name| selection.axes().into_iter().find(|axis| store.dim(axis.0).name() == name))
    {
        panel
            .controls
            .insert(0, cx.axis_control("x", Param::X, selection.axes().into_iter().map(|axis| axis.0), axis.0));
        panel.notes.push(format!(
            "No two configurations differ in {} alone, so there is no curve to draw.",
            store.dim(axis.0).name()
        ));
    }
    (panel.chips, panel.chips_label) = (cx.filter_chips(), "fixed".into());
    if ranked.is_empty() {
        return panel.empty(format!("No measurement of {} matches the filters.", meaning.title), vec![reset_filters()]);
    }
    let configs: Vec<ConfigId> = ranked.iter().map(|own| store.config_of(own.1)).collect();
    let labeller = Labeller::new(store, &configs, |_| false);
    let several = ranked.iter().any(|own| store.revision_of(own.1) != store.revision_of(ranked[0].1));
    let name = Rc::new(move |store: &Store, point: PointId| {
        let revision =
            if several { format!(" · {}", store.revision(store.revision_of(point)).short) } else { String::new() };
        labeller.name(store, store.config_of(point)) + &revision
    });
    let summaries = shown.iter().filter_map(|own| store.summary(own.1, metric, period));
    let marks = summaries
        .zip(0..)
        .map(|(summary, rank)| Mark { x: x.place(summary.median), y: f64::from(rank), ..x.mark(0.0, &summary) })
        .collect();
    let names = Axis::new("configuration", AxisScale::Names(shown.iter().map(|own| name(store, own.1)).collect()));
    let include = if x.axis.scale == AxisScale::Linear { vec![0.0] } else { Vec::new() };
    let plot = Plot {
        id: "scaling".into(),
        x: Axis { include, ..x.axis.clone() },
        y: names,
        traces: vec![Trace::measured("", Ink::Series(0), Stroke::None, marks)],
        ..Plot::default()
    };
    panel.notes.extend(axes::hidden_by_log(&plot));
    panel.notes.extend(
        (ranked.len() > MOST_DOTS)
            .then(|| format!("The first {MOST_DOTS} of {} shown; the table has all.", grouped(ranked.len()))),
    );
    panel.notes.push("Medians, with the range of repeats.".into());
    let ranked: Rc<[_]> = ranked.into();
    let (points, point_name) = (ranked.clone(), name.clone());
    let [chart, _] = cx.plot(plot, move |store, _, at| {
        describe::point(store, point_name(store, points[at].1), points[at].1, metric, period)
    });
    let columns = vec![Heading::text("configuration"), Heading::number(&meaning.title)];
    let table: Block = cx.folded_table("scaling-numbers", "Table", columns, ranked.len(), move |store, at| {
        let (value, point) = ranked[at];
        Row {
            edits: describe::open_point(store, point),
            ..Row::from_iter([name(store, point), store.meaning(metric).unit.show(value)])
        }
    });
    panel.with(chart).with(table)
}
