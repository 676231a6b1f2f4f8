//! Two questions for each matched configuration, kept apart: is the change large, and is it beyond noise?

use super::{
    change::{Change, Geomean, Repeats},
    matching::{Matching, RowId},
};
use crate::{
    metric::Better,
    pair::{Pair, Side},
    stats::{self, MAD_SCALE, significance},
    store::{ConfigId, MetricId, Period, PointId, Store},
    verdict::Verdict,
};
use std::cell::LazyCell;

/// The usual level. Of the changes that are called real, one in twenty may be noise.
pub const FALSE_DISCOVERY_RATE: f64 = 0.05;
/// The other configurations' variance counts as much as three repeats a side do.
const PRIOR_FREEDOM: f64 = 4.0;
/// With fewer repeated configurations there is nothing to borrow from.
const FEWEST_TO_BORROW: usize = 10;
/// With fewer matched configurations, their spread says little of the noise of single runs.
const FEWEST_FOR_SPREAD: usize = 20;
/// With fewer revisions, a configuration has no usual step.
const FEWEST_FOR_HISTORY: usize = 5;
/// Normal noise moves a single run this many standard deviations three times in a thousand.
const SINGLE_RUN_DEVIATIONS: f64 = 3.0;
/// Noise between runs is taken for at most this share of the threshold, so that a wide, real change cannot hide itself.
const MOST_RUN_NOISE: f64 = 0.25;

/// One metric's change in each row. `threshold` is a fraction.
pub fn changes(store: &Store, matching: &Matching, metric: MetricId, period: Period, threshold: f64) -> Vec<Change> {
    let mut measurer = Measurer { store, metric, period, samples: Pair::default() };
    let mut changes: Vec<Change> = matching.rows().map(|row| measurer.change(matching, row)).collect();
    set_p_values(&mut changes, threshold);
    let qs = significance::false_discovery(&changes.iter().map(|change| change.p).collect::<Vec<_>>());
    let logs: Vec<f64> = changes.iter().filter_map(Change::log_ratio).collect();
    let spread = LazyCell::new(|| (logs.len() >= FEWEST_FOR_SPREAD).then(|| stats::scaled_mad(&logs)));
    let meaning = store.meaning(metric);
    for ((row, change), q) in matching.rows().zip(&mut changes).zip(qs) {
        change.q = q;
        if !meaning.bookkeeping {
            let single_run_noise = || usual_step(store, matching.config(row), metric).or(*spread);
            change.verdict = verdict(change, meaning.better, threshold, single_run_noise);
        }
    }
    changes
}

fn verdict(change: &Change, better: Better, threshold: f64, single_run_noise: impl FnOnce() -> Option<f64>) -> Verdict {
    if change.base.has_failed || change.new.has_failed {
        return Verdict::Failed;
    }
    match (change.base.count, change.new.count) {
        (0, 0) => return Verdict::Unjudged,
        (0, _) => return Verdict::Added,
        (_, 0) => return Verdict::Missing,
        _ => {}
    }
    let is_large = change.is_large(threshold);
    let is_real = if change.is_repeated() {
        change.q <= FALSE_DISCOVERY_RATE && change.difference() != 0.0
    } else {
        is_large
            && single_run_noise()
                .zip(change.log_ratio())
                .is_none_or(|(noise, log)| log.abs() > SINGLE_RUN_DEVIATIONS * noise)
    };
    let (large, slight) = match better {
        _ if !is_real => (Verdict::Unsure, Verdict::Same),
        Better::Unknown => (Verdict::Changed, Verdict::SlightlyChanged),
        _ if change.difference() * better.loss_sign() > 0.0 => (Verdict::Worse, Verdict::SlightlyWorse),
        _ => (Verdict::Better, Verdict::SlightlyBetter),
    };
    if is_large { large } else { slight }
}

pub fn geomean<'a>(changes: impl Iterator<Item = &'a Change>) -> Option<Geomean> {
    /// A median of normal samples varies up to this much more than their mean.
    const MEDIAN_COST: f64 = std::f64::consts::FRAC_PI_2;
    let (used, logs): (Vec<&Change>, Vec<f64>) =
        changes.filter_map(|change| Some((change, change.log_ratio()?))).unzip();
    if used.is_empty() {
        return None;
    }
    let (count, centre) = (used.len() as f64, stats::mean(&logs));
    let variance = used.iter().map(|change| change.sampling).sum::<f64>() * MEDIAN_COST / (count * count);
    let interval = variance.is_finite().then(|| {
        let freedom = significance::pooled_freedom(used.iter().map(|change| (change.sampling, change.freedom())));
        let reach = significance::critical_t(FALSE_DISCOVERY_RATE, freedom) * variance.sqrt();
        ((centre - reach).exp(), (centre + reach).exp())
    });
    Some(Geomean { ratio: centre.exp(), count: used.len(), interval })
}

/// Sums up the repeats of one row after another.
struct Measurer<'a> {
    store: &'a Store,
    metric: MetricId,
    period: Period,
    /// Reused, to spare two allocations a row.
    samples: Pair<Vec<f64>>,
}

impl Measurer<'_> {
    fn change(&mut self, matching: &Matching, row: RowId) -> Change {
        let has_failed = Pair::from_fn(|side| self.gather(side, matching.points(row, side)));
        let Pair { base, new } = &mut self.samples;
        if self.store.metric(self.metric).is_relative_to_base && !base.is_empty() {
            let reference = stats::median(base);
            base.iter_mut().chain(new.iter_mut()).for_each(|value| *value /= reference);
        }
        let is_logarithmic = base.iter().chain(new.iter()).all(|&value| value > 0.0);
        let is_repeated = base.len() > 1 && new.len() > 1;
        let Pair { base, new } = Pair::from_fn(|side| {
            let values = &mut self.samples[side];
            let median = stats::median(values);
            if is_logarithmic && is_repeated {
                values.iter_mut().for_each(|value| *value = value.ln());
            }
            Repeats {
                count: values.len(),
                median,
                mean: stats::mean(values),
                variance: stats::variance(values),
                has_failed: has_failed[side],
            }
        });
        Change { base, new, p: f64::NAN, q: f64::NAN, verdict: Verdict::Unjudged, is_logarithmic, sampling: f64::NAN }
    }

    /// Takes the samples of one side. Tells whether it has none because it failed.
    fn gather(&mut self, side: Side, points: &[PointId]) -> bool {
        let Self { store, metric, period, .. } = *self;
        let samples_of = |metric| points.iter().flat_map(move |&point| store.samples(point, metric, period));
        self.samples[side].clear();
        if store.metric(metric).check.is_some_and(|check| samples_of(check).any(|value| value != 1.0)) {
            return true;
        }
        points.iter().for_each(|&point| self.samples[side].extend(store.samples(point, metric, period)));
        let mut measurements = points.iter().flat_map(|&point| store.measurements(point, period));
        self.samples[side].is_empty() && measurements.any(|measurement| store.has_failed(measurement))
    }
}

/// Tests each change that has repeats on both sides.
fn set_p_values(changes: &mut [Change], threshold: f64) {
    let prior = typical_variance(changes);
    let mut freedoms = vec![0.0; changes.len()];
    for (change, freedom) in changes.iter_mut().zip(&mut freedoms).filter(|(change, _)| change.is_repeated()) {
        let error = sampling_error(change, prior.filter(|_| change.is_noisy()));
        change.sampling = error.variance;
        *freedom = error.freedom;
    }
    let between_runs = if prior.is_some() { variance_between_runs(changes, threshold) } else { 0.0 };
    for (change, freedom) in changes.iter_mut().zip(freedoms).filter(|(change, _)| change.is_repeated()) {
        change.p = if change.sampling == 0.0 {
            // Identical repeats, such as bytes or counts, are exact.
            f64::from(change.difference() == 0.0)
        } else {
            let variance = change.sampling + if change.is_noisy() { between_runs } else { 0.0 };
            significance::student((change.new.mean - change.base.mean) / variance.sqrt(), freedom)
        };
        if !change.is_logarithmic {
            change.sampling = f64::NAN;
        }
    }
}

/// The variance of one repeat that is usual among the configurations, where enough of them have repeats.
fn typical_variance(changes: &[Change]) -> Option<f64> {
    // The median of a sample variance lies below the true one, by a factor that depends on its degrees of freedom.
    let unbiased = |change: &Change| change.pooled_variance() / (1.0 - 2.0 / (9.0 * change.freedom())).powi(3);
    let mut variances: Vec<f64> = changes.iter().filter(|change| change.is_noisy()).map(unbiased).collect();
    (variances.len() >= FEWEST_TO_BORROW).then(|| stats::median(&mut variances))
}

/// Of the difference between the two means.
struct SamplingError {
    variance: f64,
    freedom: f64,
}

/// With a prior, the row's variance is shrunk towards it. Without one, this is Welch's estimate.
fn sampling_error(change: &Change, prior: Option<f64>) -> SamplingError {
    let Some(prior) = prior else {
        let of_mean = |side: Repeats| (side.variance / side.count as f64, side.count as f64 - 1.0);
        let (base, new) = (of_mean(change.base), of_mean(change.new));
        return SamplingError { variance: base.0 + new.0, freedom: significance::pooled_freedom([base, new]) };
    };
    let freedom = PRIOR_FREEDOM + change.freedom();
    let shrunk = (PRIOR_FREEDOM * prior + change.freedom() * change.pooled_variance()) / freedom;
    SamplingError { variance: shrunk * (1.0 / change.base.count as f64 + 1.0 / change.new.count as f64), freedom }
}

/// How much more the log ratios vary than their repeats explain.
fn variance_between_runs(changes: &[Change], threshold: f64) -> f64 {
    let noisy = || changes.iter().filter(|change| change.is_noisy());
    let spread = stats::scaled_mad(&noisy().map(|change| change.new.mean - change.base.mean).collect::<Vec<_>>());
    let explained = stats::median_of(noisy().map(|change| change.sampling));
    (spread.powi(2) - explained).clamp(0.0, (threshold.ln_1p() * MOST_RUN_NOISE).powi(2))
}

/// How much a configuration's log median usually moves from one revision to the next.
fn usual_step(store: &Store, config: ConfigId, metric: MetricId) -> Option<f64> {
    let mut scratch = Vec::new();
    let logs = store.points(config).map(|point| store.median(point, metric, Period::ALL, &mut scratch).ln());
    let logs: Vec<f64> = logs.filter(|log| log.is_finite()).collect();
    (logs.len() >= FEWEST_FOR_HISTORY)
        .then(|| MAD_SCALE * stats::median_of(logs.windows(2).map(|pair| (pair[1] - pair[0]).abs())))
}
