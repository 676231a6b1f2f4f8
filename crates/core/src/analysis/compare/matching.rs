//! Matches the configurations of two sides.

use crate::{
    analysis::{filter::Selection, lines::group_by},
    column::Field,
    sort::Sort,
    store::{BENCHMARK, ConfigId, DimId, PointId, RevisionId, Store},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    Revisions([RevisionId; 2]),
    /// Two codes of one dimension.
    Values(DimId, [u32; 2]),
}

impl Sides {
    /// The names of base and new in a link.
    pub fn names(self, store: &Store) -> [String; 2] {
        match self {
            Self::Revisions(revisions) => revisions.map(|id| store.revision(id).name().into()),
            Self::Values(dim, codes) => codes.map(|code| store.dim(dim).text(code).into()),
        }
    }

    /// Their names on screen.
    pub fn labels(self, store: &Store) -> [String; 2] {
        if let Self::Revisions(revisions) = self {
            revisions.map(|id| store.revision(id).short.clone())
        } else {
            self.names(store)
        }
    }

    /// The dimensions in which the sides differ by design. Another host implies its hardware, and the reverse.
    pub fn dims(self, store: &Store) -> Vec<DimId> {
        match self {
            Self::Values(dim, _) if matches!(store.dim(dim).field, Field::Host | Field::Hardware) => {
                [Field::Host, Field::Hardware].iter().filter_map(|field| store.find_dim(field)).collect()
            }
            Self::Values(dim, _) => vec![dim],
            Self::Revisions(_) => Vec::new(),
        }
    }
}

/// A row for each configuration that either side has, whatever the display filters.
pub struct Matching {
    pub sides: Sides,
    /// The dimensions that play no part in a match.
    pub loose: Vec<DimId>,
    /// For each row, a configuration that stands for it: the new side's where there is one.
    pub configs: Vec<ConfigId>,
    /// Row r has its base points from `starts[2r]`, and its new points from `starts[2r + 1]` to `starts[2r + 2]`.
    starts: Vec<u32>,
    points: Vec<PointId>,
}

impl Matching {
    /// `selection` lends its period, and where the sides are values, its revisions.
    pub fn new(selection: &Selection, sides: Sides, ignored: &[DimId]) -> Self {
        let store = selection.store;
        let loose: Vec<DimId> = sides.dims(store).into_iter().chain(ignored.iter().copied()).collect();
        let is_on = |config: ConfigId, side: usize| {
            if let Sides::Values(dim, codes) = sides { store.dim(dim).code(config) == codes[side] } else { true }
        };
        let configs: Vec<ConfigId> = (0..store.config_count() as u32)
            .map(ConfigId)
            .filter(|&config| is_on(config, 0) || is_on(config, 1))
            .collect();
        let mut matching = Self { sides, configs: Vec::new(), starts: vec![0], points: Vec::new(), loose: Vec::new() };
        let mut add_row = |members: &[ConfigId]| {
            let on_side = |side: usize| members.iter().copied().filter(move |&config| is_on(config, side));
            let revisions = match sides {
                Sides::Revisions(revisions) => revisions.map(Some),
                Sides::Values(..) => newest_shared([0, 1].map(|side| {
                    on_side(side)
                        .flat_map(|config| selection.points_of(config))
                        .map(|point| store.revision_of(point))
                        .collect()
                })),
            };
            let first = matching.points.len();
            let ends = [0, 1].map(|side| {
                let points = on_side(side).filter_map(|config| store.point(config, revisions[side]?));
                matching.points.extend(points.filter(|&point| store.runs(point, selection.period).next().is_some()));
                matching.points.len() as u32
            });
            if let Some(&last) = matching.points[first..].last() {
                matching.starts.extend(ends);
                matching.configs.push(store.config_of(last));
            }
        };
        if loose.is_empty() {
            configs.chunks(1).for_each(add_row);
        } else {
            let rows = group_by(store, &configs, store.dim_ids().filter(|dim| !loose.contains(dim))).buckets();
            rows.iter().for_each(|row| add_row(&row.iter().map(|&at| configs[at as usize]).collect::<Vec<_>>()));
        }
        Self { loose, ..matching }
    }

    /// Side 0 is the base. A side has several points where an ignored dimension has several values.
    pub fn points(&self, row: usize, side: usize) -> &[PointId] {
        &self.points[self.starts[2 * row + side] as usize..self.starts[2 * row + side + 1] as usize]
    }

    /// The point by which a link names a row.
    pub fn point(&self, row: usize) -> PointId {
        self.points[self.starts[2 * row + 2] as usize - 1]
    }

    pub fn is_matched(&self, row: usize) -> bool {
        !self.points(row, 0).is_empty() && !self.points(row, 1).is_empty()
    }

    /// Where under half of these rows match: the dimension without which the most of the rest would, and how many.
    pub fn blocker(&self, store: &Store, rows: &[usize]) -> Option<(DimId, usize)> {
        let lone: Vec<usize> = rows.iter().copied().filter(|&row| !self.is_matched(row)).collect();
        // A configuration that fails to match makes two rows.
        if (rows.len() - lone.len()) * 2 >= lone.len() {
            return None;
        }
        let configs: Vec<ConfigId> = lone.iter().map(|&row| self.configs[row]).collect();
        let differs = |dim: &DimId| {
            !self.loose.contains(dim)
                && configs.iter().any(|&config| store.dim(*dim).code(config) != store.dim(*dim).code(configs[0]))
        };
        let dims: Vec<DimId> = store.dim_ids().filter(differs).collect();
        let matches_without = |dropped: &dyn Fn(DimId) -> bool| {
            let groups = group_by(store, &configs, dims.iter().copied().filter(|&dim| !dropped(dim))).buckets();
            groups
                .iter()
                .filter(|group| {
                    [0, 1].iter().all(|&side| group.iter().any(|&at| !self.points(lone[at as usize], side).is_empty()))
                })
                .count()
        };
        let candidates =
            || dims.iter().copied().filter(|&dim| dim != BENCHMARK || matches!(self.sides, Sides::Revisions(_)));
        let single = candidates()
            .map(|dim| (dim, matches_without(&|other| other == dim)))
            .filter(|found| found.1 > 0)
            .max_by_key(|found| found.1);
        // Several columns may block at once, such as a host and its hardware: those that share no value across the sides.
        single.or_else(|| {
            let is_apart = |dim: DimId| matches_without(&|other| other != dim) == 0;
            let apart: Vec<DimId> = candidates().filter(|&dim| is_apart(dim)).collect();
            Some((*apart.first()?, matches_without(&|dim| apart.contains(&dim)))).filter(|found| found.1 > 0)
        })
    }
}

/// The newest revision that both sides have; else the newest of each.
fn newest_shared(mut revisions: [Vec<RevisionId>; 2]) -> [Option<RevisionId>; 2] {
    revisions.iter_mut().for_each(|side| side.order());
    let shared = revisions[0].iter().rev().find(|revision| revisions[1].binary_search(revision).is_ok());
    [0, 1].map(|side| shared.or(revisions[side].last()).copied())
}
