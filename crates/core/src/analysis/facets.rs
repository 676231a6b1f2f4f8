//! How many measurements are in scope, and how many each filter value would keep.

use super::filter::Selection;
use crate::store::{BENCHMARK, ConfigId, DimId};

#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub measurements: usize,
    pub configurations: usize,
    /// For each dimension and code: the measurements that pass the other filters. `None` if the benchmark lacks it.
    pub dims: Vec<(DimId, Vec<Option<usize>>)>,
    pub revisions: Vec<Option<usize>>,
}

/// A zero for each value and revision that the selected benchmarks have, whatever the other filters say.
pub fn zeros(selection: &Selection) -> Counts {
    let store = selection.store;
    let whole = selection.whole_benchmarks();
    let dims = whole.dims().into_iter().map(|(id, _)| {
        let mut tally = vec![None; store.dim(id).labels.len()];
        for benchmark in whole.benchmarks() {
            store.dim(id).codes(&benchmark.configs).iter().for_each(|&code| tally[code as usize] = Some(0));
        }
        (id, tally)
    });
    let mut revisions = vec![None; store.revisions.len()];
    whole.present_revisions().iter().for_each(|revision| revisions[revision.at()] = Some(0));
    Counts { dims: dims.collect(), revisions, ..Counts::default() }
}

/// `counts` start as the selection's [`zeros`].
pub fn count(selection: &Selection, mut counts: Counts) -> Counts {
    const NO_FILTER: u32 = u32::MAX;
    const SEVERAL: u32 = u32::MAX - 1;
    let store = selection.store;
    for benchmark in selection.benchmarks() {
        // The dimension whose filter keeps each configuration out. Going by column is several times faster than by row.
        let mut blockers = vec![NO_FILTER; benchmark.configs.len()];
        for (dim, mask) in selection.masks.iter().filter(|mask| mask.0 != BENCHMARK) {
            for (blocker, &code) in blockers.iter_mut().zip(store.dim(*dim).codes(&benchmark.configs)) {
                if !mask[code as usize] {
                    *blocker = if *blocker == NO_FILTER { dim.0 } else { SEVERAL };
                }
            }
        }
        for (config, blocker) in benchmark.configs.clone().map(ConfigId).zip(blockers).filter(|own| own.1 != SEVERAL) {
            let own: usize = selection.points_of(config).map(|point| store.count(point, selection.period)).sum();
            for (dim, tally) in counts.dims.iter_mut().filter(|(dim, _)| blocker == NO_FILTER || blocker == dim.0) {
                *tally[store.dim(*dim).code(config) as usize].get_or_insert(0) += own;
            }
            if blocker == NO_FILTER {
                counts.measurements += own;
                counts.configurations += usize::from(own > 0);
                for point in store.points(config) {
                    let revision = store.revision_of(point);
                    *counts.revisions[revision.at()].get_or_insert(0) += store.count(point, selection.period);
                }
            }
        }
    }
    counts
}
