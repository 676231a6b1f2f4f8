//! Which value of a tag wins at each shape, and the fewest thresholds along an axis that stay close to the best.

use super::{
    filter::Selection,
    lines::{Lines, group_by},
};
use crate::{
    sort::Sort,
    store::{ConfigId, DimId, MetricId, RevisionId},
};

/// A choice may be this much worse than the best.
pub const TOLERANCE: f64 = 0.03;

/// The values of the tag at one shape.
#[derive(Clone, Debug)]
pub struct Contest {
    pub config: ConfigId,
    pub x: f64,
    /// Each code with its cost, best first: the metric, inverted if higher is better.
    pub costs: Vec<(u32, f64)>,
}

impl Contest {
    /// How much worse than the best a code is, as a fraction; infinite where it was not measured.
    pub fn loss(&self, code: u32) -> f64 {
        self.costs.iter().find(|own| own.0 == code).map_or(f64::INFINITY, |own| own.1 / self.costs[0].1 - 1.0)
    }
}

/// For each line along x: the contests that have two or more entrants, ascending in x.
pub fn contests(
    selection: &Selection,
    lines: &Lines,
    tag: DimId,
    metric: MetricId,
    revision: RevisionId,
) -> Vec<Vec<Contest>> {
    let (store, mut scratch) = (selection.store, Vec::new());
    let (selection, sign) = (selection.without(|dim| dim == tag), store.meaning(metric).better.loss_sign());
    let fixed = selection.without(|dim| lines.moves(dim));
    let own: Vec<usize> = (0..lines.count()).filter(|&line| fixed.keeps(lines.first(line))).collect();
    let firsts: Vec<ConfigId> = own.iter().map(|&line| lines.first(line)).collect();
    let rivals = group_by(store, &firsts, store.dim_ids().filter(|&dim| dim != tag && !lines.moves(dim))).buckets();
    let all = rivals.iter().map(|rivals| {
        let configs =
            rivals.iter().flat_map(|&at| lines.get(own[at as usize])).filter(|&config| selection.keeps(config));
        let costs = configs.filter_map(|config| {
            Some((
                config,
                store.median(store.point(config, revision)?, metric, selection.period, &mut scratch).powf(sign),
            ))
        });
        let mut costs: Vec<(u32, f64, ConfigId)> = costs
            .filter(|own| own.1.is_finite() && own.1 > 0.0)
            .map(|(config, cost)| (store.dim(lines.x).code(config), cost, config))
            .collect();
        costs.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let shapes = costs.chunk_by(|a, b| a.0 == b.0).filter(|entrants| entrants.len() > 1);
        let contest = |entrants: &[(u32, f64, ConfigId)]| Contest {
            config: entrants[0].2,
            x: store.dim(lines.x).number(entrants[0].2),
            costs: entrants.iter().map(|own| (store.dim(tag).code(own.2), own.1)).collect(),
        };
        shapes.map(contest).collect::<Vec<_>>()
    });
    all.filter(|line| !line.is_empty()).collect()
}

/// One choice for a run of measured sizes. The gap to the next run brackets a crossover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub code: u32,
    pub from: f64,
    pub to: f64,
    pub worst_loss: f64,
}

/// Each choice reaches as far as any can, which gives the fewest.
pub fn thresholds(mut line: &[Contest]) -> Vec<Choice> {
    let mut choices = Vec::new();
    while let Some(first) = line.first() {
        let runs = first.costs.iter().map(|&(code, _)| {
            let losses: Vec<f64> =
                line.iter().map(|contest| contest.loss(code)).take_while(|&loss| loss <= TOLERANCE).collect();
            (losses.len(), losses.into_iter().fold(0.0, f64::max), code)
        });
        let Some((length, worst_loss, code)) = runs.max_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1))) else {
            break;
        };
        choices.push(Choice { code, from: first.x, to: line[length - 1].x, worst_loss });
        line = &line[length..];
    }
    choices
}
