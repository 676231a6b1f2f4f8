//! How many measurements are in scope, and how many each filter value would keep.

use super::filter::Selection;
use crate::store::DimId;

#[derive(Debug, Default)]
pub struct Counts {
    pub measurements: usize,
    pub configurations: usize,
    /// For each dimension and code: the measurements that pass the other filters. `None` if the benchmark lacks it.
    pub dims: Vec<(DimId, Vec<Option<usize>>)>,
    pub revisions: Vec<Option<usize>>,
}

pub fn count(selection: &Selection) -> Counts {
    let store = selection.store;
    let dims = selection.dims().into_iter().map(|(dim, _)| (dim, vec![None; store.dim(dim).labels.len()]));
    let mut counts = Counts { dims: dims.collect(), revisions: vec![None; store.revisions.len()], ..Counts::default() };
    let kept: Vec<bool> = store.revision_ids().map(|id| selection.keeps_revision(id)).collect();
    for config in selection.candidates() {
        let mut failing = selection
            .masks
            .iter()
            .filter(|(dim, mask)| !mask[store.dim(*dim).code(config) as usize])
            .map(|mask| mask.0);
        let (first, second) = (failing.next(), failing.next());
        let mut own = 0;
        for point in store.points(config) {
            let revision = store.revision_of(point).at();
            let of_revision = counts.revisions[revision].get_or_insert(0);
            if first.is_none() || (kept[revision] && second.is_none()) {
                let count = store.count(point, selection.period);
                *of_revision += if first.is_none() { count } else { 0 };
                own += if kept[revision] { count } else { 0 };
            }
        }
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
