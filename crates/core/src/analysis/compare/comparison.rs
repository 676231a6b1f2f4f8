//! Compare's answer.

use super::{
    change::{Change, Geomean},
    judge,
    matching::{Matching, RowId},
};
use crate::{
    metric::Better,
    sort::Sort,
    store::{ConfigId, MetricId, Period, Store},
};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Serialize)]
pub struct Comparison {
    pub matching: Arc<Matching>,
    /// Those of the matching's rows that pass the filters.
    pub rows: Vec<RowId>,
    pub metrics: Vec<MetricChanges>,
    pub period: Period,
    /// As a fraction.
    pub threshold: f64,
}

/// One metric's change in each row of the matching.
#[derive(Clone, Serialize)]
pub struct MetricChanges {
    pub metric: MetricId,
    pub(super) changes: Arc<Vec<Change>>,
}

impl Comparison {
    pub fn config(&self, row: RowId) -> ConfigId {
        self.matching.config(row)
    }

    pub fn configs(&self, rows: &[RowId]) -> Vec<ConfigId> {
        rows.iter().map(|&row| self.config(row)).collect()
    }

    /// The rows that are positive on both sides.
    pub fn rows_with_ratio(&self, changes: &MetricChanges) -> Vec<RowId> {
        self.rows.iter().copied().filter(|&row| changes.at(row).log_ratio().is_some()).collect()
    }
}

impl MetricChanges {
    #[inline]
    pub fn at(&self, row: RowId) -> &Change {
        &self.changes[row.at()]
    }

    /// Over those of the rows that are positive on both sides.
    pub fn geomean(&self, rows: impl Iterator<Item = RowId>) -> Option<Geomean> {
        judge::geomean(rows.map(|row| self.at(row)))
    }

    /// Sorts by verdict, and within one by how much was lost.
    pub fn sort_worst_first(&self, store: &Store, rows: &mut [RowId]) {
        /// No log ratio of two finite numbers reaches half of this.
        const GAP_BETWEEN_VERDICTS: f64 = 4096.0;
        let better = store.meaning(self.metric).better;
        rows.order_by_number(|&row| {
            let change = self.at(row);
            let log = change.log_ratio().unwrap_or(0.0);
            let loss = if better == Better::Unknown { log.abs() } else { log * better.loss_sign() };
            f64::from(change.verdict as u8) * GAP_BETWEEN_VERDICTS - loss
        });
    }
}
