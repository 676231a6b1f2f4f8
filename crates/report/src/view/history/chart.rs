//! A metric over revisions or dates: a line for each configuration, or their geomean.

use crate::{
    link::{Edit, Param, Value},
    model::{Action, Axis, AxisScale, Control, Detail, Ink, Mark, Panel, Plot, Rule, Stroke, Trace},
    present::point,
    view::{
        axes::{self, MetricAxis},
        context::Context,
    },
    wording::{
        label::{self, Labeller},
        number::{self, Show, counted, grouped},
    },
};
use benchscope_core::{
    analysis::{
        explore::MOST_SERIES,
        history::{
            History, HistoryQuestion,
            timeline::{self, Level, Stop, Timeline},
        },
    },
    sort::{Sort, distinct},
    state::{Bucket, HistoryLines, Scale, Span, View},
    stats,
    store::{ConfigId, Period, Store},
    text::date,
};

/// More rules than this crowd their labels.
const MOST_RULES: usize = 8;

type Describe = Box<dyn Fn(&Store, usize, usize) -> Detail>;

/// What both kinds of chart are drawn from.
struct Canvas<'a> {
    store: &'a Store,
    history: &'a History,
    period: Period,
    timeline: Timeline,
    zoom: Span,
    y_scale: Scale,
}

/// The marks of a line, and for each mark what it stands for.
struct Line<T> {
    marks: Vec<Mark>,
    items: Vec<T>,
}

pub fn fill(cx: &mut Context, question: &HistoryQuestion, history: &History, panel: &mut Panel) {
    let (store, state) = (cx.store, &cx.state().history);
    let canvas = Canvas {
        store,
        history,
        period: question.selection.period,
        timeline: Timeline::new(store, &history.tracks, question.bucket),
        zoom: state.zoom.unwrap_or(Span::ALL),
        y_scale: cx.state().chart.y_scale,
    };
    let lines = match state.lines {
        HistoryLines::Auto if history.tracks.len() > MOST_SERIES => HistoryLines::Geomean,
        HistoryLines::Auto => HistoryLines::Each,
        chosen => chosen,
    };
    let mut plot = Plot { id: "history".into(), x: canvas.x_axis(), rules: canvas.rules(), ..Plot::default() };
    let describe = if lines == HistoryLines::Geomean {
        canvas.draw_geomean(&mut plot, &mut panel.notes)
    } else {
        canvas.draw_each(&mut plot, &mut panel.notes)
    };

    panel.title =
        format!("{} over {}", plot.y.title, if question.bucket == Bucket::Revision { "revisions" } else { "time" });
    if store.has_dates() {
        let buckets =
            [(Bucket::Revision, "revision"), (Bucket::Hour, "hour"), (Bucket::Day, "day"), (Bucket::Week, "week")];
        panel.controls.push(Control::tabs("by", Param::Bucket, &question.bucket, &buckets));
    }
    if history.tracks.len() > 1 {
        panel.controls.push(Control::tabs(
            "lines",
            Param::Lines,
            &lines,
            &[(HistoryLines::Each, "each"), (HistoryLines::Geomean, "geomean")],
        ));
    }
    panel.controls.push(axes::scale_control("y scale", Param::YScale, &plot.y));
    panel.notes.extend(axes::hidden_by_log(&plot));
    panel.notes.push("Drag across the chart to zoom.".into());
    panel.actions.extend(state.zoom.map(|_| Action::new("Show the whole period", [Edit::clear(Param::Zoom)])));
    panel.blocks.extend(cx.lookups.plot(plot, describe));
}

impl Canvas<'_> {
    fn x_axis(&self) -> Axis {
        let axis = if self.timeline.bucket == Bucket::Revision {
            Axis::new(
                "revision",
                AxisScale::Names(
                    self.timeline.revisions.iter().map(|&id| self.store.revision(id).short.clone()).collect(),
                ),
            )
        } else {
            Axis::new("date (UTC)", AxisScale::Time)
        };
        Axis { brush: Some(Param::Zoom.into()), ..axis }
    }

    fn rules(&self) -> Vec<Rule> {
        let rules = self.history.events.iter().take(MOST_RULES).map(|event| Rule {
            vertical: true,
            at: self.timeline.position_of(self.store, event.first_bad),
            label: number::rough_change(event.ratio),
        });
        let mut rules: Vec<Rule> = rules.filter(|rule| self.zoom.contains(rule.at)).collect();
        rules.order_by_number(|rule| rule.at);
        rules
    }

    fn is_shown(&self, slot: i64) -> bool {
        self.zoom.contains(self.timeline.position(slot))
    }

    fn stops(&self, track: usize) -> Vec<Stop> {
        self.timeline.stops(self.store, &self.history.tracks[track], self.history.metric, self.period)
    }

    fn y_axis(&self, values: impl Iterator<Item = f64>) -> MetricAxis {
        MetricAxis::new(self.store.meaning(self.history.metric), self.y_scale, values)
    }

    /// Leaves a gap between neighbours that are not joined.
    fn line<T: Copy>(items: &[T], are_joined: fn(&T, &T) -> bool, mark: impl Fn(&T) -> Mark) -> Line<T> {
        let mut line = Line { marks: Vec::new(), items: Vec::new() };
        for (at, item) in items.iter().enumerate() {
            let mark = mark(item);
            if at > 0 && !are_joined(&items[at - 1], item) {
                line.marks.push(Mark::at(mark.x, f64::NAN));
                line.items.push(*item);
            }
            line.marks.push(mark);
            line.items.push(*item);
        }
        line
    }

    fn mark(&self, y: &MetricAxis, slot: i64, value: f64, (low, high): (f64, f64)) -> Mark {
        Mark { spread: Some((y.place(low), y.place(high))), ..Mark::at(self.timeline.position(slot), y.place(value)) }
    }

    fn draw_geomean(&self, plot: &mut Plot, notes: &mut Vec<String>) -> Describe {
        let (tracks, metric) = (self.history.tracks.len(), self.history.metric);
        let mut levels = timeline::geomean(self.store, (0..tracks).map(|track| self.stops(track)));
        levels.retain(|level| self.is_shown(level.slot));
        if levels.iter().any(|level| level.chain != levels[0].chain) {
            notes.push("Some revisions share no configuration with those before. Their points are not joined, and cannot be compared.".into());
        }
        notes.push(format!(
            "The geomean of {}, each matched with its own last value. Bars span the middle half of their moves.",
            counted(tracks, "configuration")
        ));
        let y = self.y_axis(levels.iter().map(|level| level.value));
        let are_joined = |a: &Level, b: &Level| a.slot + 1 == b.slot && a.chain == b.chain;
        let Line { marks, items: levels } =
            Self::line(&levels, are_joined, |level| self.mark(&y, level.slot, level.value, level.spread));
        plot.traces = vec![Trace::measured("", Ink::Series(0), Stroke::Solid, marks)];
        plot.y = y.axis;
        Box::new(move |store, _, at| {
            let level = levels[at];
            let revision = store.revision(level.revision);
            let edits = vec![
                Edit::set(Param::View, &View::Compare),
                Edit::clear(Param::By),
                Edit::text(Param::New, revision.name()),
            ];
            let mut detail = Detail { title: label::dated_revision(revision), facts: Vec::new(), edits };
            detail.fact("geomean", store.meaning(metric).unit.show(level.value));
            detail.fact("over", counted(level.count, "matched configuration"));
            if let Some(before) =
                levels[..at].iter().rfind(|other| other.slot != level.slot && other.chain == level.chain)
            {
                detail.fact("change", number::change(level.value / before.value));
            }
            detail
        })
    }

    /// As many tracks as can be told apart. Those of the weightiest events come first.
    fn drawn_tracks(&self) -> Vec<usize> {
        let stepped = self.history.events.iter().flat_map(|event| event.tracks.iter().copied());
        let mut drawn = Vec::new();
        for track in stepped.chain(0..self.history.tracks.len()) {
            if drawn.len() == MOST_SERIES {
                break;
            }
            if !drawn.contains(&track) {
                drawn.push(track);
            }
        }
        distinct(drawn)
    }

    fn draw_each(&self, plot: &mut Plot, notes: &mut Vec<String>) -> Describe {
        let (store, metric, period, drawn) = (self.store, self.history.metric, self.period, self.drawn_tracks());
        let configs: Vec<ConfigId> = drawn.iter().map(|&track| self.history.tracks[track].config()).collect();
        let labeller = Labeller::new(store, &configs, |_| false);
        let names: Vec<String> = configs.iter().map(|&config| labeller.name(store, config)).collect();
        let shown_stops =
            |&track: &usize| self.stops(track).into_iter().filter(|stop| self.is_shown(stop.slot)).collect();
        let lines: Vec<Vec<Stop>> = drawn.iter().map(shown_stops).collect();
        let y = self.y_axis(lines.iter().flatten().map(|stop| stop.median));
        let mark = |stop: &Stop| {
            let range = stop.range.unwrap_or_else(|| stats::extent(store.samples(stop.point, metric, period)));
            self.mark(&y, stop.slot, stop.median, range)
        };
        let mut stops = Vec::new();
        for ((line, name), colour) in lines.iter().zip(&names).zip(0..) {
            let Line { marks, items } = Self::line(line, |a, b| a.slot + 1 == b.slot, mark);
            plot.traces.push(Trace::measured(name, Ink::Series(colour), Stroke::Solid, marks));
            stops.push(items);
        }
        plot.y = y.axis;
        if self.history.tracks.len() > drawn.len() {
            notes.push(format!(
                "{} of {} series shown; filter to choose.",
                drawn.len(),
                grouped(self.history.tracks.len())
            ));
        }
        notes.push("Medians, with the range of repeats.".into());
        let timeline = self.timeline.clone();
        Box::new(move |store, trace, at| {
            let stop = stops[trace][at];
            let mut detail = point::detail(store, names[trace].clone(), stop.point, metric, period);
            if timeline.bucket != Bucket::Revision {
                let name = format!("{} from {}", timeline.bucket.text(), date::moment(timeline.position(stop.slot)));
                detail.facts.insert(0, (name, store.meaning(metric).unit.show(stop.median)));
            }
            detail
        })
    }
}
