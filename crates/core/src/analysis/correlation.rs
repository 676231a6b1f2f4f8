//! Spearman's ρ between axes and metrics, within one group. Each configuration counts once.

use super::filter::Selection;
use crate::{
    sort::Sort,
    stats::rank,
    store::{ConfigId, DimId, MetricId, Period, PointId, RevisionId, Store},
};

/// Benchmark, tags, host, hardware and revision: the most that one coefficient may mix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// One of its configurations.
    pub config: ConfigId,
    pub revision: RevisionId,
    pub configurations: usize,
}

/// The groups in scope, by setting and then newest first.
pub fn groups(selection: &Selection) -> Vec<Group> {
    let store = selection.store;
    let (mut groups, mut places) = (Vec::<Group>::new(), vec![usize::MAX; store.revisions.len()]);
    for point in selection.points().filter(|&point| store.count(point, selection.period) > 0) {
        let (config, revision) = (store.config_of(point), store.revision_of(point));
        match groups.get_mut(places[revision.at()]) {
            Some(group) if store.setting(group.config) == store.setting(config) => group.configurations += 1,
            _ => {
                places[revision.at()] = groups.len();
                groups.push(Group { config, revision, configurations: 1 });
            }
        }
    }
    groups.order_by_key(|group| (store.setting(group.config), std::cmp::Reverse(group.revision)));
    groups
}

pub fn points(selection: &Selection, group: Group) -> Vec<PointId> {
    let store = selection.store;
    store
        .same_setting(group.config)
        .filter(|&config| selection.keeps(config))
        .filter_map(|config| store.point(config, group.revision))
        .filter(|&point| store.count(point, selection.period) > 0)
        .collect()
}

/// The median of each point; NaN where it lacks the metric.
pub fn medians(store: &Store, points: &[PointId], metric: MetricId, period: Period) -> Vec<f64> {
    let mut scratch = Vec::new();
    points.iter().map(|&point| store.median(point, metric, period, &mut scratch)).collect()
}

/// How much a cell needs to be coloured. A rule of coverage, and no claim of significance.
#[derive(Clone, Copy, Debug)]
pub struct Gates {
    pub configurations: usize,
    pub values: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Missing,
    ConstantAxis,
    ConstantMetric,
    Coverage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub rho: Option<f64>,
    pub configurations: usize,
    /// The distinct values of the axis.
    pub values: usize,
}

impl Cell {
    /// Why the cell is not coloured.
    pub fn reason(&self, gates: Gates) -> Option<Reason> {
        match self.rho {
            _ if self.configurations == 0 => Some(Reason::Missing),
            _ if self.values < 2 => Some(Reason::ConstantAxis),
            None => Some(Reason::ConstantMetric),
            Some(_) => {
                (self.configurations < gates.configurations || self.values < gates.values).then_some(Reason::Coverage)
            }
        }
    }
}

/// One metric's cell for each axis. `medians` belong to `points`.
pub fn cells(store: &Store, points: &[PointId], medians: &[f64], axes: &[DimId]) -> Vec<Cell> {
    let measured: Vec<(ConfigId, f64)> = points
        .iter()
        .zip(medians)
        .filter(|(_, y)| !y.is_nan())
        .map(|(&point, &y)| (store.config_of(point), y))
        .collect();
    let ranks_of = |pairs: &mut dyn Iterator<Item = &(ConfigId, f64)>| {
        rank::average_ranks(&pairs.map(|pair| pair.1).collect::<Vec<_>>())
    };
    let all_ranks = ranks_of(&mut measured.iter());
    let cells = axes.iter().map(|&axis| {
        let dim = store.dim(axis);
        let codes: Vec<u32> = measured.iter().map(|pair| dim.code(pair.0)).filter(|&code| code != 0).collect();
        let (x_ranks, values) = rank::ranks_of_codes(&codes, dim.labels.len());
        let rho = match codes.len() == measured.len() {
            true => rank::correlation(&x_ranks, &all_ranks),
            false => rank::correlation(&x_ranks, &ranks_of(&mut measured.iter().filter(|pair| dim.code(pair.0) != 0))),
        };
        Cell { rho, configurations: codes.len(), values }
    });
    cells.collect()
}
