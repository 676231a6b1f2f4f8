//! The metric that a view opens on.

use super::filter::Selection;
use crate::{
    metric::Better,
    store::{MetricId, Store},
};

/// Of the metrics that most configurations have, the first whose direction is known.
pub fn metric(selection: &Selection, metrics: &[MetricId]) -> Option<MetricId> {
    const SAMPLED: usize = 200;
    let store = selection.store;
    let count: usize = selection.benchmarks().map(|benchmark| benchmark.configs.len()).sum();
    let points: Vec<_> = selection
        .candidates()
        .step_by(count.div_ceil(SAMPLED).max(1))
        .filter_map(|config| store.points(config).next_back())
        .collect();
    let coverage: Vec<usize> =
        metrics.iter().map(|&metric| points.iter().filter(|&&point| selection.has(point, metric)).count()).collect();
    let most = *coverage.iter().max()?;
    let common = metrics.iter().zip(coverage).filter(|&(_, own)| own * 2 >= most).map(|(&metric, _)| metric);
    common.min_by_key(|&metric| merit(store, metric))
}

/// Lower is better: times and rates, then anything with a direction.
fn merit(store: &Store, metric: MetricId) -> (bool, bool, bool) {
    let meaning = store.meaning(metric);
    (meaning.bookkeeping, !meaning.is_speed(), meaning.better == Better::Unknown)
}
