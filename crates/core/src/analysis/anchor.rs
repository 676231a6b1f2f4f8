//! Where to fix the other axes so that a sweep of x really exists.

use super::{filter::Selection, lines::Lines};
use crate::store::{ConfigId, DimId, MetricId, RevisionId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Has the values to fix.
    pub config: ConfigId,
    /// The most values of x that one group measured there, and the newest revision that did.
    pub coverage: usize,
    pub revision: RevisionId,
}

/// The shape with the most values of x within one group; then the most measurements, the newest, and the largest.
/// The filters on x itself do not count.
pub fn select(selection: &Selection, lines: &Lines, metric: MetricId) -> Option<Anchor> {
    let (store, selection) = (selection.store, selection.without(|dim| lines.moves(dim)));
    let mut shapes: Vec<Option<(Anchor, usize, f64)>> =
        vec![None; lines.shapes.iter().max().map_or(0, |&last| last as usize + 1)];
    let (mut coverage, mut touched) = (vec![0; store.revisions.len()], Vec::new());
    for line in (0..lines.count()).filter(|&line| selection.keeps(lines.first(line))) {
        let (mut samples, mut newest) = (0, f64::NEG_INFINITY);
        for point in
            lines.get(line).flat_map(|config| selection.points_of(config)).filter(|&point| selection.has(point, metric))
        {
            let revision = store.revision_of(point);
            touched.extend((coverage[revision.at()] == 0).then_some(revision));
            coverage[revision.at()] += 1;
            samples += store.count(point, selection.period);
            newest = newest.max(store.dates(point, selection.period).1);
        }
        let best = touched.drain(..).map(|revision| (std::mem::take(&mut coverage[revision.at()]), revision)).max();
        let Some((coverage, revision)) = best else { continue };
        let own = Anchor { config: lines.first(line), coverage, revision };
        let (anchor, all_samples, all_newest) = shapes[lines.shapes[line] as usize].get_or_insert((own, 0, newest));
        (*all_samples, *all_newest) = (*all_samples + samples, all_newest.max(newest));
        if (coverage, revision) > (anchor.coverage, anchor.revision) {
            *anchor = own;
        }
    }
    let fixed: Vec<DimId> =
        selection.axes().into_iter().map(|axis| axis.0).filter(|&axis| !lines.moves(axis)).collect();
    let size = |anchor: &Anchor| {
        fixed.iter().map(|&axis| store.dim(axis).number(anchor.config)).filter(|&value| value > 0.0).product::<f64>()
    };
    let best = shapes.into_iter().flatten().max_by(|a, b| {
        (a.0.coverage, a.1)
            .cmp(&(b.0.coverage, b.1))
            .then(a.2.total_cmp(&b.2))
            .then_with(|| size(&a.0).total_cmp(&size(&b.0)))
    });
    best.map(|(anchor, ..)| anchor)
}
