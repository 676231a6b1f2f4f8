//! How the dashboard compares speedups.

use super::profiles::is_pytorch;
use crate::store::{MetricId, Store};

/// TorchAO's eager speed against that of the base, whichever revision that is.
pub const EAGER_SPEEDUP: &str = "eager_speedup";

pub fn mark(store: &mut Store) {
    for id in store.metric_ids() {
        let name = &store.meaning(id).name;
        let Some(kernel) = name.strip_suffix("_speedup").filter(|_| is_from_pytorch(store, id)) else { continue };
        // Helion writes an accuracy of 1 for a kernel that gave the right result. Only then does its speed count.
        let check = store.find_metric(&format!("{kernel}_accuracy"));
        let is_relative_to_base = name == EAGER_SPEEDUP;
        let metric = &mut store.metrics[id.at()];
        metric.check = check;
        metric.is_relative_to_base = is_relative_to_base;
    }
}

fn is_from_pytorch(store: &Store, metric: MetricId) -> bool {
    store.metric(metric).measurements().any(|measurement| is_pytorch(store.plan(store.file_of(measurement))))
}
