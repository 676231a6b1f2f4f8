//! The effect of one axis or tag with all else held fixed, which a rank correlation cannot give.

use super::lines::group_by;
use crate::{
    column::Buckets,
    stats::{
        fit, {self},
    },
    store::{ConfigId, DimId, MetricId, Period, PointId, Store},
};

#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// Whether ρ points the other way. Values near zero point nowhere.
    pub fn contradicts(self, rho: f64) -> bool {
        self.slope().is_some_and(|slope| slope * rho < 0.0 && slope.abs() > 0.05 && rho.abs() > 0.1)
    }
}

/// The slices of one group, for each axis.
pub struct Slices<'a> {
    store: &'a Store,
    axes: &'a [DimId],
    configs: Vec<ConfigId>,
    slices: Vec<Buckets>,
    /// The logarithm of each code of each axis.
    logs: Vec<Vec<f64>>,
}

impl<'a> Slices<'a> {
    pub fn new(store: &'a Store, points: &[PointId], axes: &'a [DimId]) -> Self {
        let configs: Vec<ConfigId> = points.iter().map(|&point| store.config_of(point)).collect();
        let slices = axes
            .iter()
            .map(|axis| group_by(store, &configs, axes.iter().filter(|other| *other != axis).copied()).buckets())
            .collect();
        let logs = axes.iter().map(|&axis| store.dim(axis).numbers.iter().map(|value| value.ln()).collect()).collect();
        Self { store, axes, configs, slices, logs }
    }

    fn log(&self, axis: usize, at: usize) -> f64 {
        self.logs[axis][self.store.dim(self.axes[axis]).code(self.configs[at]) as usize]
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
        let effect = |axis| match (varying.iter().position(|&own| own == axis), &slopes) {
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
    pub other: u32,
    pairs: Vec<(PointId, PointId)>,
}

impl Pairs {
    /// Pairs the group with the first other value of the tag that shares shapes with it.
    pub fn new(store: &Store, points: &[PointId], tag: DimId) -> Option<Self> {
        /// A median of this many ratios is as good as that of all.
        const MOST_PAIRS: usize = 1000;
        const MOST_TRIES: usize = 16;
        let own = store.dim(tag).code(store.config_of(*points.first()?));
        (1..store.dim(tag).labels.len() as u32).filter(|&other| other != own).take(MOST_TRIES).find_map(|other| {
            let matched = points.iter().step_by(points.len().div_ceil(MOST_PAIRS)).filter_map(|&point| {
                Some((
                    point,
                    store.point(store.sibling(store.config_of(point), tag, other)?, store.revision_of(point))?,
                ))
            });
            Some(Self { tag, other, pairs: matched.collect() }).filter(|found| !found.pairs.is_empty())
        })
    }

    /// The median of own ÷ other, and the number of pairs behind it.
    pub fn ratio(&self, store: &Store, metric: MetricId, period: Period) -> Option<(f64, usize)> {
        let mut scratch = Vec::new();
        let mut median = |point| store.median(point, metric, period, &mut scratch);
        let mut ratios: Vec<f64> = self
            .pairs
            .iter()
            .map(|&(own, other)| median(own) / median(other))
            .filter(|ratio| ratio.is_finite() && *ratio > 0.0)
            .collect();
        (!ratios.is_empty()).then(|| (stats::median(&mut ratios), ratios.len()))
    }
}
