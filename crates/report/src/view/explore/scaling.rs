//! The scaling chart: one metric against one axis, a curve for each series.

use super::colours;
use crate::{
    link::{Edit, Param},
    model::{Action, Axis, Block, Control, Detail, Heading, Ink, Mark, Panel, Plot, Row, Stroke, Trace},
    present::point,
    view::{
        axes::{self, MetricAxis},
        context::Context,
        controls,
    },
    wording::{
        label::{self, SeriesLabeller},
        number::{self, Show, grouped},
        phrase,
    },
};
use benchscope_core::{
    analysis::explore::{CurvePoint, MOST_SERIES, Scaling, ScalingQuestion, SeriesCurve},
    sort::distinct,
    stats,
    store::{Code, Period, Store},
};
use std::rc::Rc;

/// A power law is curved on a linear scale, so it is drawn in this many pieces.
const FIT_SEGMENTS: u32 = 16;

/// The curves as they are drawn.
struct Drawing {
    scaling: Rc<Scaling>,
    period: Period,
    names: Vec<String>,
    inks: Vec<Ink>,
    x: Axis,
    y: MetricAxis,
    with_fits: bool,
}

/// What a measured trace shows: a curve, and which of its points the marks are.
struct Source {
    curve: usize,
    points: Vec<usize>,
}

pub fn panel(cx: &mut Context, question: &ScalingQuestion, scaling: &Rc<Scaling>) -> Panel {
    let (store, selection) = (cx.store, &question.selection);
    let drawing = Rc::new(Drawing::new(cx, scaling, selection.period));
    let (dim, meaning) = (store.dim(scaling.lines.x), store.meaning(scaling.metric));
    let mut panel = Panel::new("scaling", format!("{} against {}", drawing.y.axis.title, dim.name()), 9);
    panel.controls = vec![
        controls::axis(store, Param::X, &selection.axis_ids(), scaling.lines.x),
        controls::metric(cx, selection, scaling.metric),
    ];
    if store.revisions.len() > 1 {
        panel.controls.push(Control::optional(
            "baseline",
            Param::Baseline,
            &cx.state().explore.baseline,
            controls::revision_choices(store),
        ));
    }
    panel.chips = controls::filter_chips(cx);
    panel.chips_label = "fixed".into();
    if scaling.curves.is_empty() {
        let why = format!("No measurement of {} with a value of {} matches the filters.", meaning.title, dim.name());
        return Panel { span: 12, ..panel.empty(why, vec![Action::reset_filters()]) };
    }
    let splits = controls::field_choices(store, selection.varying_dims().filter(|&dim| !scaling.lines.moves(dim)));
    if !splits.is_empty() {
        panel.controls.push(Control::optional("split", Param::Split, &cx.state().explore.split, splits));
    }
    panel.footer.push(axes::scale_control("x scale", Param::XScale, &drawing.x));
    panel.footer.push(axes::scale_control("y scale", Param::YScale, &drawing.y.axis));

    for (at, part) in distinct(scaling.curves.iter().map(|curve| drawing.part_of(store, curve))).into_iter().enumerate()
    {
        let (mut plot, sources) = drawing.plot(store, part);
        plot.id = if scaling.split.is_some() { format!("scaling-{at}") } else { "scaling".into() };
        panel.notes.extend(axes::hidden_by_log(&plot));
        let drawing = drawing.clone();
        let describe = move |store: &Store, trace: usize, mark: usize| {
            drawing.detail(store, sources[trace].curve, sources[trace].points[mark])
        };
        panel.blocks.extend(cx.lookups.plot(plot, describe));
    }
    add_notes(store, scaling, &mut panel);
    if scaling.all.len() > scaling.curves.len() {
        panel.notes.insert(0, format!("{} of {} series shown.", scaling.curves.len(), grouped(scaling.all.len())));
        panel.blocks.push(picker(cx, scaling.clone()));
    }
    panel
}

impl Drawing {
    fn new(cx: &mut Context, scaling: &Rc<Scaling>, period: Period) -> Self {
        let (store, state) = (cx.store, &mut cx.inquiry.state);
        // Small charts share their colours, so a series is known by what is left without the splitting field.
        let ids: Vec<String> =
            scaling.curves.iter().map(|curve| curve.series.id(store, &scaling.lines, scaling.split)).collect();
        let inks = colours::assign(&mut state.explore.colors, &ids).into_iter().map(Ink::Series).collect();
        let points = || scaling.curves.iter().flat_map(|curve| curve.points.iter().chain(&curve.baseline));
        let mut x = axes::of_dim(store.dim(scaling.lines.x), state.chart.x_scale, points().map(|point| point.x));
        let mut y = MetricAxis::new(
            store.meaning(scaling.metric),
            state.chart.y_scale,
            points().map(|point| point.summary.median),
        );
        // They share their ranges too.
        if scaling.split.is_some() {
            let measured = || scaling.curves.iter().flat_map(|curve| &curve.points);
            x.include =
                <[f64; 2]>::from(stats::extent(measured().map(|point| point.x).filter(|x| x.is_finite()))).into();
            y.axis.include =
                <[f64; 2]>::from(stats::extent(measured().map(|point| y.place(point.summary.median)))).into();
        }
        let names = label::curve_names(store, scaling, scaling.split);
        Self { scaling: scaling.clone(), period, names, inks, x, y, with_fits: state.explore.fits }
    }

    /// Its value of the splitting field, which tells its small chart.
    fn part_of(&self, store: &Store, curve: &SeriesCurve) -> Code {
        self.scaling.split.map_or(Code::NONE, |dim| store.dim(dim).code(curve.series.config))
    }

    /// One chart, and the source of each of its measured traces.
    fn plot(&self, store: &Store, part: Code) -> (Plot, Vec<Source>) {
        let title = self.scaling.split.map(|dim| label::setting(store, dim, part)).unwrap_or_default();
        let mut plot = Plot { title, x: self.x.clone(), y: self.y.axis.clone(), ..Plot::default() };
        let curves = || self.scaling.curves.iter().enumerate().filter(|(_, curve)| self.part_of(store, curve) == part);
        let mut sources = Vec::new();
        for (at, curve) in curves() {
            let marks: Vec<Mark> = curve.points.iter().map(|point| self.mark(curve, point)).collect();
            let kept = axes::thin(&marks, &self.x.scale, &self.y.axis.scale);
            let stroke =
                if Some(curve.series.revision) == self.scaling.baseline { Stroke::Dashed } else { Stroke::Solid };
            plot.traces.push(Trace::measured(
                &self.names[at],
                self.inks[at],
                stroke,
                kept.iter().map(|&at| marks[at]).collect(),
            ));
            sources.push(Source { curve: at, points: kept });
        }
        for (at, curve) in curves().filter(|(_, curve)| !curve.baseline.is_empty()) {
            let marks = curve.baseline.iter().map(|point| Mark::at(point.x, self.y.place(point.summary.median)));
            plot.traces.push(Trace::guide(self.inks[at], Stroke::Dashed, marks.collect()));
        }
        for (at, curve) in curves().filter(|_| self.with_fits) {
            plot.traces
                .extend(self.fits(curve).into_iter().map(|marks| Trace::guide(self.inks[at], Stroke::Dotted, marks)));
        }
        (plot, sources)
    }

    fn mark(&self, curve: &SeriesCurve, point: &CurvePoint) -> Mark {
        Mark {
            link: Some(point.config.0),
            flagged: curve.cliffs.iter().any(|cliff| cliff.to == point.x),
            ..self.y.mark(point.x, &point.summary)
        }
    }

    /// The lines of a series' power law and floor, never beyond the sizes that were measured.
    fn fits(&self, curve: &SeriesCurve) -> Vec<Vec<Mark>> {
        let (Some(growth), &[first, .., last]) = (curve.growth, &curve.curve.sizes[..]) else { return Vec::new() };
        let sizes = (0..=FIT_SEGMENTS)
            .map(|step| growth.from * (last / growth.from).powf(f64::from(step) / f64::from(FIT_SEGMENTS)));
        let mut lines = vec![sizes.map(|x| Mark::at(x, self.y.place(growth.at(x)))).collect()];
        if let Some((floor, knee)) = growth.floor.zip(growth.knee) {
            lines.push([first, knee].map(|x| Mark::at(x, self.y.place(floor))).into());
        }
        lines
    }

    fn detail(&self, store: &Store, curve: usize, at: usize) -> Detail {
        let Scaling { lines, metric, baseline, curves, .. } = &*self.scaling;
        let measured = &curves[curve].points[at];
        let mut detail = point::detail(store, self.names[curve].clone(), measured.point, *metric, self.period);
        let moving = [&lines.x].into_iter().chain(&lines.companions).map(|&dim| store.dim(dim));
        detail.facts.splice(0..0, moving.map(|dim| (dim.name().into(), dim.text(dim.code(measured.config)).into())));
        if let Some(revision) = baseline {
            let mut value = store.meaning(*metric).unit.show(measured.baseline.unwrap_or(f64::NAN));
            if let Some(base) = measured.baseline.filter(|&base| base > 0.0) {
                value += &format!(" ({})", number::change(measured.summary.median / base));
            }
            detail.fact(format!("baseline {}", store.revision(*revision).short), value);
        }
        detail
    }
}

fn add_notes(store: &Store, scaling: &Scaling, panel: &mut Panel) {
    let x = store.dim(scaling.lines.x).name();
    let companions: Vec<&str> = scaling.lines.companions.iter().map(|&dim| store.dim(dim).name()).collect();
    if !companions.is_empty() {
        let verb = if companions.len() == 1 { "moves" } else { "move" };
        panel.notes.push(format!("{} {verb} together with {x}.", phrase::list(&companions)));
    }
    if scaling.curves.iter().all(|curve| curve.points.len() < 2) {
        panel.notes.push(format!("Each series has one value of {x} here."));
        panel.actions.push(Action::new(format!("Find a sweep of {x}"), [Edit::Inspect(x.into())]));
    }
    let baseline = scaling.baseline.map(|revision| format!(" Dashed: baseline {}.", store.revision(revision).short));
    panel.notes.push(format!(
        "Medians, with the range of repeats. Lines are straight connectors.{}",
        baseline.unwrap_or_default()
    ));
    if scaling.curves.iter().any(|curve| !curve.cliffs.is_empty()) {
        panel.notes.push("Rings mark cliffs.".into());
    }
}

/// The list of all series, in which a click shows or hides one.
fn picker(cx: &mut Context, scaling: Rc<Scaling>) -> Block {
    let labeller = SeriesLabeller::new(cx.store, &scaling.all, |dim| scaling.lines.moves(dim));
    let shown: Vec<String> =
        scaling.curves.iter().map(|curve| curve.series.id(cx.store, &scaling.lines, None)).collect();
    let headings = vec![Heading::text("series"), Heading::number("shown")];
    cx.lookups.folded_table("series", "Choose series", headings, scaling.all.len(), move |store, at| {
        let id = scaling.all[at].id(store, &scaling.lines, None);
        let selected = shown.contains(&id);
        let mut chosen: Vec<String> = shown.iter().filter(|other| **other != id).cloned().collect();
        if !selected {
            // A thirteenth series takes the place of the first.
            chosen.drain(..usize::from(shown.len() >= MOST_SERIES));
            chosen.push(id);
        }
        let cells = vec![labeller.name(store, scaling.all[at]).into(), if selected { "✓" } else { "" }.into()];
        Row { cells, edits: vec![Edit::set(Param::Series, &chosen)], selected }
    })
}
