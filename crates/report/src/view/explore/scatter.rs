//! The scatter behind one heatmap cell: a dot for each configuration of the group.

use crate::view::{
    Context,
    axes::{
        MetricAxis, {self},
    },
    describe,
    model::{Action, Ink, Mark, Panel, Plot, Stroke, Trace},
};
use benchscope_core::{
    analysis::{correlation, label::Labeller},
    sort::Sort,
    state::{Edit, Param, Scale},
    store::{ConfigId, DimId, MetricId, Period, PointId},
    text::number::grouped,
};

struct Scatter {
    plot: Plot,
    /// The point of each mark.
    points: Vec<PointId>,
    total: usize,
    labeller: Labeller,
}

pub fn panel(cx: &mut Context, points: &[PointId], axis: DimId, metric: MetricId, period: Period) -> Panel {
    let store = cx.store;
    let (dim, meaning) = (store.dim(axis), store.meaning(metric));
    let scatter = cx.memo.get((points, axis, metric, period.key()), || {
        let medians = correlation::medians(store, points, metric, period);
        let pairs = points.iter().zip(medians).map(|(&point, y)| (point, dim.number(store.config_of(point)), y));
        let pairs: Vec<(PointId, f64, f64)> = pairs.filter(|(_, x, y)| !x.is_nan() && !y.is_nan()).collect();
        let x = axes::of_dim(dim, Scale::Auto, pairs.iter().map(|pair| pair.1));
        let y = MetricAxis::new(meaning, Scale::Auto, pairs.iter().map(|pair| pair.2));
        let marks: Vec<Mark> = pairs
            .iter()
            .map(|&(point, x, value)| Mark { link: Some(store.config_of(point).0), ..Mark::at(x, y.place(value)) })
            .collect();
        let mut kept = axes::thin(&marks, &x.scale, &y.axis.scale);
        kept.order_by(|&a, &b| marks[a].x.total_cmp(&marks[b].x).then(marks[a].y.total_cmp(&marks[b].y)));
        let configs: Vec<ConfigId> = kept.iter().map(|&at| store.config_of(pairs[at].0)).collect();
        let trace = Trace::measured("", Ink::Series(0), Stroke::None, kept.iter().map(|&at| marks[at]).collect());
        Scatter {
            plot: Plot { id: "scatter".into(), x, y: y.axis, traces: vec![trace], ..Plot::default() },
            points: kept.iter().map(|&at| pairs[at].0).collect(),
            total: pairs.len(),
            labeller: Labeller::new(store, &configs, |_| false),
        }
    });
    let mut panel = Panel::new("scatter", format!("Scatter: {} against {}", meaning.title, dim.name()), 6);
    if scatter.total == 0 {
        return panel.empty(
            format!(
                "No configuration of this group has both {} and {}. Choose another cell or group.",
                dim.name(),
                meaning.title
            ),
            Vec::new(),
        );
    }
    panel.actions.push(Action::new(
        format!("Inspect {} scaling", dim.name()),
        [Edit::Inspect(dim.name().into()), Edit::text(Param::Metric, &meaning.name)],
    ));
    panel.notes.push(match scatter.points.len() {
        all if all == scatter.total => format!("{} configurations, a dot each.", grouped(all)),
        some => {
            format!("{} configurations; overlapping ones are drawn as {} dots.", grouped(scatter.total), grouped(some))
        }
    });
    panel.blocks.extend(cx.plot(scatter.plot.clone(), move |store, _, at| {
        let point = scatter.points[at];
        describe::point(store, scatter.labeller.name(store, store.config_of(point)), point, metric, period)
    }));
    panel
}
