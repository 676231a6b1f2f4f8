//! How many measurements are in scope, and how many each filter value would keep.

use super::selection::Selection;
use crate::store::{BENCHMARK, Benchmark, DimId, Period, Store};
use serde::Serialize;
use std::sync::Arc;

/// Failed measurements do not count, nor do configurations that have only those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Totals {
    pub measurements: usize,
    pub configurations: usize,
}

/// For each code or revision: the measurements that pass the other filters. `None` where the benchmarks lack it.
pub type Tally = Vec<Option<usize>>;

#[derive(Clone, Debug, Serialize)]
pub struct DimTally {
    pub dim: DimId,
    pub counts: Tally,
}

#[derive(Clone, Debug, Serialize)]
pub struct Facets {
    pub selected: Totals,
    pub dims: Vec<DimTally>,
    pub revisions: Tally,
}

/// Which filters keep a configuration out.
#[derive(Clone, Copy, PartialEq)]
enum Blocker {
    None,
    One(DimId),
    Several,
}

impl Totals {
    pub fn of(store: &Store) -> Self {
        *store.remember((), || {
            let mut totals = Self::default();
            for config in store.config_ids() {
                totals.add(store.points(config).map(|point| store.count(point, Period::ALL)).sum());
            }
            totals
        })
    }

    /// Adds one configuration.
    fn add(&mut self, measurements: usize) {
        self.measurements += measurements;
        self.configurations += usize::from(measurements > 0);
    }
}

impl Facets {
    pub fn of(selection: &Selection) -> Arc<Self> {
        let store = selection.store;
        let zeros = store.remember(("zeros", selection.mask_of(BENCHMARK)), || Self::zeros(selection));
        store.remember(selection, || {
            let mut facets = Self::clone(&zeros);
            selection.benchmarks().for_each(|benchmark| facets.count(selection, benchmark));
            facets
        })
    }

    /// A zero for each value and revision that the selected benchmarks have, whatever the other filters say.
    fn zeros(selection: &Selection) -> Self {
        let (store, whole) = (selection.store, selection.whole_benchmarks());
        let dims = whole.dim_ids().into_iter().map(|dim| {
            let mut counts = vec![None; store.dim(dim).code_count()];
            whole.present_values(dim).iter().for_each(|code| counts[code.at()] = Some(0));
            DimTally { dim, counts }
        });
        let mut revisions = vec![None; store.revisions.len()];
        whole.present_revisions().iter().for_each(|revision| revisions[revision.at()] = Some(0));
        Self { selected: Totals::default(), dims: dims.collect(), revisions }
    }

    fn count(&mut self, selection: &Selection, benchmark: &Benchmark) {
        let store = selection.store;
        for (config, blocker) in benchmark.configs().zip(blockers(selection, benchmark)) {
            if blocker == Blocker::Several {
                continue;
            }
            let measurements: usize =
                selection.points_of(config).map(|point| store.count(point, selection.period)).sum();
            for tally in
                self.dims.iter_mut().filter(|tally| blocker == Blocker::None || blocker == Blocker::One(tally.dim))
            {
                *tally.counts[store.dim(tally.dim).code(config).at()].get_or_insert(0) += measurements;
            }
            if blocker == Blocker::None {
                self.selected.add(measurements);
                for point in store.points(config) {
                    *self.revisions[store.revision_of(point).at()].get_or_insert(0) +=
                        store.count(point, selection.period);
                }
            }
        }
    }
}

/// For each of a benchmark's configurations. Going by column is several times faster than by row.
fn blockers(selection: &Selection, benchmark: &Benchmark) -> Vec<Blocker> {
    let mut blockers = vec![Blocker::None; benchmark.configs().len()];
    for mask in selection.masks.iter().filter(|mask| mask.dim != BENCHMARK) {
        for (blocker, code) in blockers.iter_mut().zip(selection.store.dim(mask.dim).codes_in(benchmark)) {
            if !mask.kept[code.at()] {
                *blocker = if *blocker == Blocker::None { Blocker::One(mask.dim) } else { Blocker::Several };
            }
        }
    }
    blockers
}
