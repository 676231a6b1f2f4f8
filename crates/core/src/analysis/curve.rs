//! What one measured curve shows: its exponent, floor and knee, its cliffs, their period, and what to pad to.

use super::scaling::CurvePoint;
use crate::{
    metric::Better,
    stats::{
        fit::{
            Overhead, RobustLine, {self},
        },
        {self},
    },
};

/// A cliff must exceed what the slopes around it explain by this much, and by three times the noise.
const LEAST_CLIFF: f64 = 0.10;
/// A narrower interval says little about the slope.
const LEAST_WIDTH: f64 = 1.1;
/// Sizes further apart than this are no neighbours, and a rise between them may be any shape.
const MOST_WIDTH: f64 = 4.01;
const FEWEST_FOR_EXPONENT: usize = 5;

/// Medians against sizes, ascending. Only points that are positive and finite in both take part.
pub struct Curve {
    pub points: Vec<(f64, f64)>,
    better: Better,
    /// The standard deviation of the log ratio of two medians.
    noise: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// In logarithms, over the points from `from` on.
    pub line: RobustLine,
    pub from: f64,
    /// The size at which growth equals the fixed overhead, and the metric's level below it where that is flat.
    pub knee: Option<f64>,
    pub floor: Option<f64>,
    /// The log distance from the line within which seven in ten of those points lie.
    pub scatter: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cliff {
    pub from: f64,
    pub to: f64,
    /// The factor in the metric that the slopes do not explain.
    pub ratio: f64,
}

impl Cliff {
    /// Whether its slow size is no multiple of the period.
    pub fn is_off(self, period: u32) -> bool {
        self.to % f64::from(period) != 0.0
    }
}

impl Curve {
    pub fn of(measured: &[CurvePoint], better: Better) -> Self {
        let is_usable = |(x, y): &(f64, f64)| [x, y].iter().all(|value| value.is_finite() && **value > 0.0);
        let points = measured.iter().map(|point| (point.x, point.summary.median)).filter(is_usable).collect();
        // The range of n normal repeats spans about 2.4·√(ln n) − 0.8 standard deviations, and their median varies
        // 1.25 times as much as their mean.
        let errors = measured.iter().filter(|point| point.summary.repeats > 1).map(|CurvePoint { summary, .. }| {
            let repeats = summary.repeats as f64;
            1.25 * (summary.max / summary.min).ln() / (2.4 * repeats.ln().sqrt() - 0.8) / repeats.sqrt()
        });
        let mut curve =
            Self { points, better, noise: 2f64.sqrt() * stats::median_of(errors.filter(|error| error.is_finite())) };
        if curve.noise.is_nan() {
            // Without repeats, the distance of each point from the line through its neighbours has to do.
            let residuals = (2..curve.points.len()).map(|at| curve.excess(at - 1, at - 2, at).abs());
            curve.noise = (stats::MAD_SCALE * stats::median_of(residuals)).max(0.0);
        }
        curve
    }

    /// The logarithm of the size, and of the cost: the metric, inverted if higher is better.
    fn log(&self, at: usize) -> (f64, f64) {
        (self.points[at].0.ln(), self.points[at].1.ln() * self.better.loss_sign())
    }

    /// How much more a point costs than the line between two others.
    fn excess(&self, at: usize, left: usize, right: usize) -> f64 {
        let [(x, y), (x0, y0), (x1, y1)] = [at, left, right].map(|at| self.log(at));
        y - y0 - (y1 - y0) * (x - x0) / (x1 - x0)
    }

    pub fn growth(&self) -> Option<Growth> {
        let logs: Vec<(f64, f64)> = self.points.iter().map(|(x, y)| (x.ln(), y.ln())).collect();
        let whole = (logs.len() >= FEWEST_FOR_EXPONENT).then(|| fit::theil_sen(&logs))?;
        let distances = |line: RobustLine, from: usize| {
            logs[from..].iter().map(move |(x, y)| (y - line.intercept - line.slope * x).abs())
        };
        // What takes time is the metric itself, or for a rate the time of one call or of all its work.
        let times: &[fn(f64, f64) -> f64] =
            if self.better == Better::Higher { &[|_, y| 1.0 / y, |x, y| x / y] } else { &[|_, y| y] };
        let fits = times.iter().enumerate().filter_map(|(kind, time)| {
            Some((kind, Overhead::fit(&self.points.iter().map(|&(x, y)| (x, time(x, y))).collect::<Vec<_>>())?))
        });
        let beyond = |size: f64| self.points.partition_point(|point| point.0 <= size);
        let plain_error = distances(whole, 0).map(|distance| distance * distance).sum::<f64>()
            * (logs.len().min(200) as f64 / logs.len() as f64);
        let is_better =
            |fit: &Overhead| fit.error * 2.0 < plain_error && (1..=logs.len() - 3).contains(&beyond(fit.knee()));
        let overhead = fits.filter(|own| is_better(&own.1)).min_by(|a, b| a.1.error.total_cmp(&b.1.error));
        // Just past the knee the overhead still bends the curve, so start further out where enough points remain.
        let from = overhead.map_or(0, |(_, fit)| {
            [8.0, 4.0, 2.0]
                .into_iter()
                .map(|factor| beyond(factor * fit.knee()))
                .find(|at| at + 4 <= logs.len())
                .unwrap_or(beyond(fit.knee()))
        });
        let line = if from == 0 { whole } else { fit::theil_sen(&logs[from..]) };
        let floor = overhead.filter(|own| own.0 == 0).map(|(_, fit)| fit.floor.powf(self.better.loss_sign()));
        Some(Growth {
            line,
            from: self.points[from].0,
            knee: overhead.map(|own| own.1.knee()),
            floor,
            scatter: stats::quantile(&mut distances(line, from).collect::<Vec<_>>(), 0.7),
        })
    }

    pub fn cliffs(&self) -> Vec<Cliff> {
        let steps: Vec<(f64, f64)> = (1..self.points.len())
            .map(|at| (self.log(at).0 - self.log(at - 1).0, self.log(at).1 - self.log(at - 1).1))
            .collect();
        // On a dense sweep every interval is narrow, so a slope is taken over as many as make a wide one.
        let slopes = |side: &mut dyn Iterator<Item = &(f64, f64)>, is_dense: bool| -> Vec<f64> {
            let mut sum = (0.0, 0.0);
            let wide = side.filter_map(|step| {
                sum = if is_dense { (sum.0 + step.0, sum.1 + step.1) } else { *step };
                (sum.0 >= LEAST_WIDTH.ln()).then(|| std::mem::take(&mut sum)).map(|(width, rise)| rise / width)
            });
            wide.take(2).collect()
        };
        let is_dense = stats::median_of(steps.iter().map(|step| step.0)) < LEAST_WIDTH.ln();
        let least = LEAST_CLIFF.ln_1p().max(3.0 * self.noise);
        let cliffs = steps.iter().enumerate().filter(|(_, step)| step.1 > least).filter_map(|(at, &(width, rise))| {
            let (left, right) =
                (slopes(&mut steps[..at].iter().rev(), is_dense), slopes(&mut steps[at + 1..].iter(), is_dense));
            // At either end of a curve, an ordinary step cannot be told from a knee.
            let is_judged = width <= MOST_WIDTH.ln()
                && ((width < LEAST_WIDTH.ln() && !is_dense) || (!left.is_empty() && !right.is_empty()));
            let excess = rise - width * left.into_iter().chain(right).fold(0.0, f64::max);
            (is_judged && excess > least).then(|| Cliff {
                from: self.points[at].0,
                to: self.points[at + 1].0,
                ratio: (excess * self.better.loss_sign()).exp(),
            })
        });
        cliffs.collect()
    }

    /// The largest T from 8 to 256 such that sizes off a multiple of T are consistently slower, and by what factor.
    pub fn period(&self) -> Option<(u32, f64)> {
        (8..=256).rev().step_by(8).find_map(|period: u32| {
            let aligned: Vec<usize> =
                (0..self.points.len()).filter(|&at| self.points[at].0 % f64::from(period) == 0.0).collect();
            let between =
                aligned.windows(2).flat_map(|pair| (pair[0] + 1..pair[1]).map(|at| self.excess(at, pair[0], pair[1])));
            let mut excesses: Vec<f64> = between.collect();
            let slower = excesses.iter().filter(|&&excess| excess > 0.07f64.max(2.0 * self.noise)).count();
            (slower >= 2 && aligned.len() >= 3 && slower * 10 >= excesses.len() * 9)
                .then(|| (period, (stats::median(&mut excesses) * self.better.loss_sign()).exp()))
        })
    }

    pub fn is_all_powers_of_two(&self) -> bool {
        self.points.iter().all(|point| point.0.log2().fract() == 0.0)
    }

    /// Each size with a larger one, up to twice as large, that takes less time; and the ratio of their metrics.
    pub fn paddings(&self) -> Vec<(f64, f64, f64)> {
        // A rate may count the padding as work, so it must rise by more than the size does.
        let time = |at: usize| self.log(at).1 + if self.better == Better::Higher { self.log(at).0 } else { 0.0 };
        let advice = (0..self.points.len()).filter_map(|at| {
            let near = (at + 1..self.points.len())
                .take(64)
                .take_while(|&other| self.points[other].0 <= 2.0 * self.points[at].0);
            let best = near
                .min_by(|&a, &b| time(a).total_cmp(&time(b)))
                .filter(|&best| time(at) - time(best) > 0.05f64.max(3.0 * self.noise))?;
            Some((self.points[at].0, self.points[best].0, self.points[best].1 / self.points[at].1))
        });
        advice.collect()
    }
}
