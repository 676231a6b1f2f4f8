//! What one metric's changes come to: their geomean, the count of each verdict, and the regions.

use super::{
    change::Geomean,
    comparison::{Comparison, MetricChanges},
    matching::RowId,
};
use crate::{
    analysis::regions::{self, Region},
    store::{DimId, MetricId, Store},
    verdict::Verdict,
};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Headline {
    pub metric: MetricId,
    pub geomean: Option<Geomean>,
    /// In the order of [`Verdict::ALL`].
    pub verdicts: Vec<VerdictCount>,
    /// The rules that the losses share, then those of the gains.
    pub regions: Vec<ChangedRegion>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct VerdictCount {
    pub verdict: Verdict,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct ChangedRegion {
    pub region: Region,
    /// The geomean of its members.
    pub ratio: f64,
}

impl Headline {
    pub fn of(store: &Store, comparison: &Comparison, changes: &MetricChanges) -> Self {
        let mut counts = [0; Verdict::Unjudged as usize + 1];
        comparison.rows.iter().for_each(|&row| counts[changes.at(row).verdict as usize] += 1);
        Self {
            metric: changes.metric,
            geomean: changes.geomean(comparison.rows.iter().copied()),
            verdicts: Verdict::ALL.map(|verdict| VerdictCount { verdict, count: counts[verdict as usize] }).into(),
            regions: changed_regions(store, comparison, changes),
        }
    }

    /// Whether any row has a verdict on the metric.
    pub fn is_judged(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.count > 0)
    }
}

fn changed_regions(store: &Store, comparison: &Comparison, changes: &MetricChanges) -> Vec<ChangedRegion> {
    let rows: Vec<RowId> = comparison.rows.iter().copied().filter(|&row| changes.at(row).is_matched()).collect();
    let configs = comparison.configs(&rows);
    let dims: Vec<DimId> = store.dim_ids().filter(|dim| !comparison.matching.loose.contains(dim)).collect();
    let loss_sign = store.meaning(changes.metric).better.loss_sign();
    let mut found = Vec::new();
    for sign in [loss_sign, -loss_sign] {
        let has_moved = |&row: &RowId| changes.at(row).verdict.is_change() && changes.at(row).difference() * sign > 0.0;
        let changed: Vec<bool> = rows.iter().map(has_moved).collect();
        for region in regions::find(store, &configs, &changed, &dims) {
            if let Some(Geomean { ratio, .. }) = changes.geomean(region.members.iter().map(|&at| rows[at])) {
                found.push(ChangedRegion { region, ratio });
            }
        }
    }
    found
}
