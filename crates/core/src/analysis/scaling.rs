//! The series of the scaling chart: a line at one revision, with its baseline.

use super::{filter::Selection, lines::Lines};
use crate::{
    sort::Sort,
    store::{ConfigId, MetricId, Period, PointId, RevisionId, Summary},
};

/// More curves than this cannot be told apart by colour.
pub const MOST_SERIES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    pub line: usize,
    pub revision: RevisionId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CurvePoint {
    pub point: PointId,
    pub config: ConfigId,
    pub x: f64,
    pub summary: Summary,
    /// The median at the baseline revision, where it was measured.
    pub baseline: Option<f64>,
}

/// Every series that has a value of the metric, by line and then by revision.
pub fn series(selection: &Selection, lines: &Lines, metric: MetricId) -> Vec<Series> {
    let (store, fixed) = (selection.store, selection.without(|dim| lines.moves(dim)));
    let (mut all, mut found_in) = (Vec::new(), vec![usize::MAX; store.revisions.len()]);
    for line in (0..lines.count()).filter(|&line| fixed.keeps(lines.first(line))) {
        let first = all.len();
        for point in
            lines.get(line).filter(|&config| selection.keeps(config)).flat_map(|config| selection.points_of(config))
        {
            let revision = store.revision_of(point);
            if found_in[revision.at()] != line && selection.has(point, metric) {
                found_in[revision.at()] = line;
                all.push(Series { line, revision });
            }
        }
        all[first..].order_by_key(|series| series.revision);
    }
    all
}

/// The measured points of a series, ascending in x. The baseline is looked up whatever revisions and dates are selected.
pub fn curve(
    selection: &Selection,
    lines: &Lines,
    series: Series,
    metric: MetricId,
    baseline: Option<RevisionId>,
) -> Vec<CurvePoint> {
    let store = selection.store;
    let points = lines.get(series.line).filter(|&config| selection.keeps(config)).filter_map(|config| {
        let point = store.point(config, series.revision)?;
        let base = baseline.and_then(|revision| store.summary(store.point(config, revision)?, metric, Period::ALL));
        let summary = store.summary(point, metric, selection.period)?;
        Some(CurvePoint {
            point,
            config,
            x: store.dim(lines.x).number(config),
            summary,
            baseline: base.map(|base| base.median),
        })
    });
    points.collect()
}
