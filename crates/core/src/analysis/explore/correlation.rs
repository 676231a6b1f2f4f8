//! What drives each metric within one group: the question behind the heatmap and the scatter, and its answer.

use super::{
    effect::{Effect, Pairs, Slices, TagRatio},
    groups::Group,
    question::ExploreQuestion,
    spearman::{Gates, Spearman},
};
use crate::{
    analysis::{selection::Selection, settle::Absences},
    state::{Scope, ViewState},
    store::{Code, DimId, MetricId, PointId},
};
use serde::Serialize;
use std::sync::Arc;

/// What the heatmap has room for. Past that, axes that never vary and metrics that the group lacks are left out.
const ROOM_FOR_AXES: usize = 4;
const ROOM_FOR_TAGS: usize = 4;
const ROOM_FOR_METRICS: usize = 8;

pub struct CorrelationQuestion<'a> {
    pub selection: Selection<'a>,
    /// The groups in scope, by setting and then newest first.
    pub groups: Arc<Vec<Group>>,
    pub group: Group,
    pub points: Vec<PointId>,
    pub gates: Gates,
    /// The cell that the scatter shows.
    pub cell_axis: DimId,
    pub cell_metric: MetricId,
    axes: Vec<DimId>,
    tags: Vec<DimId>,
    metrics: Vec<MetricId>,
}

#[derive(Serialize)]
pub struct Correlation {
    pub axes: Vec<DimId>,
    pub tags: Vec<TagPair>,
    pub rows: Vec<MetricRow>,
}

/// The group's value of a tag, and the one that it is set against.
#[derive(Clone, Copy, Serialize)]
pub struct TagPair {
    pub tag: DimId,
    pub value: Code,
    pub other: Code,
}

#[derive(Serialize)]
pub struct MetricRow {
    pub metric: MetricId,
    /// For each axis.
    pub ranks: Vec<Spearman>,
    pub effects: Vec<Effect>,
    /// For each tag.
    pub ratios: Vec<Option<TagRatio>>,
}

impl<'a> CorrelationQuestion<'a> {
    /// `None` where no measurement is in scope.
    pub fn settle(explore: &ExploreQuestion<'a>, x: DimId, state: &ViewState, absences: &mut Absences) -> Option<Self> {
        let (store, metric, asked) = (explore.selection.store, explore.metric, &state.explore);
        let selection = match asked.scope {
            Scope::Sweep => explore.selection.whole_sweep(),
            Scope::Filtered => explore.selection.clone(),
        };
        let groups = Group::all(&selection);
        let group = choose_group(&selection, &groups, asked.group.as_deref(), metric)?;
        let points = group.points(&selection);

        let mut axes = selection.axes();
        if axes.len() > ROOM_FOR_AXES {
            axes.retain(|axis| axis.varies() || axis.dim == x);
        }
        let mut metrics = selection.metrics(state.chart.with_hidden);
        metrics.retain(|&id| id == metric || !store.meaning(id).bookkeeping);
        if metrics.len() > ROOM_FOR_METRICS {
            metrics.retain(|&id| id == metric || points.iter().any(|&point| selection.has(point, id)));
        }
        Some(Self {
            gates: Gates { configurations: asked.min_configs, values: asked.min_values },
            cell_axis: absences.axis(&selection, asked.cell_axis.as_deref()).unwrap_or(x),
            cell_metric: absences.metric(store, asked.cell_metric.as_deref()).unwrap_or(metric),
            axes: axes.iter().map(|axis| axis.dim).collect(),
            tags: selection.varying_dims().filter(|&dim| store.is_tag(dim)).take(ROOM_FOR_TAGS).collect(),
            metrics,
            selection,
            groups,
            group,
            points,
        })
    }

    pub fn answer(&self) -> Arc<Correlation> {
        let inputs = (&self.points, &self.axes, &self.tags, &self.metrics, self.selection.period);
        self.selection.store.remember(inputs, || self.correlate())
    }

    /// The median of each of the group's points; NaN where it lacks the metric.
    pub fn medians(&self, metric: MetricId) -> Vec<f64> {
        let (Selection { store, period, .. }, mut scratch) = (&self.selection, Vec::new());
        self.points.iter().map(|&point| store.median(point, metric, *period, &mut scratch)).collect()
    }

    fn correlate(&self) -> Correlation {
        let store = self.selection.store;
        let configs: Vec<_> = self.points.iter().map(|&point| store.config_of(point)).collect();
        let slices = Slices::new(store, &configs, &self.axes);
        let pairs: Vec<Pairs> = self.tags.iter().filter_map(|&tag| Pairs::new(store, &self.points, tag)).collect();
        let rows = self.metrics.iter().map(|&metric| {
            let medians = self.medians(metric);
            MetricRow {
                metric,
                ranks: Spearman::for_axes(store, &configs, &medians, &self.axes),
                effects: slices.effects(&medians),
                ratios: pairs.iter().map(|pairs| pairs.ratio(store, metric, self.selection.period)).collect(),
            }
        });
        let tag_pair =
            |&Pairs { tag, other, .. }: &Pairs| TagPair { tag, value: store.dim(tag).code(self.group.config), other };
        Correlation { axes: self.axes.clone(), tags: pairs.iter().map(tag_pair).collect(), rows: rows.collect() }
    }
}

/// The group in the state, else the same setting at another revision, else the fullest that has the metric.
fn choose_group(selection: &Selection, groups: &[Group], id: Option<&str>, metric: MetricId) -> Option<Group> {
    let store = selection.store;
    let named = id.and_then(|id| {
        let same_setting = || groups.iter().filter(|group| id.starts_with(&group.setting_id(store)));
        same_setting().find(|group| group.id(store) == id).or_else(|| same_setting().next())
    });
    let has_metric =
        |group: &Group| store.point(group.config, group.revision).is_some_and(|point| selection.has(point, metric));
    named.or_else(|| groups.iter().rev().max_by_key(|group| (has_metric(group), group.configurations))).copied()
}
