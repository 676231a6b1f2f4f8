//! Each configuration's metric over the revisions.

pub mod events;
pub mod timeline;

use super::{filter::Selection, lines::group_by};
use crate::{
    column::Field,
    sort::Sort,
    stats::segment::{
        Step, {self},
    },
    store::{ConfigId, DimId, MetricId, PointId, Store},
    text::words::{any_listed, words},
};

/// Smaller steps are hidden.
const LEAST_STEP: f64 = 0.02;

/// One configuration through time. It carries on where the machine under it was changed.
pub struct Track {
    /// Oldest first.
    pub points: Vec<PointId>,
    pub medians: Vec<f64>,
    /// The logarithm of each median; NaN where it is not positive.
    pub logs: Vec<f64>,
    pub configs: Vec<ConfigId>,
    /// In logarithms, with positions in `points`.
    pub steps: Vec<Step>,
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
pub fn tracks(selection: &Selection, metric: MetricId) -> Vec<Track> {
    let (store, mut scratch) = (selection.store, Vec::new());
    let configs: Vec<ConfigId> = selection.candidates().collect();
    let mut tracks = Vec::new();
    for family in group_by(store, &configs, store.dim_ids().filter(|&dim| !is_environment(store, dim))).buckets().iter()
    {
        let mut members: Vec<(ConfigId, Vec<(PointId, f64)>)> = Vec::new();
        for config in family.iter().map(|&at| configs[at as usize]) {
            let medians = selection
                .points_of(config)
                .map(|point| (point, store.median(point, metric, selection.period, &mut scratch)));
            members.extend(
                Some((config, medians.filter(|own| !own.1.is_nan()).collect::<Vec<_>>()))
                    .filter(|member| !member.1.is_empty()),
            );
        }
        // Machines that follow one another make one track. Those that ran side by side, or in turns, stay apart.
        let span = |member: &(ConfigId, Vec<(PointId, f64)>)| {
            (store.revision_of(member.1[0].0), store.revision_of(member.1[member.1.len() - 1].0))
        };
        members.order_by_key(span);
        let in_succession = members.windows(2).all(|pair| span(&pair[0]).1 < span(&pair[1]).0);
        tracks.extend(members.chunks(if in_succession { members.len().max(1) } else { 1 }).map(Track::new));
    }
    tracks
}

impl Track {
    fn new(members: &[(ConfigId, Vec<(PointId, f64)>)]) -> Self {
        let (points, medians): (Vec<PointId>, Vec<f64>) =
            members.iter().flat_map(|member| member.1.iter().copied()).unzip();
        let logs: Vec<f64> = medians.iter().map(|&median| if median > 0.0 { median.ln() } else { f64::NAN }).collect();
        let (places, usable): (Vec<usize>, Vec<f64>) =
            logs.iter().copied().enumerate().filter(|own| !own.1.is_nan()).unzip();
        let steps = segment::steps(&usable).into_iter().filter(|step| step.size.abs() >= LEAST_STEP.ln_1p());
        let steps = steps
            .map(|step| Step { last_before: places[step.last_before], first_after: places[step.first_after], ..step })
            .collect();
        Self { points, medians, logs, configs: members.iter().map(|member| member.0).collect(), steps }
    }

    /// The configuration that it has now.
    pub fn config(&self) -> ConfigId {
        self.configs[self.configs.len() - 1]
    }
}
