//! The scaling chart: one metric against one axis, a curve for each series.

use super::{findings::Insight, reset_filters};
use crate::view::{
    Context,
    axes::{
        MetricAxis, {self},
    },
    describe,
    model::{Action, Axis, Block, Control, Heading, Ink, Mark, Panel, Plot, Row, Stroke, Trace},
};
use benchscope_core::{
    analysis::{
        label::{
            Labeller, {self},
        },
        lines::Lines,
        scaling::{
            CurvePoint, MOST_SERIES, Series, {self},
        },
    },
    sort::distinct,
    state::{Edit, Param},
    store::{ConfigId, DimId, MetricId, Period, RevisionId, Store},
    text::{
        number::{
            grouped, {self},
        },
        words,
    },
};
use std::rc::Rc;

pub struct Curve {
    pub series: Series,
    pub name: String,
    pub colour: u8,
    pub points: Vec<CurvePoint>,
    /// The same line at the baseline revision.
    pub baseline: Vec<CurvePoint>,
    pub insight: Insight,
}

pub struct Chart {
    pub lines: Rc<Lines>,
    pub metric: MetricId,
    pub baseline: Option<RevisionId>,
    pub curves: Rc<[Curve]>,
    all: Vec<Series>,
    split: Option<DimId>,
}

fn series_id(store: &Store, lines: &Lines, series: Series) -> String {
    label::short_id(store, lines.first(series.line), Some(series.revision), |dim| lines.moves(dim))
}

/// Names series by what differs between them.
fn namer(
    store: &Store,
    lines: &Rc<Lines>,
    series: &[Series],
    split: Option<DimId>,
) -> impl Fn(&Store, Series) -> String + use<> {
    let configs: Vec<ConfigId> = series.iter().map(|series| lines.first(series.line)).collect();
    let labeller = Labeller::new(store, &configs, |dim| lines.moves(dim) || Some(dim) == split);
    let labeller = labeller.compact(store, &configs);
    let (lines, several) = (lines.clone(), series.iter().any(|other| other.revision != series[0].revision));
    move |store, series| match (several, labeller.dims.is_empty()) {
        (true, true) => store.revision(series.revision).short.clone(),
        (true, false) => {
            format!("{} · {}", store.revision(series.revision).short, labeller.label(store, lines.first(series.line)))
        }
        (false, _) => labeller.name(store, lines.first(series.line)),
    }
}

/// Gives each id a colour: the one that it has in `slots`, or a free one.
fn assign_colours(slots: &mut Vec<String>, ids: &[String]) -> Vec<u8> {
    slots.truncate(MOST_SERIES);
    slots.iter_mut().filter(|slot| !ids.contains(slot)).for_each(|slot| *slot = "-".into());
    let colours = ids.iter().map(|id| {
        let at = slots
            .iter()
            .position(|slot| slot == id)
            .or_else(|| slots.iter().position(|slot| slot == "-"))
            .unwrap_or(slots.len());
        slots.resize(slots.len().max(at + 1), String::new());
        slots[at].clone_from(id);
        at as u8
    });
    let colours = colours.collect();
    slots.truncate(slots.iter().rposition(|slot| slot != "-").map_or(0, |last| last + 1));
    colours
}

impl Chart {
    pub fn new(cx: &mut Context, lines: Rc<Lines>, metric: MetricId) -> Self {
        let (store, selection) = (cx.store, cx.selection());
        let name = cx.state.baseline.take();
        let baseline = cx.named_revision(name);
        cx.state.baseline = baseline.map(|revision| store.revision(revision).name().into());
        let split = cx.state.split.as_ref().and_then(|field| store.find_dim(field)).filter(|&dim| !lines.moves(dim));
        let all = scaling::series(&selection, &lines, metric);
        let shown = choose(cx, &lines, &all, split);
        // Small charts share their colours, so a series is known by what is left without the splitting field.
        let colour_id = |series: &Series| {
            label::short_id(store, lines.first(series.line), Some(series.revision), |dim| {
                lines.moves(dim) || Some(dim) == split
            })
        };
        let colours = assign_colours(&mut cx.state.colors, &shown.iter().map(colour_id).collect::<Vec<_>>());
        let name = namer(store, &lines, &shown, split);
        let any_date = benchscope_core::analysis::filter::Selection { period: Period::ALL, ..selection.clone() };
        let curves = shown.into_iter().zip(colours).map(|(series, colour)| {
            let points = scaling::curve(&selection, &lines, series, metric, baseline);
            let baseline = baseline.filter(|&revision| revision != series.revision).map_or_else(Vec::new, |revision| {
                scaling::curve(&any_date, &lines, Series { revision, ..series }, metric, None)
            });
            Curve {
                series,
                colour,
                name: name(store, series),
                insight: Insight::new(&points, &baseline, store.meaning(metric)),
                points,
                baseline,
            }
        });
        Self { curves: curves.collect(), lines, metric, baseline, all, split }
    }

    pub fn panel(&self, cx: &mut Context) -> Panel {
        let (store, selection) = (cx.store, cx.selection());
        let (dim, meaning) = (store.dim(self.lines.x), store.meaning(self.metric));
        let points = || self.curves.iter().flat_map(|curve| curve.points.iter().chain(&curve.baseline));
        let x = axes::of_dim(dim, cx.state.x_scale, points().map(|point| point.x));
        let y = MetricAxis::new(meaning, cx.state.y_scale, points().map(|point| point.summary.median));
        let mut panel = Panel::new(
            "scaling",
            format!("{} against {}", y.axis.title, dim.name()),
            if self.curves.is_empty() { 12 } else { 9 },
        );
        panel.controls = vec![
            cx.axis_control("x", Param::X, selection.axes().into_iter().map(|axis| axis.0), self.lines.x),
            cx.metric_control("metric", Param::Metric, &selection, self.metric),
        ];
        if store.revisions.len() > 1 {
            let options = store.revision_ids().rev().map(|id| describe::revision_option(store, id));
            panel.controls.push(Control::select(
                "baseline",
                Param::Baseline,
                &cx.state.baseline,
                [(String::new(), "none".into())].into_iter().chain(options),
            ));
        }
        (panel.chips, panel.chips_label) = (cx.filter_chips(), "fixed".into());
        if self.curves.is_empty() {
            return panel.empty(
                format!("No measurement of {} with a value of {} matches the filters.", meaning.title, dim.name()),
                vec![reset_filters()],
            );
        }
        let fields = selection
            .dims()
            .into_iter()
            .filter(|&(dim, values)| values > 1 && !self.lines.moves(dim))
            .map(|(dim, _)| &store.dim(dim).field);
        let fields: Vec<_> = fields.map(|field| (field.key(), field.name().to_owned())).collect();
        panel.controls.extend((!fields.is_empty()).then(|| {
            Control::select(
                "split",
                Param::Split,
                &cx.state.split,
                [(String::new(), "none".into())].into_iter().chain(fields),
            )
        }));
        panel.footer.extend([
            axes::scale_control("x scale", Param::XScale, &x),
            axes::scale_control("y scale", Param::YScale, &y.axis),
        ]);
        self.add_plots(cx, &mut panel, x, &y);
        self.add_notes(cx, &mut panel);
        panel
    }

    fn add_plots(&self, cx: &mut Context, panel: &mut Panel, mut x: Axis, y: &MetricAxis) {
        let (store, period) = (cx.store, cx.selection().period);
        let part_of =
            |curve: &Curve| self.split.map_or(0, |dim| store.dim(dim).code(self.lines.first(curve.series.line)));
        let parts = distinct(self.curves.iter().map(part_of));
        let mut y_axis = y.axis.clone();
        if self.split.is_some() {
            let ends = |values: &mut dyn Iterator<Item = f64>| {
                <[f64; 2]>::from(benchscope_core::stats::extent(values)).to_vec()
            };
            x.include = ends(
                &mut self.curves.iter().flat_map(|curve| &curve.points).map(|point| point.x).filter(|x| x.is_finite()),
            );
            y_axis.include = ends(
                &mut self.curves.iter().flat_map(|curve| &curve.points).map(|point| y.place(point.summary.median)),
            );
        }
        for (at, &part) in parts.iter().enumerate() {
            let title = self.split.map(|dim| label::setting(store, dim, part)).unwrap_or_default();
            let id = if self.split.is_some() { format!("scaling-{at}") } else { "scaling".into() };
            let mut plot = Plot { id, title, x: x.clone(), y: y_axis.clone(), ..Plot::default() };
            // For each measured trace: its curve, and which of the curve's points its marks are.
            let mut sources = Vec::new();
            let own = || self.curves.iter().enumerate().filter(|(_, curve)| part_of(curve) == part);
            for (index, curve) in own() {
                let marks: Vec<Mark> = curve
                    .points
                    .iter()
                    .map(|point| Mark {
                        link: Some(point.config.0),
                        flagged: curve.insight.cliffs.iter().any(|cliff| cliff.to == point.x),
                        ..y.mark(point.x, &point.summary)
                    })
                    .collect();
                let kept = axes::thin(&marks, &x.scale, &y.axis.scale);
                let stroke = if Some(curve.series.revision) == self.baseline { Stroke::Dashed } else { Stroke::Solid };
                plot.traces.push(Trace::measured(
                    &curve.name,
                    Ink::Series(curve.colour),
                    stroke,
                    kept.iter().map(|&at| marks[at]).collect(),
                ));
                sources.push((index, kept));
            }
            for (_, curve) in own().filter(|(_, curve)| !curve.baseline.is_empty()) {
                let marks = curve.baseline.iter().map(|point| Mark::at(point.x, y.place(point.summary.median)));
                plot.traces.push(Trace::guide(Ink::Series(curve.colour), Stroke::Dashed, marks.collect()));
            }
            plot.traces.extend(own().filter(|_| cx.state.fits).flat_map(|(_, curve)| fit_traces(curve, y)));
            panel.notes.extend(axes::hidden_by_log(&plot));
            let (curves, lines, metric, baseline) =
                (self.curves.clone(), self.lines.clone(), self.metric, self.baseline);
            let blocks = cx.plot(plot, move |store, trace, mark| {
                let curve = &curves[sources[trace].0];
                let point = &curve.points[sources[trace].1[mark]];
                let mut detail = describe::point(store, curve.name.clone(), point.point, metric, period);
                let moving = [lines.x].into_iter().chain(lines.companions.iter().copied()).map(|dim| store.dim(dim));
                detail
                    .facts
                    .splice(0..0, moving.map(|dim| (dim.name().into(), dim.text(dim.code(point.config)).into())));
                if let Some(revision) = baseline {
                    let change = point
                        .baseline
                        .filter(|&base| base > 0.0)
                        .map(|base| format!(" ({})", number::change(point.summary.median / base)));
                    let value = store.meaning(metric).unit.show(point.baseline.unwrap_or(f64::NAN));
                    detail.fact(
                        format!("baseline {}", store.revision(revision).short),
                        value + &change.unwrap_or_default(),
                    );
                }
                detail
            });
            panel.blocks.extend(blocks);
        }
    }

    fn add_notes(&self, cx: &mut Context, panel: &mut Panel) {
        let store = cx.store;
        let name = store.dim(self.lines.x).name();
        let companions: Vec<&str> = self.lines.companions.iter().map(|&dim| store.dim(dim).name()).collect();
        if !companions.is_empty() {
            panel.notes.push(format!(
                "{} {} together with {name}.",
                words::list(&companions),
                if companions.len() == 1 { "moves" } else { "move" }
            ));
        }
        if self.curves.iter().all(|curve| curve.points.len() < 2) {
            panel.notes.push(format!("Each series has one value of {name} here."));
            panel.actions.push(Action::new(format!("Find a sweep of {name}"), [Edit::Inspect(name.into())]));
        }
        let baseline = self.baseline.map(|revision| format!(" Dashed: baseline {}.", store.revision(revision).short));
        panel.notes.push(format!(
            "Medians, with the range of repeats. Lines are straight connectors.{}",
            baseline.unwrap_or_default()
        ));
        panel.notes.extend(
            self.curves.iter().any(|curve| !curve.insight.cliffs.is_empty()).then(|| "Rings mark cliffs.".into()),
        );
        if self.all.len() > self.curves.len() {
            panel.notes.insert(0, format!("{} of {} series shown.", self.curves.len(), grouped(self.all.len())));
            panel.blocks.push(self.picker(cx));
        }
    }

    /// The list of all series, in which a click shows or hides one.
    fn picker(&self, cx: &mut Context) -> Block {
        let (all, lines) = (self.all.clone(), self.lines.clone());
        let name = namer(cx.store, &lines, &all, None);
        let shown: Vec<String> = self.curves.iter().map(|curve| series_id(cx.store, &lines, curve.series)).collect();
        cx.folded_table(
            "series",
            "Choose series",
            vec![Heading::text("series"), Heading::number("shown")],
            all.len(),
            move |store, at| {
                let id = series_id(store, &lines, all[at]);
                let selected = shown.contains(&id);
                // A thirteenth series takes the place of the first.
                let kept =
                    shown.iter().filter(|own| **own != id).skip(usize::from(!selected && shown.len() >= MOST_SERIES));
                let edits = vec![Edit::Set(
                    Param::Series.into(),
                    kept.cloned().chain((!selected).then(|| id.clone())).collect(),
                )];
                Row {
                    edits,
                    selected,
                    ..Row::from_iter([name(store, all[at]), if selected { "✓".into() } else { String::new() }])
                }
            },
        )
    }
}

/// A series' power law and floor, dotted, and never beyond the sizes that were measured.
fn fit_traces(curve: &Curve, y: &MetricAxis) -> Vec<Trace> {
    let (Some(growth), [first, .., last]) = (curve.insight.growth, &curve.insight.curve.points[..]) else {
        return Vec::new();
    };
    let sizes = (0..=16).map(|step| growth.from * (last.0 / growth.from).powf(f64::from(step) / 16.0));
    let law = sizes.map(|x| Mark::at(x, y.place((growth.line.intercept + growth.line.slope * x.ln()).exp()))).collect();
    let floor = growth
        .floor
        .zip(growth.knee)
        .map(|(floor, knee)| [first.0, knee].map(|x| Mark::at(x, y.place(floor))).to_vec());
    [law].into_iter().chain(floor).map(|marks| Trace::guide(Ink::Series(curve.colour), Stroke::Dotted, marks)).collect()
}

/// The series to draw: all if they fit, else those that the user chose, else the first. Small charts have room for more.
fn choose(cx: &Context, lines: &Lines, all: &[Series], split: Option<DimId>) -> Vec<Series> {
    const MOST_CHARTS: usize = 12;
    let store = cx.store;
    if all.len() > MOST_SERIES && !cx.state.series.is_empty() {
        let chosen: Vec<Series> = all
            .iter()
            .filter(|&&series| cx.state.series.contains(&series_id(store, lines, series)))
            .take(MOST_SERIES)
            .copied()
            .collect();
        if !chosen.is_empty() {
            return chosen;
        }
    }
    let Some(split) = split else { return all.iter().take(MOST_SERIES).copied().collect() };
    let (mut charts, mut colours) = (Vec::new(), Vec::new());
    let fits = all.iter().filter(|series| {
        let config = lines.first(series.line);
        admit(&mut charts, store.dim(split).code(config), MOST_CHARTS)
            && admit(
                &mut colours,
                label::short_id(store, config, Some(series.revision), |dim| lines.moves(dim) || dim == split),
                MOST_SERIES,
            )
    });
    fits.take(MOST_CHARTS * MOST_SERIES).copied().collect()
}

/// Whether `value` is among the first `most` distinct values seen.
fn admit<T: PartialEq>(seen: &mut Vec<T>, value: T, most: usize) -> bool {
    seen.contains(&value)
        || (seen.len() < most && {
            seen.push(value);
            true
        })
}
