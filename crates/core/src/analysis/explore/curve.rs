//! Where one measured curve is not smooth: its cliffs, their period, and what to pad to.

use crate::{
    metric::Better,
    stats,
    store::{ConfigId, PointId, Summary},
};
use serde::Serialize;

/// A cliff must exceed what the slopes around it explain by this much, which is the least that is worth avoiding.
const LEAST_CLIFF: f64 = 0.10;
/// Normal noise reaches this many standard deviations about once in a thousand steps.
const CLEAR_DEVIATIONS: f64 = 3.0;
/// A narrower interval says little about the slope.
const LEAST_WIDTH: f64 = 1.1;
/// Sizes further apart than this are no neighbours, and a rise between them may be any shape.
const MOST_WIDTH: f64 = 4.01;
/// The slopes on each side that a step is judged against. With one, a knee would pass for a cliff.
const SLOPES_A_SIDE: usize = 2;
/// A size off the period needs less than a cliff does to count as slower, since many such sizes must agree.
const LEAST_MISALIGNMENT: f64 = 0.07;
const MISALIGNED_DEVIATIONS: f64 = 2.0;
/// A smaller saving does not pay for the copy that padding takes.
const LEAST_SAVING: f64 = 0.05;
/// Bounds the search for a size to pad to, on a dense sweep.
const MOST_PADDINGS_TRIED: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CurvePoint {
    pub point: PointId,
    pub config: ConfigId,
    pub x: f64,
    pub summary: Summary,
    /// The median at the baseline revision, where it was measured.
    pub baseline: Option<f64>,
}

/// Medians against sizes, ascending. Only points that are positive and finite in both take part.
pub struct Curve {
    pub sizes: Vec<f64>,
    pub(super) medians: Vec<f64>,
    pub(super) better: Better,
    /// The standard deviation of the log ratio of two medians.
    noise: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cliff {
    pub from: f64,
    pub to: f64,
    /// The factor in the metric that the slopes do not explain.
    pub ratio: f64,
}

/// Sizes off a multiple of `period` are slower, and change the metric by `ratio`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Periodicity {
    pub period: u32,
    pub ratio: f64,
}

/// A larger size that takes less time, with the ratio of their metrics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Padding {
    pub from: f64,
    pub to: f64,
    pub ratio: f64,
}

/// From one size to the next, in logarithms.
#[derive(Clone, Copy, Default)]
struct Interval {
    width: f64,
    rise: f64,
}

impl Cliff {
    /// Whether its slow size is no multiple of the period.
    pub(super) fn is_off(self, period: u32) -> bool {
        self.to % f64::from(period) != 0.0
    }
}

impl Curve {
    pub(super) fn of(measured: &[CurvePoint], better: Better) -> Self {
        let is_usable = |value: f64| value.is_finite() && value > 0.0;
        let usable = measured.iter().filter(|point| is_usable(point.x) && is_usable(point.summary.median));
        let (sizes, medians) = usable.map(|point| (point.x, point.summary.median)).unzip();
        let errors =
            measured.iter().filter(|point| point.summary.repeats > 1).map(|point| error_of_median(&point.summary));
        let noise = 2f64.sqrt() * stats::median_of(errors.filter(|error| error.is_finite()));
        let mut curve = Self { sizes, medians, better, noise };
        if noise.is_nan() {
            // Without repeats, the distance of each point from the line through its neighbours has to do.
            let residuals = (2..curve.sizes.len()).map(|at| curve.excess(at - 1, at - 2, at).abs());
            curve.noise = (stats::MAD_SCALE * stats::median_of(residuals)).max(0.0);
        }
        curve
    }

    fn log_size(&self, at: usize) -> f64 {
        self.sizes[at].ln()
    }

    /// The cost is the metric, inverted if higher is better.
    fn log_cost(&self, at: usize) -> f64 {
        self.medians[at].ln() * self.better.loss_sign()
    }

    fn interval(&self, from: usize, to: usize) -> Interval {
        Interval { width: self.log_size(to) - self.log_size(from), rise: self.log_cost(to) - self.log_cost(from) }
    }

    /// The factor in the metric for a rise in log cost.
    fn ratio(&self, rise: f64) -> f64 {
        (rise * self.better.loss_sign()).exp()
    }

    /// How much more a point costs than the line between two others.
    fn excess(&self, at: usize, left: usize, right: usize) -> f64 {
        let (part, whole) = (self.interval(left, at), self.interval(left, right));
        part.rise - whole.rise * part.width / whole.width
    }

    pub(super) fn cliffs(&self) -> Vec<Cliff> {
        let steps: Vec<Interval> = (1..self.sizes.len()).map(|at| self.interval(at - 1, at)).collect();
        let is_dense = stats::median_of(steps.iter().map(|step| step.width)) < LEAST_WIDTH.ln();
        let least = LEAST_CLIFF.ln_1p().max(CLEAR_DEVIATIONS * self.noise);
        let mut cliffs = Vec::new();
        for (at, step) in
            steps.iter().enumerate().filter(|(_, step)| step.rise > least && step.width <= MOST_WIDTH.ln())
        {
            let left = nearest_slopes(steps[..at].iter().rev(), is_dense);
            let right = nearest_slopes(steps[at + 1..].iter(), is_dense);
            // At either end of a curve, an ordinary step cannot be told from a knee.
            let is_judged = (step.width < LEAST_WIDTH.ln() && !is_dense) || (!left.is_empty() && !right.is_empty());
            let excess = step.rise - step.width * left.into_iter().chain(right).fold(0.0, f64::max);
            if is_judged && excess > least {
                cliffs.push(Cliff { from: self.sizes[at], to: self.sizes[at + 1], ratio: self.ratio(excess) });
            }
        }
        cliffs
    }

    /// The largest tile size, from 8 to 256, such that sizes off its multiples are consistently slower.
    pub fn periodicity(&self) -> Option<Periodicity> {
        (8..=256).rev().step_by(8).find_map(|period| self.misalignment(period))
    }

    fn misalignment(&self, period: u32) -> Option<Periodicity> {
        let aligned: Vec<usize> =
            (0..self.sizes.len()).filter(|&at| self.sizes[at] % f64::from(period) == 0.0).collect();
        let between =
            aligned.windows(2).flat_map(|pair| (pair[0] + 1..pair[1]).map(|at| self.excess(at, pair[0], pair[1])));
        let mut excesses: Vec<f64> = between.collect();
        let least = LEAST_MISALIGNMENT.max(MISALIGNED_DEVIATIONS * self.noise);
        let slower = excesses.iter().filter(|&&excess| excess > least).count();
        // One slow size is a cliff and no pattern. Nine in ten leaves room for a size that was lucky.
        let is_consistent = slower >= 2 && aligned.len() >= 3 && slower * 10 >= excesses.len() * 9;
        is_consistent.then(|| Periodicity { period, ratio: self.ratio(stats::median(&mut excesses)) })
    }

    pub(super) fn is_all_powers_of_two(&self) -> bool {
        self.sizes.iter().all(|size| size.log2().fract() == 0.0)
    }

    /// The size, up to twice as large, that takes the least time, if it takes clearly less than this one.
    pub(super) fn padding(&self, size: f64) -> Option<Padding> {
        // A rate may count the padding as work, so it must rise by more than the size does.
        let time = |at: usize| self.log_cost(at) + if self.better == Better::Higher { self.log_size(at) } else { 0.0 };
        let at = self.sizes.partition_point(|&smaller| smaller < size);
        let near =
            (at + 1..self.sizes.len()).take(MOST_PADDINGS_TRIED).take_while(|&larger| self.sizes[larger] <= 2.0 * size);
        let best = near.min_by(|&a, &b| time(a).total_cmp(&time(b)))?;
        let is_clear = time(at) - time(best) > LEAST_SAVING.max(CLEAR_DEVIATIONS * self.noise);
        is_clear.then(|| Padding { from: size, to: self.sizes[best], ratio: self.medians[best] / self.medians[at] })
    }
}

/// In logarithms. The range of n normal repeats spans about 2.4·√(ln n) − 0.8 standard deviations, and their median
/// varies 1.25 times as much as their mean.
fn error_of_median(summary: &Summary) -> f64 {
    let repeats = summary.repeats as f64;
    1.25 * (summary.max / summary.min).ln() / (2.4 * repeats.ln().sqrt() - 0.8) / repeats.sqrt()
}

/// The first slopes along some steps. On a dense sweep every step is narrow, so a slope is taken over as many as make
/// a wide one.
fn nearest_slopes<'a>(steps: impl Iterator<Item = &'a Interval>, is_dense: bool) -> Vec<f64> {
    let (mut slopes, mut span) = (Vec::new(), Interval::default());
    for step in steps {
        span = if is_dense { Interval { width: span.width + step.width, rise: span.rise + step.rise } } else { *step };
        if span.width >= LEAST_WIDTH.ln() {
            slopes.push(span.rise / span.width);
            span = Interval::default();
        }
        if slopes.len() == SLOPES_A_SIDE {
            break;
        }
    }
    slopes
}
