//! The series that a chart could draw.

use super::lines::Lines;
use crate::{
    analysis::{identity, selection::Selection},
    sort::Sort,
    store::{ConfigId, DimId, MetricId, RevisionId, Store},
};
use serde::Serialize;

/// More curves than this cannot be told apart by colour.
pub const MOST_SERIES: usize = 12;

/// A line at one revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Series {
    pub(super) line: usize,
    /// The line's first configuration, which has the settings of all.
    pub config: ConfigId,
    pub revision: RevisionId,
}

impl Series {
    /// How a link names it. Without the splitting dimension, the series of several small charts share an id.
    pub fn id(self, store: &Store, lines: &Lines, split: Option<DimId>) -> String {
        identity::short_id(store, self.config, Some(self.revision), |dim| lines.moves(dim) || Some(dim) == split)
    }
}

/// Every series that has a value of the metric, by line and then by revision.
pub fn series(selection: &Selection, lines: &Lines, metric: MetricId) -> Vec<Series> {
    let (store, fixed) = (selection.store, selection.without(|dim| lines.moves(dim)));
    let (mut all, mut last_found_in) = (Vec::new(), vec![usize::MAX; store.revisions.len()]);
    for line in (0..lines.count()).filter(|&line| fixed.keeps(lines.first(line))) {
        let first = all.len();
        let configs = lines.get(line).filter(|&config| selection.keeps(config));
        for point in configs.flat_map(|config| selection.points_of(config)) {
            let revision = store.revision_of(point);
            if last_found_in[revision.at()] != line && selection.has(point, metric) {
                last_found_in[revision.at()] = line;
                all.push(Series { line, config: lines.first(line), revision });
            }
        }
        all[first..].order_by_key(|series| series.revision);
    }
    all
}
