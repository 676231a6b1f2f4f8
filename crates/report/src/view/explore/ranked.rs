//! The ranked dot chart, for data in which no axis makes a curve.

use crate::{
    link::Param,
    model::{Action, Axis, AxisScale, Heading, Ink, Mark, Panel, Plot, Row, Stroke, Trace},
    present::point,
    view::{
        axes::{self, MetricAxis},
        context::Context,
        controls,
    },
    wording::{
        label::PointLabeller,
        number::{Show, grouped},
    },
};
use benchscope_core::{
    analysis::explore::{self, ExploreQuestion, Ranked},
    store::{PointId, Store},
};
use std::rc::Rc;

/// More rows of dots do not fit a window.
const MOST_DOTS: usize = 40;

struct Ranking {
    all: Vec<Ranked>,
    labeller: PointLabeller,
}

impl Ranking {
    fn name(&self, store: &Store, rank: usize) -> String {
        self.labeller.name(store, self.all[rank].point)
    }
}

pub fn panel(cx: &mut Context, question: &ExploreQuestion) -> Panel {
    let ExploreQuestion { selection, metric, .. } = question;
    let (store, metric, period) = (cx.store, *metric, selection.period);
    let (meaning, all) = (store.meaning(metric), explore::ranking(selection, metric));
    let dots = all.len().min(MOST_DOTS);
    let x = MetricAxis::new(meaning, cx.state().chart.y_scale, all[..dots].iter().map(|ranked| ranked.median));
    let mut panel = Panel::new("scaling", format!("{}, ranked", x.axis.title), 12);
    if let Some(lines) = &question.lines {
        panel.controls.push(controls::axis(store, Param::X, &selection.axis_ids(), lines.x));
        panel.notes.push(format!(
            "No two configurations differ in {} alone, so there is no curve to draw.",
            store.dim(lines.x).name()
        ));
    }
    panel
        .controls
        .extend([controls::metric(cx, selection, metric), axes::scale_control("scale", Param::YScale, &x.axis)]);
    panel.chips = controls::filter_chips(cx);
    panel.chips_label = "fixed".into();
    if all.is_empty() {
        return panel
            .empty(format!("No measurement of {} matches the filters.", meaning.title), vec![Action::reset_filters()]);
    }

    let points: Vec<PointId> = all.iter().map(|ranked| ranked.point).collect();
    let ranking = Rc::new(Ranking { labeller: PointLabeller::new(store, &points, |_| false), all });
    let summaries = points[..dots].iter().filter_map(|&point| store.summary(point, metric, period));
    let marks = summaries.zip(0..).map(|(summary, rank)| Mark {
        x: x.place(summary.median),
        y: f64::from(rank),
        ..x.mark(0.0, &summary)
    });
    let include = if x.axis.scale == AxisScale::Linear { vec![0.0] } else { Vec::new() };
    let plot = Plot {
        id: "scaling".into(),
        x: Axis { include, ..x.axis.clone() },
        y: Axis::new("configuration", AxisScale::Names((0..dots).map(|rank| ranking.name(store, rank)).collect())),
        traces: vec![Trace::measured("", Ink::Series(0), Stroke::None, marks.collect())],
        ..Plot::default()
    };
    panel.notes.extend(axes::hidden_by_log(&plot));
    if points.len() > dots {
        panel.notes.push(format!("The first {MOST_DOTS} of {} shown; the table has all.", grouped(points.len())));
    }
    panel.notes.push("Medians, with the range of repeats.".into());

    let drawn = ranking.clone();
    let [chart, _] = cx.lookups.plot(plot, move |store, _, rank| {
        point::detail(store, drawn.name(store, rank), drawn.all[rank].point, metric, period)
    });
    let columns = vec![Heading::text("configuration"), Heading::number(&meaning.title)];
    let table = cx.lookups.folded_table("scaling-numbers", "Table", columns, points.len(), move |store, rank| {
        let Ranked { point, median } = ranking.all[rank];
        Row {
            edits: point::open(store, point),
            ..Row::from_iter([ranking.name(store, rank), store.meaning(metric).unit.show(median)])
        }
    });
    panel.with(chart).with(table)
}
