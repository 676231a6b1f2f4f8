//! Curves and dots over two axes.

use super::{
    painter::{Align, Painter, Symbol, fitted, text_width},
    place::{Point, Target},
    scale::Scale,
};
use crate::{
    link::Edit,
    model::{AxisScale, Mark, Plot, Stroke, Trace},
};
use benchscope_core::state::Span;
use plotters_backend::DrawingBackend;

const TOP: f64 = 24.0;
const BOTTOM: f64 = 38.0;
const NAME_ROW: f64 = 18.0;
/// How near the pointer must be to a mark.
const REACH: f64 = 28.0;

pub fn least_height(plot: &Plot) -> f64 {
    if let AxisScale::Names(names) = &plot.y.scale { TOP + BOTTOM + NAME_ROW * names.len() as f64 } else { 0.0 }
}

pub struct PlotLayout<'a> {
    plot: &'a Plot,
    x: Scale<'a>,
    y: Scale<'a>,
    y_ticks: Vec<(f64, String)>,
    left: f64,
    right: f64,
    bottom: f64,
    /// The metric runs along x, and y names the rows.
    is_ranked: bool,
}

impl<'a> PlotLayout<'a> {
    pub fn new(plot: &'a Plot, (width, height): Point) -> Self {
        let is_ranked = matches!(plot.y.scale, AxisScale::Names(_));
        let values = |vertical: bool| -> Vec<f64> {
            let marks = plot.traces.iter().flat_map(|trace| &trace.marks).filter(|mark| !mark.y.is_nan());
            let drawn = marks.flat_map(|mark| {
                let spread = mark.spread.filter(|_| vertical != is_ranked).map(<[f64; 2]>::from);
                [if vertical { mark.y } else { mark.x }].into_iter().chain(spread.into_iter().flatten())
            });
            drawn.chain(if vertical { &plot.y } else { &plot.x }.include.iter().copied()).collect()
        };
        let (right, bottom) = (width - 14.0, (height - BOTTOM).max(TOP + 1.0));
        let y = Scale::new(&plot.y.scale, &values(true));
        let y = if is_ranked { y.over(TOP, bottom) } else { y.over(bottom, TOP) };
        let mut y_ticks = y.ticks(if is_ranked { f64::MAX } else { (bottom - TOP) / 42.0 });
        y_ticks.iter_mut().for_each(|tick| tick.1 = fitted(&tick.1, width * 0.45));
        let left = (y_ticks.iter().map(|tick| text_width(&tick.1)).fold(16.0, f64::max) + 10.0).round();
        Self {
            plot,
            x: Scale::new(&plot.x.scale, &values(false)).over(left, right.max(left + 1.0)),
            y,
            y_ticks,
            left,
            right,
            bottom,
            is_ranked,
        }
    }

    fn place(&self, mark: &Mark) -> Option<Point> {
        self.x.position(mark.x).zip(self.y.position(mark.y))
    }

    pub fn position(&self, (trace, mark): Target) -> Option<Point> {
        self.place(self.plot.traces.get(trace)?.marks.get(mark)?)
    }

    pub fn nearest(&self, (x, y): Point) -> Option<Target> {
        let measured = self.plot.traces.iter().enumerate().filter(|(_, trace)| trace.measured);
        let marks = measured
            .flat_map(|(outer, trace)| trace.marks.iter().enumerate().map(move |(inner, mark)| ((outer, inner), mark)));
        let distances = marks.filter_map(|(target, mark)| {
            self.place(mark)
                .map(|at| (target, if self.is_ranked { (at.1 - y).abs() } else { (at.0 - x).hypot(at.1 - y) }))
        });
        let near = distances.filter(|&(_, distance)| distance < REACH);
        near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(target, _)| target)
    }

    /// Sets the axis's range to the first and last mark dragged over.
    pub fn brush(&self, from: f64, to: f64) -> Option<Edit> {
        let dragged = Span(self.x.value(from.min(to)), self.x.value(from.max(to)));
        let marks = self.plot.traces.iter().filter(|trace| trace.measured).flat_map(|trace| &trace.marks);
        let (first, last) = benchscope_core::stats::extent(marks.map(|mark| mark.x).filter(|&x| dragged.contains(x)));
        self.plot.x.brush.clone().filter(|_| first.is_finite()).map(|key| Edit::set(key, &Span(first, last)))
    }

    pub fn draw<B: DrawingBackend>(&self, painter: &mut Painter<B>, focus: Option<usize>) {
        self.draw_axes(painter);
        self.draw_rules(painter);
        let count: usize = self.plot.traces.iter().map(|trace| trace.marks.len()).sum();
        let is_dimmed = |trace: &Trace| {
            focus.and_then(|at| self.plot.traces.get(at)).is_some_and(|focused| focused.ink != trace.ink)
        };
        // Guides lie under the measurements.
        for trace in [false, true]
            .iter()
            .flat_map(|&measured| self.plot.traces.iter().filter(move |trace| trace.measured == measured))
        {
            self.draw_trace(painter, trace, if is_dimmed(trace) { 0.15 } else { 1.0 }, count);
        }
    }

    fn draw_axes<B: DrawingBackend>(&self, painter: &mut Painter<B>) {
        let Self { left, right, bottom, .. } = *self;
        let (grid, muted, text) = (painter.theme.grid(), painter.theme.muted(), painter.theme.text());
        let crisp = |position: f64| position.floor() + 0.5;
        for (y, label) in
            self.y_ticks.iter().filter_map(|(value, label)| Some((crisp(self.y.position(*value)?), label)))
        {
            painter.line(&[(left, y), (right, y)], grid, 1.0);
            painter.text(label, (left - 7.0, y), Align::Right, if self.is_ranked { text } else { muted });
        }
        let widest =
            self.x.ticks((right - left) / 64.0).iter().map(|tick| text_width(&tick.1).min(140.0)).fold(44.0, f64::max);
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in self.x.ticks((right - left) / (widest + 20.0)) {
            let (Some(x), label) = (self.x.position(value).map(crisp), fitted(&label, 140.0)) else { continue };
            painter.line(&[(x, TOP), (x, bottom)], grid, 1.0);
            let half = text_width(&label) / 2.0;
            let centre = x.min(right + 13.0 - half).max(half);
            if centre - half > free_from {
                painter.text(&label, (centre, bottom + 12.0), Align::Centre, muted);
                free_from = centre + half + 4.0;
            }
        }
        painter.line(&[(left, crisp(bottom)), (right, crisp(bottom))], muted.faded(0.6), 1.0);
        for offset in [-2.0, 2.0].into_iter().filter(|_| self.x.has_infinity) {
            let x = self.x.break_position() + offset;
            painter.line(&[(x - 2.0, bottom + 4.0), (x + 2.0, bottom - 4.0)], muted, 1.0);
        }
        painter.text(&fitted(&format!("{} →", self.plot.x.title), right), (right, bottom + 29.0), Align::Right, muted);
        if !self.is_ranked {
            painter.text(
                &fitted(&format!("↑ {}", self.plot.y.title), right - text_width(&self.plot.title) - 16.0),
                (0.0, 9.0),
                Align::Left,
                muted,
            );
        }
        painter.bold(&fitted(&self.plot.title, right * 0.7), (right, 9.0), Align::Right, text, 11.5);
    }

    fn draw_rules<B: DrawingBackend>(&self, painter: &mut Painter<B>) {
        let colour = painter.theme.muted();
        let mut free_from = f64::NEG_INFINITY;
        for rule in &self.plot.rules {
            let width = text_width(&rule.label);
            match (rule.vertical, self.x.position(rule.at), self.y.position(rule.at)) {
                (true, Some(x), _) => {
                    // The lines stop short of the labels, so that none crosses its neighbour's.
                    painter.stroke(&[(x, TOP + 14.0), (x, self.bottom)], Stroke::Dashed, colour, 1.0);
                    let start = (x - width / 2.0).min(self.right - width).max(self.left);
                    if start > free_from {
                        painter.text(&rule.label, (start, TOP + 7.0), Align::Left, colour);
                        free_from = start + width + 6.0;
                    }
                }
                (false, _, Some(y)) => {
                    painter.stroke(
                        &[(self.left, y), (self.right, y)],
                        if rule.label.is_empty() { Stroke::Solid } else { Stroke::Dashed },
                        colour,
                        1.0,
                    );
                    let beside = if y - 14.0 < TOP { y + 8.0 } else { y - 8.0 };
                    painter.text(&rule.label, (self.left + 5.0, beside), Align::Left, colour);
                }
                _ => {}
            }
        }
    }

    fn draw_trace<B: DrawingBackend>(
        &self,
        painter: &mut Painter<B>,
        trace: &Trace,
        opacity: f64,
        marks_in_all: usize,
    ) {
        let colour = painter.theme.ink(trace.ink).faded(opacity);
        // A mark that cannot be shown is a gap, and only dots cross the break to infinity.
        let on_line: Vec<Option<Point>> =
            trace.marks.iter().map(|mark| self.place(mark).filter(|_| mark.x.is_finite())).collect();
        for run in on_line.split(Option::is_none).filter(|run| run.len() > 1) {
            painter.stroke(
                &run.iter().flatten().copied().collect::<Vec<_>>(),
                trace.stroke,
                colour,
                if trace.measured { 1.6 } else { 1.25 },
            );
        }
        if let ([.., Some(from), _], Some(to)) =
            (&on_line[..], trace.marks.last().filter(|mark| mark.x == f64::INFINITY).and_then(|mark| self.place(mark)))
        {
            painter.stroke(
                &[*from, to],
                if trace.stroke == Stroke::None { Stroke::None } else { Stroke::Dotted },
                colour,
                1.25,
            );
        }
        if !trace.measured {
            return;
        }
        let is_crowded = trace.stroke != Stroke::None && trace.marks.len() as f64 * 7.0 > self.right - self.left;
        let (radius, fill) = match trace.stroke {
            Stroke::None if marks_in_all > 150 => (2.6, colour.faded(0.55)),
            Stroke::None => (3.6, colour.faded(0.9)),
            _ => (if is_crowded { 1.3 } else { 2.9 }, colour),
        };
        for (mark, (x, y)) in trace.marks.iter().filter_map(|mark| Some((mark, self.place(mark)?))) {
            let along = if self.is_ranked { &self.x } else { &self.y };
            if let Some((low, high)) = mark
                .spread
                .and_then(|(low, high)| along.position(low).zip(along.position(high)))
                .filter(|(low, high)| (low - high).abs() > 2.0 * radius)
            {
                painter.line(
                    &if self.is_ranked { [(low, y), (high, y)] } else { [(x, low), (x, high)] },
                    colour.faded(0.45),
                    1.5,
                );
            }
            painter.symbol(Symbol::of(trace.ink), (x, y), radius, fill);
            if mark.flagged {
                painter.ring((x, y), radius + 3.0, colour);
            }
        }
    }
}
