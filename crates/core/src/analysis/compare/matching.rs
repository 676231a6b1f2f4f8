//! Matches the configurations of two sides.

use super::sides::Sides;
use crate::{
    analysis::selection::Selection,
    pair::{Pair, Side},
    sort::Sort,
    store::{BENCHMARK, ConfigId, DimId, PointId, RevisionId, Store, ids},
};
use serde::Serialize;

ids! {
    /// A row of a [`Matching`].
    RowId
}

/// A row for each configuration that either side has, whatever the display filters.
#[derive(Serialize)]
pub struct Matching {
    pub sides: Sides,
    /// The dimensions that play no part in a match.
    pub loose: Vec<DimId>,
    /// For each row, a configuration that stands for it: the new side's where there is one.
    configs: Vec<ConfigId>,
    /// Row r has its base points from `starts[2r]`, and its new points from `starts[2r + 1]` to `starts[2r + 2]`.
    starts: Vec<u32>,
    points: Vec<PointId>,
}

/// A dimension that keeps rows from matching.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blocker {
    pub dim: DimId,
    /// How many more would match without it.
    pub matches: usize,
}

impl Matching {
    /// `selection` lends its period, and where the sides are values, its revisions.
    pub(super) fn new(selection: &Selection, sides: Sides, ignored: &[DimId]) -> Self {
        let store = selection.store;
        let loose = [sides.dims(store), ignored.to_vec()].concat();
        let is_on_a_side = |config: &ConfigId| Side::BOTH.into_iter().any(|side| sides.admits(store, *config, side));
        let configs: Vec<ConfigId> = store.config_ids().filter(is_on_a_side).collect();
        let mut matching = Self { sides, loose, configs: Vec::new(), starts: vec![0], points: Vec::new() };
        if matching.loose.is_empty() {
            configs.chunks(1).for_each(|members| matching.add_row(selection, members));
        } else {
            let rows = store.group_by(&configs, store.dim_ids().filter(|dim| !matching.loose.contains(dim))).buckets();
            for row in rows.iter() {
                let members: Vec<ConfigId> = row.iter().map(|&at| configs[at as usize]).collect();
                matching.add_row(selection, &members);
            }
        }
        matching
    }

    /// Adds a row for configurations that match, unless neither side has a measurement of them.
    fn add_row(&mut self, selection: &Selection, members: &[ConfigId]) {
        let (store, sides) = (selection.store, self.sides);
        let on_side = |side| members.iter().copied().filter(move |&config| sides.admits(store, config, side));
        let revisions = match sides {
            Sides::Revisions(revisions) => revisions.map(Some),
            Sides::Values(..) => newest_shared(Pair::from_fn(|side| {
                let points = on_side(side).flat_map(|config| selection.points_of(config));
                points.map(|point| store.revision_of(point)).collect()
            })),
        };
        let first = self.points.len();
        let ends = Pair::from_fn(|side| {
            let points = on_side(side).filter_map(|config| store.point(config, revisions[side]?));
            self.points.extend(points.filter(|&point| store.measurements(point, selection.period).next().is_some()));
            self.points.len() as u32
        });
        if let Some(&last) = self.points[first..].last() {
            self.starts.extend(ends);
            self.configs.push(store.config_of(last));
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = RowId> + use<> {
        (0..self.configs.len() as u32).map(RowId)
    }

    #[inline]
    pub fn config(&self, row: RowId) -> ConfigId {
        self.configs[row.at()]
    }

    /// A side has several points where an ignored dimension has several values.
    pub fn points(&self, row: RowId, side: Side) -> &[PointId] {
        let at = 2 * row.at() + side as usize;
        &self.points[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// Those of the base, and then those of the new side.
    pub fn all_points(&self, row: RowId) -> &[PointId] {
        &self.points[self.starts[2 * row.at()] as usize..self.starts[2 * row.at() + 2] as usize]
    }

    /// The point by which a link names a row.
    pub fn point(&self, row: RowId) -> PointId {
        self.points[self.starts[2 * row.at() + 2] as usize - 1]
    }

    pub fn row_of(&self, point: PointId) -> Option<RowId> {
        self.rows().find(|&row| self.all_points(row).contains(&point))
    }

    fn has(&self, row: RowId, side: Side) -> bool {
        !self.points(row, side).is_empty()
    }

    pub fn is_matched(&self, row: RowId) -> bool {
        self.has(row, Side::Base) && self.has(row, Side::New)
    }

    /// Where under half of these rows match: the dimension without which the most of the rest would.
    pub fn blocker(&self, store: &Store, rows: &[RowId]) -> Option<Blocker> {
        let lone: Vec<RowId> = rows.iter().copied().filter(|&row| !self.is_matched(row)).collect();
        // A configuration that fails to match makes two rows.
        if (rows.len() - lone.len()) * 2 >= lone.len() {
            return None;
        }
        let configs: Vec<ConfigId> = lone.iter().map(|&row| self.config(row)).collect();
        let dims: Vec<DimId> = store
            .dim_ids()
            .filter(|&dim| !self.loose.contains(&dim) && store.dim(dim).differs_among(&configs))
            .collect();
        let has_both = |group: &&[u32]| {
            Side::BOTH.into_iter().all(|side| group.iter().any(|&at| self.has(lone[at as usize], side)))
        };
        let matches_without = |is_dropped: &dyn Fn(DimId) -> bool| {
            let groups = store.group_by(&configs, dims.iter().copied().filter(|&dim| !is_dropped(dim))).buckets();
            groups.iter().filter(has_both).count()
        };
        let candidates =
            || dims.iter().copied().filter(|&dim| dim != BENCHMARK || matches!(self.sides, Sides::Revisions(_)));
        let singles = candidates().map(|dim| Blocker { dim, matches: matches_without(&|other| other == dim) });
        if let Some(best) = singles.filter(|blocker| blocker.matches > 0).max_by_key(|blocker| blocker.matches) {
            return Some(best);
        }
        // Several columns may block at once, such as a host and its hardware: those that share no value across the sides.
        let apart: Vec<DimId> = candidates().filter(|&dim| matches_without(&|other| other != dim) == 0).collect();
        let blocker = Blocker { dim: *apart.first()?, matches: matches_without(&|dim| apart.contains(&dim)) };
        (blocker.matches > 0).then_some(blocker)
    }
}

/// The newest revision that both sides have; else the newest of each.
fn newest_shared(mut revisions: Pair<Vec<RevisionId>>) -> Pair<Option<RevisionId>> {
    revisions.base.order();
    revisions.new.order();
    let shared = revisions.base.iter().rev().find(|revision| revisions.new.binary_search(revision).is_ok());
    revisions.as_ref().map(|side| shared.or(side.last()).copied())
}
