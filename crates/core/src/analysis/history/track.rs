//! One configuration through time.

use crate::{
    analysis::selection::Selection,
    column::Field,
    sort::Sort,
    stats::segment::{self, Step},
    store::{ConfigId, DimId, MetricId, PointId, RevisionId, Store},
    text::words::{any_listed, words},
};
use serde::Serialize;
use std::sync::Arc;

/// Smaller steps are hidden, since code alignment alone moves a benchmark by as much.
pub const LEAST_STEP: f64 = 0.02;

/// It carries on where the machine under it was changed.
#[derive(Serialize)]
pub struct Track {
    /// Oldest first.
    pub points: Vec<PointId>,
    pub medians: Vec<f64>,
    /// The logarithm of each median; NaN where it is not positive.
    #[serde(skip)]
    pub(super) logs: Vec<f64>,
    /// One for each machine.
    pub configs: Vec<ConfigId>,
    /// In logarithms, with positions in `points`.
    pub steps: Vec<Step>,
}

/// A configuration's medians on one machine. It has at least one.
struct Stint {
    config: ConfigId,
    points: Vec<PointId>,
    medians: Vec<f64>,
    first: RevisionId,
    last: RevisionId,
}

/// Whether a dimension describes the machine, as its host, hardware or driver does.
pub fn is_environment(store: &Store, dim: DimId) -> bool {
    match &store.dim(dim).field {
        Field::Host | Field::Hardware => true,
        Field::Tag(name) => any_listed("driver firmware cuda rocm cudnn os", &words(name)),
        _ => false,
    }
}

/// The tracks of the selected benchmarks, revisions and period. The other filters play no part.
pub fn tracks(selection: &Selection, metric: MetricId) -> Vec<Arc<Track>> {
    let store = selection.store;
    let configs: Vec<ConfigId> = selection.candidates().collect();
    let families = store.group_by(&configs, store.dim_ids().filter(|&dim| !is_environment(store, dim))).buckets();
    let (mut tracks, mut scratch) = (Vec::new(), Vec::new());
    for family in families.iter() {
        let stints = family.iter().filter_map(|&at| Stint::of(selection, configs[at as usize], metric, &mut scratch));
        let mut stints: Vec<Stint> = stints.collect();
        stints.order_by_key(|stint| (stint.first, stint.last));
        // Machines that follow one another make one track. Those that ran side by side, or in turns, stay apart.
        let in_succession = stints.windows(2).all(|pair| pair[0].last < pair[1].first);
        tracks.extend(stints.chunks(if in_succession { stints.len().max(1) } else { 1 }).map(Track::new).map(Arc::new));
    }
    tracks
}

impl Stint {
    fn of(selection: &Selection, config: ConfigId, metric: MetricId, scratch: &mut Vec<f64>) -> Option<Self> {
        let store = selection.store;
        let medians =
            selection.points_of(config).map(|point| (point, store.median(point, metric, selection.period, scratch)));
        let (points, medians): (Vec<PointId>, Vec<f64>) = medians.filter(|(_, median)| !median.is_nan()).unzip();
        let (first, last) = (store.revision_of(*points.first()?), store.revision_of(*points.last()?));
        Some(Self { config, points, medians, first, last })
    }
}

impl Track {
    fn new(stints: &[Stint]) -> Self {
        let points = stints.iter().flat_map(|stint| &stint.points).copied().collect();
        let medians: Vec<f64> = stints.iter().flat_map(|stint| &stint.medians).copied().collect();
        let logs: Vec<f64> = medians.iter().map(|&median| if median > 0.0 { median.ln() } else { f64::NAN }).collect();
        let (places, usable): (Vec<usize>, Vec<f64>) =
            logs.iter().copied().enumerate().filter(|(_, log)| !log.is_nan()).unzip();
        let mut steps = segment::steps(&usable);
        steps.retain(|step| step.size.abs() >= LEAST_STEP.ln_1p());
        for step in &mut steps {
            step.last_before = places[step.last_before];
            step.first_after = places[step.first_after];
        }
        Self { points, medians, logs, configs: stints.iter().map(|stint| stint.config).collect(), steps }
    }

    /// The configuration that it has now.
    pub fn config(&self) -> ConfigId {
        self.configs[self.configs.len() - 1]
    }
}
