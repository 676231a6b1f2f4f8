//! Which measurements the filters keep: any of a field's values, and all of the fields.

use crate::{
    column::Field,
    sort::Sort,
    state::{Span, View, ViewState},
    store::{BENCHMARK, Benchmark, ConfigId, DimId, MetricId, Period, PointId, RevisionId, Store},
    text::date::DAY_MS,
};
use std::{hash::Hash, ops::Range, rc::Rc};

/// For each code of a field, whether it is kept.
pub type Mask = Rc<[bool]>;

/// The revisions that are kept. Their span spares a look at the other points of each configuration.
#[derive(Clone, Hash)]
pub struct RevisionMask {
    pub kept: Mask,
    span: Range<u32>,
}

impl FromIterator<bool> for RevisionMask {
    fn from_iter<I: IntoIterator<Item = bool>>(kept: I) -> Self {
        let kept: Mask = kept.into_iter().collect();
        let ends = kept.iter().position(|&kept| kept).zip(kept.iter().rposition(|&kept| kept));
        Self { span: ends.map_or(0..0, |(first, last)| first as u32..last as u32 + 1), kept }
    }
}

#[derive(Clone)]
pub struct Selection<'a> {
    pub store: &'a Store,
    pub masks: Vec<(DimId, Mask)>,
    pub revisions: Option<RevisionMask>,
    pub branches: Option<Mask>,
    pub period: Period,
}

/// The codes that `values` name, or the revisions for a revision or a branch. Also the values that name nothing.
pub fn mask<'v>(store: &Store, field: &Field, values: &'v [String]) -> (Vec<bool>, Vec<&'v str>) {
    let dim = store.find_dim(field).map(|id| store.dim(id));
    let mut kept = vec![false; dim.map_or(store.revisions.len(), |dim| dim.labels.len())];
    let unknown = values.iter().filter(|value| {
        let codes: Vec<usize> = match (field, dim, Span::parse(value)) {
            (Field::Revision, ..) => store.find_revision(value).map(RevisionId::at).into_iter().collect(),
            (Field::Branch, ..) => (0..kept.len()).filter(|&at| store.revisions[at].branch == **value).collect(),
            (Field::Axis(_), Some(dim), Some(span)) => {
                (0..kept.len()).filter(|&code| span.contains(dim.numbers[code])).collect()
            }
            (_, dim, _) => dim.and_then(|dim| dim.find(value)).map(|code| code as usize).into_iter().collect(),
        };
        codes.iter().for_each(|&code| kept[code] = true);
        codes.is_empty() && !(dim.is_some() && field.is_axis() && Span::parse(value).is_some())
    });
    let unknown = unknown.map(String::as_str).collect();
    (kept, unknown)
}

impl<'a> Selection<'a> {
    pub fn all(store: &'a Store) -> Self {
        Self { store, masks: Vec::new(), revisions: None, branches: None, period: Period::ALL }
    }

    pub fn new(store: &'a Store, state: &ViewState, view: View) -> Self {
        let mut selection = Self::all(store);
        for (field, values) in state.filters_in(view).filter(|(_, values)| !values.is_empty()) {
            let kept = mask(store, field, values).0;
            match (field, store.find_dim(field)) {
                (Field::Revision, _) => selection.revisions = Some(kept.into_iter().collect()),
                (Field::Branch, _) => selection.branches = Some(kept.into()),
                (_, Some(dim)) => selection.masks.push((dim, kept.into())),
                (_, None) => {}
            }
        }
        // The end day is included.
        let (from, to) = (state.from.map(|day| day.0), state.to.map(|day| day.0 + DAY_MS - 1.0));
        selection.period = Period(from.unwrap_or(Period::ALL.0), to.unwrap_or(Period::ALL.1));
        selection
    }

    /// The selection without the filters on some dimensions.
    pub fn without(&self, dropped: impl Fn(DimId) -> bool) -> Self {
        Self { masks: self.masks.iter().filter(|(dim, _)| !dropped(*dim)).cloned().collect(), ..self.clone() }
    }

    /// All of the selected benchmarks, whatever the other filters say.
    pub fn whole_benchmarks(&self) -> Self {
        Self { masks: self.without(|dim| dim != BENCHMARK).masks, ..Self::all(self.store) }
    }

    pub fn whole_sweep(&self) -> Self {
        self.without(|dim| self.store.dim(dim).field.is_axis())
    }

    pub fn at_revision(&self, revision: RevisionId) -> Self {
        Self { revisions: Some(self.store.revision_ids().map(|id| id == revision).collect()), ..self.clone() }
    }

    /// Stands for the selection where a hash is needed.
    pub fn key(&self) -> impl Hash {
        (&self.masks, &self.revisions, &self.branches, self.period.key())
    }

    pub fn mask_of(&self, dim: DimId) -> Option<&Mask> {
        self.masks.iter().find(|mask| mask.0 == dim).map(|mask| &mask.1)
    }

    pub fn benchmarks(&self) -> impl Iterator<Item = &'a Benchmark> + use<'a> {
        let mask = self.mask_of(BENCHMARK).cloned();
        self.store
            .benchmarks
            .iter()
            .enumerate()
            .filter(move |(code, _)| mask.as_ref().is_none_or(|mask| mask[*code]))
            .map(|(_, benchmark)| benchmark)
    }

    /// The dimensions of the selected benchmarks, each with the most values that it has in any of them.
    pub fn dims(&self) -> Vec<(DimId, usize)> {
        let mut counts = vec![0; self.store.dims.len()];
        self.benchmarks()
            .flat_map(|benchmark| &benchmark.dims)
            .for_each(|&(dim, count)| counts[dim.at()] = counts[dim.at()].max(count));
        self.store.dim_ids().zip(counts).filter(|&(_, count)| count > 0).collect()
    }

    pub fn axes(&self) -> Vec<(DimId, usize)> {
        self.dims().into_iter().filter(|(dim, _)| self.store.dim(*dim).field.is_axis()).collect()
    }

    /// The metrics of the selected benchmarks. Bookkeeping comes last.
    pub fn metrics(&self, with_hidden: bool) -> Vec<MetricId> {
        let mut metrics: Vec<MetricId> = self.benchmarks().flat_map(|benchmark| &benchmark.metrics).copied().collect();
        metrics.order_by_key(|&id| (self.store.meaning(id).bookkeeping, id));
        metrics.dedup();
        if !with_hidden && metrics.iter().any(|&id| !self.store.meaning(id).hidden) {
            metrics.retain(|&id| !self.store.meaning(id).hidden);
        }
        metrics
    }

    /// The configurations of the selected benchmarks, whatever the other filters say.
    pub fn candidates(&self) -> impl Iterator<Item = ConfigId> + use<'a> {
        self.benchmarks().flat_map(|benchmark| benchmark.configs.clone()).map(ConfigId)
    }

    #[inline]
    pub fn keeps(&self, config: ConfigId) -> bool {
        self.masks.iter().all(|(dim, mask)| mask[self.store.dim(*dim).code(config) as usize])
    }

    pub fn configs(&self) -> impl Iterator<Item = ConfigId> {
        self.candidates().filter(|&config| self.keeps(config))
    }

    #[inline]
    pub fn keeps_revision(&self, revision: RevisionId) -> bool {
        self.revisions.as_ref().is_none_or(|mask| mask.kept[revision.at()])
            && self.branches.as_ref().is_none_or(|mask| mask[revision.at()])
    }

    /// The points of a configuration that have a measurement in the selected revisions and period.
    #[inline]
    pub fn points_of(&self, config: ConfigId) -> impl DoubleEndedIterator<Item = PointId> {
        self.store.points_within(config, self.revisions.as_ref().map(|mask| &mask.span)).filter(|&point| {
            self.keeps_revision(self.store.revision_of(point))
                && (self.period == Period::ALL || self.store.runs(point, self.period).next().is_some())
        })
    }

    pub fn points(&self) -> impl Iterator<Item = PointId> {
        self.configs().flat_map(|config| self.points_of(config))
    }

    #[inline]
    pub fn has(&self, point: PointId, metric: MetricId) -> bool {
        self.store.samples(point, metric, self.period).next().is_some()
    }

    /// The revisions that have a selected point, oldest first.
    pub fn present_revisions(&self) -> Vec<RevisionId> {
        let mut present = vec![false; self.store.revisions.len()];
        self.points().for_each(|point| present[self.store.revision_of(point).at()] = true);
        self.store.revision_ids().filter(|id| present[id.at()]).collect()
    }
}
