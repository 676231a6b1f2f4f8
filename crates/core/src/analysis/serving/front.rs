//! What Serving asks, and its answer: the Pareto front, and the best run under limits.

use super::gpus::gpu_count;
use crate::{
    analysis::{selection::Selection, settle::Absences},
    harness::vllm,
    sort::Sort,
    state::{View, ViewState},
    store::{MetricId, PointId, Store},
    text::words::{any_listed, words},
};
use serde::Serialize;

/// Files name their GPUs in every run or in none, so the first runs speak for all.
const RUNS_ASKED_FOR_GPUS: usize = 1000;

pub struct ServingQuestion<'a> {
    pub selection: Selection<'a>,
    pub latency: MetricId,
    pub throughput: MetricId,
    /// The metrics that could be chosen instead.
    pub latencies: Vec<MetricId>,
    pub throughputs: Vec<MetricId>,
    pub knows_gpus: bool,
    pub per_gpu: bool,
    /// The most that each of these metrics may be.
    pub limits: Vec<(MetricId, f64)>,
}

#[derive(Serialize)]
pub struct Serving {
    pub latency: MetricId,
    pub throughput: MetricId,
    pub per_gpu: bool,
    /// The selected runs that have both metrics, by latency. With `per_gpu`, only those whose GPUs can be counted.
    pub runs: Vec<ServingRun>,
    /// The highest throughput that was measured within the limits.
    pub best: Option<ServingRun>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct ServingRun {
    pub point: PointId,
    pub latency: f64,
    pub throughput: f64,
    /// The requests that failed in its worst repeat. Its figures then cover only the rest.
    pub failed_requests: f64,
    pub is_on_front: bool,
    /// It is whole, and was measured within every limit.
    pub meets_limits: bool,
}

impl<'a> ServingQuestion<'a> {
    /// `None` where the data lacks a throughput or a request latency.
    pub fn settle(store: &'a Store, state: &ViewState, absences: &mut Absences) -> Option<Self> {
        let (selection, asked) = (Selection::new(store, &state.filters, View::Serving), &state.serving);
        let metrics = selection.metrics(state.chart.with_hidden);
        let latencies: Vec<MetricId> = metrics.iter().copied().filter(|&id| is_request_latency(store, id)).collect();
        let throughputs: Vec<MetricId> = metrics.into_iter().filter(|&id| store.meaning(id).unit.is_rate()).collect();
        let mut choose = |name: Option<&str>, among: &[MetricId], usual: &[&str]| {
            let usual = usual.iter().filter_map(|name| store.find_metric(name)).find(|id| among.contains(id));
            absences.metric(store, name).or(usual).or(among.first().copied())
        };
        let latency = choose(asked.latency.as_deref(), &latencies, &vllm::USUAL_LATENCIES)?;
        let throughput = choose(asked.throughput.as_deref(), &throughputs, &vllm::USUAL_THROUGHPUTS)?;
        let knows_gpus = selection
            .points()
            .take(RUNS_ASKED_FOR_GPUS)
            .any(|point| gpu_count(store, store.config_of(point)).is_some());
        let limits =
            asked.limits.iter().filter_map(|(name, &most)| Some((absences.metric(store, Some(name))?, most))).collect();
        Some(Self {
            selection,
            latency,
            throughput,
            latencies,
            throughputs,
            knows_gpus,
            per_gpu: asked.per_gpu && knows_gpus,
            limits,
        })
    }

    pub fn answer(&self) -> Serving {
        let (requests, mut scratch) = (vllm::Requests::new(self.selection.store), Vec::new());
        let mut runs: Vec<ServingRun> =
            self.selection.points().filter_map(|point| self.run(point, &requests, &mut scratch)).collect();
        runs.order_by_number(|run| -run.throughput);
        runs.order_by_number(|run| run.latency);
        let mut highest = f64::NEG_INFINITY;
        for run in runs.iter_mut().filter(|run| run.failed_requests == 0.0) {
            run.is_on_front = run.throughput > highest;
            highest = highest.max(run.throughput);
        }
        // Of equal throughputs, the one with the least latency wins.
        let allowed = runs.iter().rev().filter(|run| run.meets_limits);
        let best = allowed.max_by(|a, b| a.throughput.total_cmp(&b.throughput)).copied();
        Serving { latency: self.latency, throughput: self.throughput, per_gpu: self.per_gpu, runs, best }
    }

    fn run(&self, point: PointId, requests: &vllm::Requests, scratch: &mut Vec<f64>) -> Option<ServingRun> {
        let Selection { store, period, .. } = self.selection;
        let mut median = |metric| store.median(point, metric, period, scratch);
        let gpus = if self.per_gpu { gpu_count(store, store.config_of(point))? } else { 1.0 };
        let (latency, throughput) = (median(self.latency), median(self.throughput) / gpus);
        if latency.is_nan() || throughput.is_nan() {
            return None;
        }
        let failed_requests = requests.failed(point, period);
        let meets_limits = failed_requests == 0.0 && self.limits.iter().all(|&(metric, most)| median(metric) <= most);
        Some(ServingRun { point, latency, throughput, failed_requests, is_on_front: false, meets_limits })
    }
}

/// The latency of a request, as opposed to any other time.
fn is_request_latency(store: &Store, metric: MetricId) -> bool {
    let meaning = store.meaning(metric);
    meaning.unit.is_time()
        && !meaning.bookkeeping
        && any_listed("ttft tpot itl e2e e2el p50 p90 p95 p99", &words(&meaning.name))
}
