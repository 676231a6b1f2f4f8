//! Which value of a tag wins at each shape, and the fewest thresholds along an axis that stay close to the best.

use super::{
    lines::Lines,
    scaling::{Scaling, ScalingQuestion},
};
use crate::{
    analysis::{
        selection::Selection,
        settle::{self, Absences, SecondAxis},
    },
    metric::Better,
    sort::Sort,
    state::ViewState,
    stats,
    store::{Code, ConfigId, DimId, MetricId, RevisionId},
};
use serde::Serialize;
use std::sync::Arc;

/// A choice may be this much worse than the best. Less would add thresholds that only follow the noise.
pub const TOLERANCE: f64 = 0.03;

pub struct DispatchQuestion<'a> {
    selection: Selection<'a>,
    lines: Arc<Lines>,
    metric: MetricId,
    revision: RevisionId,
    pub tag: DimId,
    /// The filter on this axis is lifted, so that a map has rows.
    pub y: SecondAxis,
}

#[derive(Serialize)]
pub struct Dispatch {
    pub metric: MetricId,
    pub x: DimId,
    pub tag: DimId,
    /// The dimensions that are the same along a line.
    pub settings: Vec<DimId>,
    pub lines: Vec<DispatchLine>,
}

#[derive(Serialize)]
pub struct DispatchLine {
    /// Ascending in x. There is at least one.
    pub contests: Vec<Contest>,
    pub choices: Vec<Choice>,
}

/// The values of the tag at one shape.
#[derive(Clone, Debug, Serialize)]
pub struct Contest {
    pub config: ConfigId,
    /// Its value of x.
    pub size: Code,
    /// Best first. There are at least two.
    pub entrants: Vec<Entrant>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Entrant {
    pub code: Code,
    /// The metric, inverted if higher is better.
    pub cost: f64,
}

/// One choice for a stretch of measured sizes. The gap to the next stretch brackets a crossover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub code: Code,
    /// Values of x.
    pub from: Code,
    pub to: Code,
    pub worst_loss: f64,
}

impl<'a> DispatchQuestion<'a> {
    /// `None` unless the state names a tag whose values can compete, and the chart has a curve.
    pub fn settle(
        question: &ScalingQuestion<'a>,
        scaling: &Scaling,
        state: &ViewState,
        absences: &mut Absences,
    ) -> Option<Self> {
        let ScalingQuestion { selection, lines, metric, .. } = question;
        let tag = selection
            .store
            .find_dim(state.explore.winner.as_ref()?)
            .filter(|tag| rival_tags(selection, *metric).contains(tag))?;
        let revision = newest_revision(scaling)?;
        let y = settle::second_axis(selection, &state.chart, |axis| lines.moves(axis), absences);
        Some(Self {
            selection: selection.without(|dim| Some(dim) == y.chosen),
            lines: lines.clone(),
            metric: *metric,
            revision,
            tag,
            y,
        })
    }

    pub fn answer(&self) -> Dispatch {
        let mut settings = self.selection.dim_ids();
        settings.retain(|&dim| dim != self.tag && !self.lines.moves(dim));
        let lines = lines(&self.selection, &self.lines, self.tag, self.metric, self.revision);
        Dispatch { metric: self.metric, x: self.lines.x, tag: self.tag, settings, lines }
    }
}

impl DispatchLine {
    /// A configuration that has the line's settings.
    pub fn config(&self) -> ConfigId {
        self.contests[0].config
    }

    pub fn worst_loss(&self) -> f64 {
        self.choices.iter().map(|choice| choice.worst_loss).fold(0.0, f64::max)
    }
}

impl Contest {
    /// How much worse than the best a code is, as a fraction; infinite where it was not measured.
    fn loss(&self, code: Code) -> f64 {
        let entrant = self.entrants.iter().find(|entrant| entrant.code == code);
        entrant.map_or(f64::INFINITY, |entrant| entrant.cost / self.entrants[0].cost - 1.0)
    }
}

/// The tags that have several values, where the metric has a direction.
pub fn rival_tags(selection: &Selection, metric: MetricId) -> Vec<DimId> {
    let store = selection.store;
    let is_judged = store.meaning(metric).better != Better::Unknown;
    selection.varying_dims().filter(|&dim| is_judged && store.is_tag(dim)).collect()
}

/// The revision at which implementations compete.
pub fn newest_revision(scaling: &Scaling) -> Option<RevisionId> {
    scaling.curves.iter().map(|curve| curve.series.revision).max()
}

/// The entrants of several contests, best first. Each one's cost is its geomean distance from the best.
pub fn standings(contests: &[&Contest]) -> Vec<Entrant> {
    let Some(first) = contests.first() else { return Vec::new() };
    let overall = |&Entrant { code, .. }: &Entrant| Entrant {
        code,
        cost: stats::geomean(contests.iter().map(|contest| 1.0 + contest.loss(code))),
    };
    let mut entrants: Vec<Entrant> = first.entrants.iter().map(overall).collect();
    entrants.order_by_number(|entrant| entrant.cost);
    entrants
}

/// A configuration that was measured.
struct Entry {
    config: ConfigId,
    size: Code,
    entrant: Entrant,
}

/// Each line along x on which values of the tag meet. The filter on the tag does not count.
pub fn lines(
    selection: &Selection,
    lines: &Lines,
    tag: DimId,
    metric: MetricId,
    revision: RevisionId,
) -> Vec<DispatchLine> {
    let (store, mut scratch) = (selection.store, Vec::new());
    let (selection, loss_sign) = (selection.without(|dim| dim == tag), store.meaning(metric).better.loss_sign());
    let mut entry = |config: ConfigId| {
        let cost = store.median(store.point(config, revision)?, metric, selection.period, &mut scratch).powf(loss_sign);
        let entrant = Entrant { code: store.dim(tag).code(config), cost };
        (cost.is_finite() && cost > 0.0).then(|| Entry { config, size: store.dim(lines.x).code(config), entrant })
    };
    let fixed = selection.without(|dim| lines.moves(dim));
    let kept: Vec<usize> = (0..lines.count()).filter(|&line| fixed.keeps(lines.first(line))).collect();
    let firsts: Vec<ConfigId> = kept.iter().map(|&line| lines.first(line)).collect();
    let by_setting = store.group_by(&firsts, store.dim_ids().filter(|&dim| dim != tag && !lines.moves(dim))).buckets();
    let mut all = Vec::new();
    for rivals in by_setting.iter() {
        let configs =
            rivals.iter().flat_map(|&at| lines.get(kept[at as usize])).filter(|&config| selection.keeps(config));
        let contests = contests(configs.filter_map(&mut entry).collect());
        if !contests.is_empty() {
            all.push(DispatchLine { choices: thresholds(&contests), contests });
        }
    }
    all
}

fn contests(mut entries: Vec<Entry>) -> Vec<Contest> {
    entries.order_by(|a, b| a.size.cmp(&b.size).then(a.entrant.cost.total_cmp(&b.entrant.cost)));
    let shapes = entries.chunk_by(|a, b| a.size == b.size).filter(|entries| entries.len() > 1);
    let contest = |entries: &[Entry]| Contest {
        config: entries[0].config,
        size: entries[0].size,
        entrants: entries.iter().map(|entry| entry.entrant).collect(),
    };
    shapes.map(contest).collect()
}

/// Each choice reaches as far as any can, which gives the fewest.
fn thresholds(mut contests: &[Contest]) -> Vec<Choice> {
    let mut choices = Vec::new();
    while let Some(first) = contests.first() {
        let reaches = first.entrants.iter().filter_map(|entrant| reach(contests, entrant.code));
        let Some(best) = reaches.max_by(|a, b| a.to.cmp(&b.to).then(b.worst_loss.total_cmp(&a.worst_loss))) else {
            break;
        };
        contests = &contests[contests.partition_point(|contest| contest.size <= best.to)..];
        choices.push(best);
    }
    choices
}

/// How far from the first contest on a code stays within the tolerance. `None` if it starts outside it.
fn reach(contests: &[Contest], code: Code) -> Option<Choice> {
    let losses: Vec<f64> =
        contests.iter().map(|contest| contest.loss(code)).take_while(|&loss| loss <= TOLERANCE).collect();
    let last = &contests[losses.len().checked_sub(1)?];
    Some(Choice { code, from: contests[0].size, to: last.size, worst_loss: losses.into_iter().fold(0.0, f64::max) })
}
