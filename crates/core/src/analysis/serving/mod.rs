//! Serving runs: throughput against latency, the Pareto front, and the best run under limits.

pub mod baseline;

use super::filter::Selection;
use crate::{
    column::Field,
    sort::Sort,
    store::{MetricId, PointId, Store},
    text::words::{key, listed},
};

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub point: PointId,
    pub latency: f64,
    pub throughput: f64,
    /// The requests that failed in its worst repeat. Its figures then cover only the rest.
    pub failed_requests: f64,
    pub is_on_front: bool,
}

/// The number of GPUs, from a setting such as `tensor_parallel_size` or from hardware such as `4xL40S`.
pub fn gpu_count(store: &Store, point: PointId) -> Option<f64> {
    let config = store.config_of(point);
    let setting = |names: &str| {
        let mut dims = store.dims.iter().filter(|dim| listed(names, &key(dim.name())));
        dims.find_map(|dim| dim.label(config).parse::<f64>().ok())
    };
    let from_hardware =
        || store.dim(store.find_dim(&Field::Hardware)?).label(config).split_once(['x', '×'])?.0.trim().parse().ok();
    let from_parallelism = || {
        let others = ["pp pp_size pipeline_parallel_size", "dp dp_size data_parallel_size"]
            .map(|names| setting(names).unwrap_or(1.0));
        Some(setting("tp tp_size tensor_parallel_size")? * others[0] * others[1])
    };
    setting("gpus num_gpus n_gpus gpu_count")
        .or_else(from_hardware)
        .or_else(from_parallelism)
        .filter(|&count| count >= 1.0 && count.is_finite())
}

fn failed_requests(selection: &Selection, point: PointId) -> f64 {
    let store = selection.store;
    let samples = |name: &str| {
        store.find_metric(name).into_iter().flat_map(|metric| store.samples(point, metric, selection.period))
    };
    let sent = store
        .find_dim(&Field::Axis("num_prompts".into()))
        .map_or(f64::NAN, |dim| store.dim(dim).number(store.config_of(point)));
    samples("completed").map(|completed| sent - completed).chain(samples("failed")).fold(0.0, f64::max)
}

/// The selected runs that have both metrics, by latency. With `per_gpu`, only those whose GPUs can be counted.
pub fn runs(selection: &Selection, latency: MetricId, throughput: MetricId, per_gpu: bool) -> Vec<Run> {
    let (store, mut scratch) = (selection.store, Vec::new());
    let counts_requests = ["completed", "failed"].iter().any(|name| store.find_metric(name).is_some());
    let runs = selection.points().filter_map(|point| {
        let [latency, throughput] =
            [latency, throughput].map(|metric| store.median(point, metric, selection.period, &mut scratch));
        let throughput = throughput / if per_gpu { gpu_count(store, point)? } else { 1.0 };
        let failed_requests = if counts_requests { failed_requests(selection, point) } else { 0.0 };
        (!latency.is_nan() && !throughput.is_nan()).then_some(Run {
            point,
            latency,
            throughput,
            failed_requests,
            is_on_front: false,
        })
    });
    let mut runs: Vec<Run> = runs.collect();
    runs.order_by_number(|run| -run.throughput);
    runs.order_by_number(|run| run.latency);
    let mut highest = f64::NEG_INFINITY;
    for run in runs.iter_mut().filter(|run| run.failed_requests == 0.0) {
        run.is_on_front = run.throughput > highest;
        highest = highest.max(run.throughput);
    }
    runs
}

/// Whether a run is whole, and was measured within every limit.
pub fn meets(selection: &Selection, run: &Run, limits: &[(MetricId, f64)]) -> bool {
    run.failed_requests == 0.0
        && limits
            .iter()
            .all(|&(metric, most)| selection.store.median(run.point, metric, selection.period, &mut Vec::new()) <= most)
}
