//! How many measurements are in scope, and how many each filter value would keep.

use super::filter::Selection;
use crate::store::{DimId, RevisionId};

#[derive(Debug, Default)]
pub struct Counts {
    pub measurements: usize,
    pub configurations: usize,
    /// For each dimension and code: the measurements that pass the other filters. `None` if the benchmark lacks it.
    pub dims: Vec<(DimId, Vec<Option<usize>>)>,
    pub revisions: Vec<Option<usize>>,
}

/// `present` are the revisions that the selected benchmarks have.
pub fn count(selection: &Selection, present: &[RevisionId]) -> Counts {
    let store = selection.store;
    let dims = selection.dims().into_iter().map(|(dim, _)| (dim, vec![None; store.dim(dim).labels.len()]));
    let mut counts = Counts { dims: dims.collect(), revisions: vec![None; store.revisions.len()], ..Counts::default() };
    present.iter().for_each(|revision| counts.revisions[revision.at()] = Some(0));
    for config in selection.candidates() {
        let mut failing = selection
            .masks
            .iter()
            .filter(|(dim, mask)| !mask[store.dim(*dim).code(config) as usize])
            .map(|mask| mask.0);
        let (first, second) = (failing.next(), failing.next());
        for point in store.points(config).take_while(|_| first.is_none()) {
            *counts.revisions[store.revision_of(point).at()].get_or_insert(0) += store.count(point, selection.period);
        }
        let own: usize = selection
            .points_of(config)
            .take_while(|_| second.is_none())
            .map(|point| store.count(point, selection.period))
            .sum();
        for (dim, tally) in &mut counts.dims {
            *tally[store.dim(*dim).code(config) as usize].get_or_insert(0) +=
                if first.is_none_or(|only| only == *dim) { own } else { 0 };
        }
        if first.is_none() && own > 0 {
            counts.measurements += own;
            counts.configurations += 1;
        }
    }
    counts
}
