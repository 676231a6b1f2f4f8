//! A metric over revisions or dates: a line for each configuration, or their geomean.

use crate::view::{
    Context,
    axes::{
        MetricAxis, {self},
    },
    describe,
    model::{Action, Axis, AxisScale, Control, Detail, Ink, Mark, Panel, Plot, Rule, Stroke, Trace},
};
use benchscope_core::{
    analysis::{
        filter::Selection,
        history::{
            Track,
            events::Event,
            timeline::{
                Stop, Timeline, {self},
            },
        },
        label::Labeller,
        scaling::MOST_SERIES,
    },
    sort::{Sort, distinct},
    state::{Bucket, Edit, Lines, Param, Span, Value, View},
    store::{ConfigId, MetricId, Store},
    text::{
        date,
        number::{
            counted, grouped, {self},
        },
    },
};

/// The marks of a line, with a gap wherever a slot is skipped or the chain changes, and for each mark its item.
fn with_gaps<T: Copy>(
    timeline: &Timeline,
    items: &[T],
    place: fn(&T) -> (i64, i64),
    mark: impl Fn(f64, &T) -> Mark,
) -> (Vec<Mark>, Vec<T>) {
    let marks = items.iter().enumerate().flat_map(|(at, item)| {
        let (slot, chain) = place(item);
        let x = timeline.position(slot);
        let gap = (at > 0 && place(&items[at - 1]) != (slot - 1, chain)).then(|| (Mark::at(x, f64::NAN), *item));
        gap.into_iter().chain([(mark(x, item), *item)])
    });
    marks.unzip()
}

pub fn panel(
    cx: &mut Context,
    selection: &Selection,
    tracks: &[&Track],
    metric: MetricId,
    events: &[Event],
    mut panel: Panel,
) -> Panel {
    let store = cx.store;
    if store.revisions.len() < 2 && cx.state.bucket == Bucket::Revision {
        cx.state.bucket = Bucket::Day;
    }
    let timeline = Timeline::new(store, tracks, if store.has_dates() { cx.state.bucket } else { Bucket::Revision });
    let is_geomean = cx.state.lines == Lines::Geomean || (cx.state.lines == Lines::Auto && tracks.len() > MOST_SERIES);
    let zoom = cx.state.zoom.unwrap_or(Span(f64::NEG_INFINITY, f64::INFINITY));
    let is_shown = |slot: i64| zoom.contains(timeline.position(slot));
    let scale = match timeline.bucket {
        Bucket::Revision => {
            AxisScale::Names(timeline.revisions.iter().map(|&id| store.revision(id).short.clone()).collect())
        }
        _ => AxisScale::Time,
    };
    let x = Axis {
        brush: Some(Param::Zoom.into()),
        ..Axis::new(if scale == AxisScale::Time { "date (UTC)" } else { "revision" }, scale)
    };
    let rules = events.iter().take(8).map(|event| Rule {
        vertical: true,
        at: timeline.position_of(store, event.first_bad),
        label: number::rough_change(event.ratio),
    });
    let mut rules: Vec<Rule> = rules.filter(|rule| zoom.contains(rule.at)).collect();
    rules.order_by_number(|rule| rule.at);
    let mut plot = Plot { id: "history".into(), x, rules, ..Plot::default() };
    let (meaning, period) = (store.meaning(metric), selection.period);

    let blocks = if is_geomean {
        let mut levels =
            timeline::geomean(store, tracks.iter().map(|track| timeline.stops(store, track, metric, period)));
        levels.retain(|level| is_shown(level.slot));
        if levels.iter().any(|level| level.chain != levels[0].chain) {
            panel.notes.push("Some revisions share no configuration with those before. Their points are not joined, and cannot be compared.".into());
        }
        let y = MetricAxis::new(meaning, cx.state.y_scale, levels.iter().map(|level| level.value));
        let (marks, levels) = with_gaps(
            &timeline,
            &levels,
            |level| (level.slot, level.chain),
            |x, level| Mark {
                spread: Some((y.place(level.spread.0), y.place(level.spread.1))),
                ..Mark::at(x, y.place(level.value))
            },
        );
        (plot.y, plot.traces) = (y.axis, vec![Trace::measured("", Ink::Series(0), Stroke::Solid, marks)]);
        panel.notes.push(format!(
            "The geomean of {}, each matched with its own last value. Bars span the middle half of their moves.",
            counted(tracks.len(), "configuration")
        ));
        add_controls(cx, &mut panel, &plot, tracks.len(), is_geomean);
        cx.plot(plot, move |store, _, at| {
            let (level, before) = (
                levels[at],
                levels[..at].iter().rfind(|other| other.slot != levels[at].slot && other.chain == levels[at].chain),
            );
            let edits = vec![
                Edit::set(Param::View, &View::Compare),
                Edit::clear(Param::By),
                Edit::text(Param::New, store.revision(level.revision).name()),
            ];
            let mut detail =
                Detail { title: describe::revision_option(store, level.revision).1, facts: Vec::new(), edits };
            detail.fact("geomean", store.meaning(metric).unit.show(level.value));
            detail.fact("over", counted(level.count, "matched configuration"));
            detail.facts.extend(before.map(|before| ("change".into(), number::change(level.value / before.value))));
            detail
        })
    } else {
        // The configurations of the weightiest events come first.
        let mut order: Vec<usize> = events
            .iter()
            .flat_map(|event| event.tracks.iter().copied())
            .take(MOST_SERIES)
            .filter(|_| tracks.len() > MOST_SERIES)
            .collect();
        order.extend((0..tracks.len()).filter(|at| !order.contains(at)).take(MOST_SERIES).collect::<Vec<_>>());
        order.truncate(MOST_SERIES);
        let order = distinct(order);
        let configs: Vec<ConfigId> = order.iter().map(|&at| tracks[at].config()).collect();
        let labeller = Labeller::new(store, &configs, |_| false);
        let names: Vec<String> = configs.iter().map(|&config| labeller.name(store, config)).collect();
        let lines: Vec<Vec<Stop>> = order
            .iter()
            .map(|&at| {
                timeline
                    .stops(store, tracks[at], metric, period)
                    .into_iter()
                    .filter(|stop| is_shown(stop.slot))
                    .collect()
            })
            .collect();
        let y = MetricAxis::new(meaning, cx.state.y_scale, lines.iter().flatten().map(|stop| stop.median));
        let mark = |x: f64, stop: &Stop| {
            let (low, high) =
                stop.range.unwrap_or_else(|| benchscope_core::stats::extent(store.samples(stop.point, metric, period)));
            Mark { spread: Some((y.place(low), y.place(high))), ..Mark::at(x, y.place(stop.median)) }
        };
        let (marks, stops): (Vec<_>, Vec<_>) =
            lines.iter().map(|line| with_gaps(&timeline, line, |stop| (stop.slot, 0), mark)).unzip();
        plot.traces = marks
            .into_iter()
            .zip(&names)
            .zip(0..)
            .map(|((marks, name), colour)| Trace::measured(name, Ink::Series(colour), Stroke::Solid, marks))
            .collect();
        plot.y = y.axis;
        panel.notes.extend(
            (tracks.len() > order.len())
                .then(|| format!("{} of {} series shown; filter to choose.", order.len(), grouped(tracks.len()))),
        );
        panel.notes.push("Medians, with the range of repeats.".into());
        add_controls(cx, &mut panel, &plot, tracks.len(), is_geomean);
        cx.plot(plot, move |store: &Store, trace, at| {
            let stop: Stop = stops[trace][at];
            let mut detail = describe::point(store, names[trace].clone(), stop.point, metric, period);
            if timeline.bucket != Bucket::Revision {
                let name = format!("{} from {}", timeline.bucket.text(), date::moment(timeline.position(stop.slot)));
                detail.facts.insert(0, (name, store.meaning(metric).unit.show(stop.median)));
            }
            detail
        })
    };
    panel.blocks.extend(blocks);
    panel
}

fn add_controls(cx: &Context, panel: &mut Panel, plot: &Plot, tracks: usize, is_geomean: bool) {
    panel.title =
        format!("{} over {}", plot.y.title, if plot.x.scale == AxisScale::Time { "time" } else { "revisions" });
    if cx.store.has_dates() {
        let buckets =
            [(Bucket::Revision, "revision"), (Bucket::Hour, "hour"), (Bucket::Day, "day"), (Bucket::Week, "week")];
        panel.controls.push(Control::tabs("by", Param::Bucket, &cx.state.bucket, &buckets));
    }
    let shown = if is_geomean { Lines::Geomean } else { Lines::Each };
    panel.controls.extend(
        (tracks > 1).then(|| {
            Control::tabs("lines", Param::Lines, &shown, &[(Lines::Each, "each"), (Lines::Geomean, "geomean")])
        }),
    );
    panel.controls.push(axes::scale_control("y scale", Param::YScale, &plot.y));
    panel.notes.extend(axes::hidden_by_log(plot));
    panel.notes.push("Drag across the chart to zoom.".into());
    panel.actions.extend(cx.state.zoom.map(|_| Action::new("Show the whole period", [Edit::clear(Param::Zoom)])));
}
