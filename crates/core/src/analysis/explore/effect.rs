//! The effect of one axis or tag with all else held fixed, which a rank correlation cannot give.

use crate::{
    column::Buckets,
    stats::{self, fit},
    store::{Code, ConfigId, DimId, MetricId, Period, PointId, Store},
};
use serde::Serialize;

/// An exponent or a ρ this close to zero points nowhere.
const LEAST_SLOPE: f64 = 0.05;
const LEAST_RHO: f64 = 0.1;
/// A median of this many ratios is as good as that of all.
const MOST_PAIRS: usize = 1000;
/// Bounds the search for another value of a tag that shares the group's shapes.
const MOST_VALUES_TRIED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Effect {
    /// The median log-log slope over the slices in which only this axis varies.
    Slices {
        slope: f64,
        count: usize,
        quartiles: (f64, f64),
    },
    /// From a log-linear fit over all axes, where there are no such slices.
    Fitted {
        slope: f64,
    },
    /// The axis moves together with others.
    Inseparable,
    Unavailable,
}

impl Effect {
    pub fn slope(self) -> Option<f64> {
        match self {
            Self::Slices { slope, .. } | Self::Fitted { slope } => Some(slope),
            _ => None,
        }
    }

    /// Whether ρ points the other way.
    pub fn contradicts(self, rho: f64) -> bool {
        self.slope().is_some_and(|slope| slope * rho < 0.0 && slope.abs() > LEAST_SLOPE && rho.abs() > LEAST_RHO)
    }
}

/// The slices of one group, for each axis.
pub struct Slices<'a> {
    store: &'a Store,
    axes: &'a [DimId],
    configs: &'a [ConfigId],
    slices: Vec<Buckets>,
    /// The logarithm of each code of each axis.
    logs: Vec<Vec<f64>>,
}

impl<'a> Slices<'a> {
    pub fn new(store: &'a Store, configs: &'a [ConfigId], axes: &'a [DimId]) -> Self {
        let slices_along =
            |axis| store.group_by(configs, axes.iter().filter(|other| *other != axis).copied()).buckets();
        let logs_of = |&axis| {
            let dim = store.dim(axis);
            [Code::NONE].into_iter().chain(dim.values()).map(|code| dim.number_of(code).ln()).collect()
        };
        let (slices, logs) = (axes.iter().map(slices_along).collect(), axes.iter().map(logs_of).collect());
        Self { store, axes, configs, slices, logs }
    }

    fn log(&self, axis: usize, at: usize) -> f64 {
        self.logs[axis][self.store.dim(self.axes[axis]).code(self.configs[at]).at()]
    }

    /// One metric's effect for each axis. `medians` belong to the group's points.
    pub fn effects(&self, medians: &[f64]) -> Vec<Effect> {
        let ys: Vec<f64> = medians.iter().map(|y| y.ln()).collect();
        let fitted = std::cell::LazyCell::new(|| self.fit(&ys));
        let mut points = Vec::new();
        let effects = self.slices.iter().enumerate().map(|(axis, slices)| {
            let slopes = slices.iter().filter(|slice| slice.len() > 1).map(|slice| {
                points.clear();
                points.extend(
                    slice
                        .iter()
                        .map(|&at| (self.log(axis, at as usize), ys[at as usize]))
                        .filter(|(x, y)| x.is_finite() && y.is_finite()),
                );
                fit::slope(&points)
            });
            let mut slopes: Vec<f64> = slopes.filter(|slope| slope.is_finite()).collect();
            if slopes.is_empty() {
                return fitted[axis];
            }
            let [low, slope, high] = [0.25, 0.5, 0.75].map(|share| stats::quantile(&mut slopes, share));
            Effect::Slices { slope, count: slopes.len(), quartiles: (low, high) }
        });
        effects.collect()
    }

    fn fit(&self, ys: &[f64]) -> Vec<Effect> {
        let varies = |axis: &usize| {
            let (least, most) = stats::extent(
                (0..ys.len()).filter(|&at| ys[at].is_finite()).map(|at| self.log(*axis, at)).filter(|x| x.is_finite()),
            );
            least < most
        };
        let varying: Vec<usize> = (0..self.axes.len()).filter(varies).collect();
        let usable: Vec<usize> = (0..ys.len())
            .filter(|&at| ys[at].is_finite() && varying.iter().all(|&axis| self.log(axis, at).is_finite()))
            .collect();
        let columns: Vec<Vec<f64>> =
            varying.iter().map(|&axis| usable.iter().map(|&at| self.log(axis, at)).collect()).collect();
        let slopes = fit::regression(&columns, &usable.iter().map(|&at| ys[at]).collect::<Vec<_>>());
        let effect = |axis| match (varying.iter().position(|&other| other == axis), &slopes) {
            (None, _) => Effect::Unavailable,
            (Some(at), Some(slopes)) => Effect::Fitted { slope: slopes[at] },
            (Some(_), None) => Effect::Inseparable,
        };
        (0..self.axes.len()).map(effect).collect()
    }
}

/// The points of a group, each with its match under another value of a tag.
pub struct Pairs {
    pub tag: DimId,
    pub other: Code,
    pairs: Vec<(PointId, PointId)>,
}

/// The median of the group's metric over that of its matches.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TagRatio {
    pub ratio: f64,
    pub pairs: usize,
}

impl Pairs {
    /// Pairs the group with the first other value of the tag that shares shapes with it.
    pub fn new(store: &Store, points: &[PointId], tag: DimId) -> Option<Self> {
        let value = store.dim(tag).code(store.config_of(*points.first()?));
        store.dim(tag).values().filter(|&other| other != value).take(MOST_VALUES_TRIED).find_map(|other| {
            let match_of =
                |point| store.point(store.sibling(store.config_of(point), &[(tag, other)])?, store.revision_of(point));
            let sampled = points.iter().copied().step_by(points.len().div_ceil(MOST_PAIRS));
            let pairs: Vec<_> = sampled.filter_map(|point| Some((point, match_of(point)?))).collect();
            (!pairs.is_empty()).then_some(Self { tag, other, pairs })
        })
    }

    pub fn ratio(&self, store: &Store, metric: MetricId, period: Period) -> Option<TagRatio> {
        let mut scratch = Vec::new();
        let mut median = |point| store.median(point, metric, period, &mut scratch);
        let ratios = self.pairs.iter().map(|&(point, other)| median(point) / median(other));
        let mut ratios: Vec<f64> = ratios.filter(|ratio| ratio.is_finite() && *ratio > 0.0).collect();
        (!ratios.is_empty()).then(|| TagRatio { ratio: stats::median(&mut ratios), pairs: ratios.len() })
    }
}
