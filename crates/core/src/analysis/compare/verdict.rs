//! Two questions for each matched configuration, kept apart: is the change large, and is it beyond noise?

use super::Matching;
use crate::{
    metric::Better,
    stats::{
        MAD_SCALE, significance, {self},
    },
    store::{MetricId, Period, PointId, Store},
};

/// The false-discovery rate.
const LEVEL: f64 = 0.05;
/// How many degrees of freedom the other configurations' variance counts for.
const PRIOR_FREEDOM: f64 = 4.0;
/// With fewer repeated configurations there is nothing to borrow from.
const FEWEST_TO_BORROW: usize = 10;
/// With fewer matched configurations, their spread says little of the noise of single runs.
const FEWEST_FOR_SPREAD: usize = 20;
/// With fewer revisions, a configuration has no usual step.
const FEWEST_FOR_HISTORY: usize = 5;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Worse,
    Failed,
    Changed,
    SlightlyWorse,
    Unsure,
    SlightlyChanged,
    Missing,
    Added,
    Same,
    SlightlyBetter,
    Better,
    /// Neither side has the metric, or it is bookkeeping.
    None,
}

impl Verdict {
    /// In the order of the headline.
    pub const ALL: [Self; 11] = [
        Self::Worse,
        Self::Better,
        Self::Changed,
        Self::SlightlyWorse,
        Self::SlightlyBetter,
        Self::SlightlyChanged,
        Self::Unsure,
        Self::Same,
        Self::Failed,
        Self::Missing,
        Self::Added,
    ];

    pub fn name(self) -> &'static str {
        [
            "worse",
            "failed",
            "changed",
            "slightly worse",
            "unsure",
            "slightly changed",
            "missing",
            "added",
            "same",
            "slightly better",
            "better",
            "",
        ][self as usize]
    }

    /// Whether a change was found.
    pub fn is_change(self) -> bool {
        matches!(
            self,
            Self::Worse
                | Self::Better
                | Self::Changed
                | Self::SlightlyWorse
                | Self::SlightlyBetter
                | Self::SlightlyChanged
        )
    }

    fn of(is_large: bool, is_real: bool, rose: bool, better: Better) -> Self {
        match (is_large, is_real, better == Better::Unknown, rose == (better == Better::Higher)) {
            (false, false, ..) => Self::Same,
            (true, false, ..) => Self::Unsure,
            (true, true, true, _) => Self::Changed,
            (true, true, false, true) => Self::Better,
            (true, true, false, false) => Self::Worse,
            (false, true, true, _) => Self::SlightlyChanged,
            (false, true, false, true) => Self::SlightlyBetter,
            (false, true, false, false) => Self::SlightlyWorse,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub repeats: usize,
    /// NaN without repeats.
    pub median: f64,
    /// The mean and variance of the logarithms; of the values themselves if the row has one that is not positive.
    mean: f64,
    variance: f64,
    has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub base: Side,
    pub new: Side,
    /// NaN with a single run on a side.
    pub p: f64,
    pub q: f64,
    pub verdict: Verdict,
    is_logarithmic: bool,
    /// The variance of the log ratio that the repeats imply.
    sampling: f64,
}

impl Change {
    /// New ÷ base; NaN from a zero base or where a side is absent.
    pub fn ratio(&self) -> f64 {
        if self.base.median == 0.0 { f64::NAN } else { self.new.median / self.base.median }
    }

    /// The log ratio, where both sides are positive.
    pub fn log_ratio(&self) -> Option<f64> {
        (self.base.median > 0.0 && self.new.median > 0.0).then(|| self.ratio().ln())
    }

    pub fn is_matched(&self) -> bool {
        self.base.repeats > 0 && self.new.repeats > 0
    }

    pub fn is_single_run(&self) -> bool {
        self.base.repeats.min(self.new.repeats) == 1
    }

    fn is_large(&self, threshold: f64) -> bool {
        let (base, new) = (self.base.median, self.new.median);
        // The margin keeps 110 against 100 from passing 10% by rounding.
        let limit = threshold + 1e-12;
        if base > 0.0 && new > 0.0 {
            base.max(new) / base.min(new) - 1.0 > limit
        } else {
            (new - base).abs() > limit * base.abs()
        }
    }

    fn is_tested(&self) -> bool {
        self.base.repeats.min(self.new.repeats) > 1
    }

    fn freedom(&self) -> f64 {
        (self.base.repeats + self.new.repeats - 2) as f64
    }

    fn pooled_variance(&self) -> f64 {
        [self.base, self.new].iter().map(|side| side.variance * (side.repeats - 1) as f64).sum::<f64>() / self.freedom()
    }

    fn is_noisy(&self) -> bool {
        self.is_tested() && self.is_logarithmic && self.pooled_variance() > 0.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geomean {
    pub ratio: f64,
    pub count: usize,
    /// At 95%, from the repeats. `None` where a configuration has a single run.
    pub interval: Option<(f64, f64)>,
}

/// One metric's change for each row of a matching.
pub struct Changes(pub Vec<Change>);

impl Changes {
    /// `threshold` is a fraction.
    pub fn new(store: &Store, matching: &Matching, metric: MetricId, period: Period, threshold: f64) -> Self {
        let mut changes = measure(store, matching, metric, period);
        test(&mut changes, threshold);
        let qs = significance::false_discovery(&changes.iter().map(|change| change.p).collect::<Vec<_>>());
        let spread = std::cell::LazyCell::new({
            let logs: Vec<f64> = changes.iter().filter_map(Change::log_ratio).collect();
            move || (logs.len() >= FEWEST_FOR_SPREAD).then(|| stats::scaled_mad(&logs))
        });
        let meaning = store.meaning(metric);
        for (row, (change, q)) in changes.iter_mut().zip(qs).enumerate() {
            let (base, new, is_large) = (change.base, change.new, change.is_large(threshold));
            let exceeds_usual = || {
                let noise = usual_step(store, matching.point(row), metric).or(*spread);
                noise.zip(change.log_ratio()).is_none_or(|(noise, log)| log.abs() > 3.0 * noise)
            };
            let verdict = match () {
                () if meaning.bookkeeping => Verdict::None,
                () if [base, new].iter().any(|side| side.repeats == 0 && side.has_failed) => Verdict::Failed,
                () if base.repeats == 0 => {
                    if new.repeats == 0 {
                        Verdict::None
                    } else {
                        Verdict::Added
                    }
                }
                () if new.repeats == 0 => Verdict::Missing,
                () => {
                    let is_real = if change.is_tested() {
                        q <= LEVEL && new.median != base.median
                    } else {
                        is_large && exceeds_usual()
                    };
                    Verdict::of(is_large, is_real, new.median > base.median, meaning.better)
                }
            };
            (change.q, change.verdict) = (q, verdict);
        }
        Self(changes)
    }

    /// Over the given rows that have a positive value on both sides.
    pub fn geomean(&self, rows: impl Iterator<Item = usize>) -> Option<Geomean> {
        /// A median of normal samples varies up to this much more than their mean.
        const MEDIAN_COST: f64 = std::f64::consts::FRAC_PI_2;
        let used: Vec<(&Change, f64)> =
            rows.map(|row| &self.0[row]).filter_map(|change| Some((change, change.log_ratio()?))).collect();
        let count = used.len() as f64;
        let centre = used.iter().map(|own| own.1).sum::<f64>() / count;
        let variance = used.iter().map(|own| own.0.sampling).sum::<f64>() * MEDIAN_COST / (count * count);
        let interval = variance.is_finite().then(|| {
            let freedom = significance::pooled_freedom(used.iter().map(|own| (own.0.sampling, own.0.freedom())));
            let reach = significance::critical_t(LEVEL, freedom) * variance.sqrt();
            ((centre - reach).exp(), (centre + reach).exp())
        });
        (count > 0.0).then(|| Geomean { ratio: centre.exp(), count: used.len(), interval })
    }
}

fn measure(store: &Store, matching: &Matching, metric: MetricId, period: Period) -> Vec<Change> {
    let name = &store.meaning(metric).name;
    // Helion's speedup of a kernel counts only if that kernel's accuracy is exactly 1.
    let accuracy = name.strip_suffix("_speedup").and_then(|kernel| store.find_metric(&format!("{kernel}_accuracy")));
    let mut samples = [Vec::new(), Vec::new()];
    let changes = (0..matching.configs.len()).map(|row| {
        let failed = [0, 1].map(|side| {
            let points = matching.points(row, side).iter();
            let is_wrong = accuracy.is_some_and(|accuracy| {
                points.clone().flat_map(|&point| store.samples(point, accuracy, period)).any(|value| value != 1.0)
            });
            samples[side].clear();
            points
                .clone()
                .filter(|_| !is_wrong)
                .for_each(|&point| samples[side].extend(store.samples(point, metric, period)));
            is_wrong
                || (samples[side].is_empty()
                    && points.flat_map(|&point| store.runs(point, period)).any(|run| store.has_failed(run)))
        });
        // An eager speedup is relative to the base, whichever revision that is.
        if name == "eager_speedup" && !samples[0].is_empty() {
            let reference = stats::median(&mut samples[0]);
            samples.iter_mut().flatten().for_each(|value| *value /= reference);
        }
        let is_logarithmic = samples.iter().flatten().all(|&value| value > 0.0);
        let is_repeated = samples.iter().all(|side| side.len() > 1);
        let [base, new] = [0, 1].map(|side| {
            let values = &mut samples[side];
            let median = stats::median(values);
            if is_logarithmic && is_repeated {
                values.iter_mut().for_each(|value| *value = value.ln());
            }
            Side {
                repeats: values.len(),
                median,
                mean: stats::mean(values),
                variance: stats::variance(values),
                has_failed: failed[side],
            }
        });
        Change { base, new, p: f64::NAN, q: f64::NAN, verdict: Verdict::None, is_logarithmic, sampling: f64::NAN }
    });
    changes.collect()
}

/// Sets the p-value of each change that has repeats on both sides.
fn test(changes: &mut [Change], threshold: f64) {
    // The median of a sample variance lies below the true one, by a factor that depends on its degrees of freedom.
    let unbiased = |change: &Change| change.pooled_variance() / (1.0 - 2.0 / (9.0 * change.freedom())).powi(3);
    let mut variances: Vec<f64> = changes.iter().filter(|change| change.is_noisy()).map(unbiased).collect();
    let prior = (variances.len() >= FEWEST_TO_BORROW).then(|| stats::median(&mut variances));
    let mut freedoms = vec![0.0; changes.len()];
    for (change, freedom) in changes.iter_mut().zip(&mut freedoms).filter(|(change, _)| change.is_tested()) {
        let parts =
            [change.base, change.new].map(|side| (side.variance / side.repeats as f64, side.repeats as f64 - 1.0));
        (change.sampling, *freedom) = match prior.filter(|_| change.is_noisy()) {
            Some(prior) => {
                let shrunk = (PRIOR_FREEDOM * prior + change.freedom() * change.pooled_variance())
                    / (PRIOR_FREEDOM + change.freedom());
                (
                    shrunk * (1.0 / change.base.repeats as f64 + 1.0 / change.new.repeats as f64),
                    PRIOR_FREEDOM + change.freedom(),
                )
            }
            None => (parts[0].0 + parts[1].0, significance::pooled_freedom(parts)),
        };
    }
    let noisy = || changes.iter().filter(|change| change.is_noisy());
    let spread = stats::scaled_mad(&noisy().map(|change| change.new.mean - change.base.mean).collect::<Vec<_>>());
    let between_runs = prior.map_or(0.0, |_| {
        (spread.powi(2) - stats::median_of(noisy().map(|change| change.sampling)))
            .clamp(0.0, (threshold.ln_1p() / 4.0).powi(2))
    });
    for (change, freedom) in changes.iter_mut().zip(freedoms).filter(|(change, _)| change.is_tested()) {
        change.p = match change.sampling {
            // Identical repeats, such as bytes or counts, are exact.
            0.0 => f64::from(change.new.median == change.base.median),
            sampling => significance::student(
                (change.new.mean - change.base.mean)
                    / (sampling + if change.is_noisy() { between_runs } else { 0.0 }).sqrt(),
                freedom,
            ),
        };
        if !change.is_logarithmic {
            change.sampling = f64::NAN;
        }
    }
}

/// How much a configuration's log median usually moves from one revision to the next.
fn usual_step(store: &Store, point: PointId, metric: MetricId) -> Option<f64> {
    let mut scratch = Vec::new();
    let logs =
        store.points(store.config_of(point)).map(|point| store.median(point, metric, Period::ALL, &mut scratch).ln());
    let logs: Vec<f64> = logs.filter(|log| log.is_finite()).collect();
    (logs.len() >= FEWEST_FOR_HISTORY)
        .then(|| MAD_SCALE * stats::median_of(logs.windows(2).map(|pair| (pair[1] - pair[0]).abs())))
}
