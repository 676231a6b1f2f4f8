//! Where to fix the other axes so that a sweep of x really exists.

use super::lines::Lines;
use crate::{
    analysis::selection::Selection,
    store::{ConfigId, MetricId, RevisionId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Has the values to fix.
    pub config: ConfigId,
    /// The most values of x that one group measured there, and the newest revision that did.
    pub coverage: usize,
    pub revision: RevisionId,
}

/// What the lines at one shape come to.
#[derive(Clone, Copy)]
struct Candidate {
    anchor: Anchor,
    measurements: usize,
    newest_date: f64,
}

impl Candidate {
    fn add(&mut self, other: Self) {
        self.measurements += other.measurements;
        self.newest_date = self.newest_date.max(other.newest_date);
        if (other.anchor.coverage, other.anchor.revision) > (self.anchor.coverage, self.anchor.revision) {
            self.anchor = other.anchor;
        }
    }
}

/// The shape with the most values of x within one group; then the most measurements, the newest, and the largest.
/// The filters on x itself do not count.
pub fn select(selection: &Selection, lines: &Lines, metric: MetricId) -> Option<Anchor> {
    let (store, selection) = (selection.store, selection.without(|dim| lines.moves(dim)));
    let mut shapes: Vec<Option<Candidate>> = vec![None; lines.shapes.iter().max().map_or(0, |&last| last as usize + 1)];
    let (mut coverages, mut touched) = (vec![0; store.revisions.len()], Vec::new());
    for line in (0..lines.count()).filter(|&line| selection.keeps(lines.first(line))) {
        let (mut measurements, mut newest_date) = (0, f64::NEG_INFINITY);
        let points = lines.get(line).flat_map(|config| selection.points_of(config));
        for point in points.filter(|&point| selection.has(point, metric)) {
            let revision = store.revision_of(point);
            if coverages[revision.at()] == 0 {
                touched.push(revision);
            }
            coverages[revision.at()] += 1;
            measurements += store.count(point, selection.period);
            let (_, last_date) = store.dates(point, selection.period);
            newest_date = newest_date.max(last_date);
        }
        let best = touched.drain(..).map(|revision| (std::mem::take(&mut coverages[revision.at()]), revision)).max();
        let Some((coverage, revision)) = best else { continue };
        let candidate =
            Candidate { anchor: Anchor { config: lines.first(line), coverage, revision }, measurements, newest_date };
        match &mut shapes[lines.shapes[line] as usize] {
            Some(known) => known.add(candidate),
            empty => *empty = Some(candidate),
        }
    }
    let mut fixed = selection.axis_ids();
    fixed.retain(|&axis| !lines.moves(axis));
    let size = |anchor: Anchor| {
        fixed.iter().map(|&axis| store.dim(axis).number(anchor.config)).filter(|&value| value > 0.0).product::<f64>()
    };
    let best = shapes.into_iter().flatten().max_by(|a, b| {
        (a.anchor.coverage, a.measurements)
            .cmp(&(b.anchor.coverage, b.measurements))
            .then(a.newest_date.total_cmp(&b.newest_date))
            .then_with(|| size(a.anchor).total_cmp(&size(b.anchor)))
    });
    best.map(|best| best.anchor)
}
