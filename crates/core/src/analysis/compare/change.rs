//! How one metric of one configuration differs between the sides.

use crate::{
    pair::{Pair, Side},
    verdict::Verdict,
};
use serde::Serialize;

/// The repeats of one side.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Repeats {
    pub count: usize,
    /// NaN without repeats.
    pub median: f64,
    /// The mean and variance of the logarithms; of the values themselves if the row has one that is not positive.
    #[serde(skip)]
    pub(super) mean: f64,
    #[serde(skip)]
    pub(super) variance: f64,
    /// It has no repeats because they failed.
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Change {
    pub base: Repeats,
    pub new: Repeats,
    /// NaN with a single run on a side.
    pub p: f64,
    pub q: f64,
    pub verdict: Verdict,
    #[serde(skip)]
    pub(super) is_logarithmic: bool,
    /// The variance of the log ratio that the repeats imply.
    #[serde(skip)]
    pub(super) sampling: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Geomean {
    pub ratio: f64,
    pub count: usize,
    /// At 95%, from the repeats. `None` where a configuration has a single run.
    pub interval: Option<(f64, f64)>,
}

impl Geomean {
    /// Whether its interval rules out that nothing changed.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 1.0 || high < 1.0)
    }
}

impl Change {
    pub fn side(&self, side: Side) -> &Repeats {
        Pair { base: &self.base, new: &self.new }[side]
    }

    /// New ÷ base; NaN from a zero base or where a side is absent.
    pub fn ratio(&self) -> f64 {
        if self.base.median == 0.0 { f64::NAN } else { self.new.median / self.base.median }
    }

    pub fn difference(&self) -> f64 {
        self.new.median - self.base.median
    }

    /// The log ratio, where both sides are positive.
    pub fn log_ratio(&self) -> Option<f64> {
        (self.base.median > 0.0 && self.new.median > 0.0).then(|| self.ratio().ln())
    }

    /// Whether either side has the metric, or has failed.
    pub fn is_present(&self) -> bool {
        self.base.count + self.new.count > 0 || self.verdict == Verdict::Failed
    }

    pub fn is_matched(&self) -> bool {
        self.base.count > 0 && self.new.count > 0
    }

    pub fn is_single_run(&self) -> bool {
        self.base.count.min(self.new.count) == 1
    }

    pub fn is_repeated(&self) -> bool {
        self.base.count.min(self.new.count) > 1
    }

    /// Whether more repeats are needed to settle it.
    pub fn needs_rerun(&self) -> bool {
        self.verdict == Verdict::Unsure || (self.is_single_run() && self.verdict.is_change())
    }

    pub(super) fn is_large(&self, threshold: f64) -> bool {
        let (base, new) = (self.base.median, self.new.median);
        // The margin keeps 110 against 100 from passing 10% by rounding.
        let limit = threshold + 1e-12;
        if base > 0.0 && new > 0.0 {
            base.max(new) / base.min(new) - 1.0 > limit
        } else {
            self.difference().abs() > limit * base.abs()
        }
    }

    pub(super) fn freedom(&self) -> f64 {
        (self.base.count + self.new.count - 2) as f64
    }

    pub(super) fn pooled_variance(&self) -> f64 {
        let squares = |side: Repeats| side.variance * (side.count - 1) as f64;
        (squares(self.base) + squares(self.new)) / self.freedom()
    }

    /// Whether its repeats say something of the noise. Exact ones, such as bytes, do not.
    pub(super) fn is_noisy(&self) -> bool {
        self.is_repeated() && self.is_logarithmic && self.pooled_variance() > 0.0
    }
}
