//! The selected points by one metric, for data in which no axis makes a curve.

use crate::{
    analysis::selection::Selection,
    sort::Sort,
    store::{MetricId, PointId},
};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ranked {
    pub point: PointId,
    pub median: f64,
}

/// Best first.
pub fn ranking(selection: &Selection, metric: MetricId) -> Vec<Ranked> {
    let (store, mut scratch) = (selection.store, Vec::new());
    let all = selection
        .points()
        .map(|point| Ranked { point, median: store.median(point, metric, selection.period, &mut scratch) });
    let mut ranking: Vec<Ranked> = all.filter(|ranked| !ranked.median.is_nan()).collect();
    let loss_sign = store.meaning(metric).better.loss_sign();
    ranking.order_by_number(|ranked| ranked.median * loss_sign);
    ranking
}
