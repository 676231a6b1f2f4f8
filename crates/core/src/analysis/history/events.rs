//! Change points: the steps of many tracks, grouped by revision and ranked.

use super::track::{Track, is_environment};
use crate::{
    sort::{Sort, distinct},
    stats::{self, segment::Step},
    store::{Code, DimId, MetricId, RevisionId, Store},
    verdict::Verdict,
};
use serde::Serialize;
use std::{collections::BTreeMap, sync::Arc};

/// Noise seldom makes this many tracks step at one revision, plus one in a hundred of them.
const FEWEST_IN_COMPANY: usize = 5;
/// How often noise may give a history a step that stands alone.
const LONE_STEP_LEVEL: f64 = 0.02;
/// An unconfirmed step is about as likely to be a spike, so it counts half.
const UNCONFIRMED_WEIGHT: f64 = 0.5;

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub kind: EventKind,
    pub metric: MetricId,
    pub last_good: RevisionId,
    pub first_bad: RevisionId,
    /// The geomean of the steps.
    pub ratio: f64,
    /// Worse or better; changed where the metric has no direction.
    pub verdict: Verdict,
    /// Positions in the history's tracks, ascending.
    pub tracks: Vec<usize>,
    pub is_confirmed: bool,
    /// What changed about the machine at the same step.
    pub machine: Vec<MachineChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Step,
    /// Every track that stepped moved to another machine there, so the code may not be the cause.
    Machine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct MachineChange {
    pub dim: DimId,
    pub before: Code,
    pub after: Code,
}

impl Event {
    /// The summed size of its steps, by which events are ranked.
    pub fn weight(&self) -> f64 {
        self.ratio.ln().abs() * self.tracks.len() as f64 * if self.is_confirmed { 1.0 } else { UNCONFIRMED_WEIGHT }
    }
}

/// One step of one track.
struct TrackStep<'a> {
    position: usize,
    track: &'a Track,
    step: Step,
}

impl TrackStep<'_> {
    fn machine_changes(&self, store: &Store) -> Vec<MachineChange> {
        let before = store.config_of(self.track.points[self.step.last_before]);
        let after = store.config_of(self.track.points[self.step.first_after]);
        let dims = store.dim_ids().filter(|&dim| before != after && is_environment(store, dim));
        let changes = dims.map(|dim| MachineChange {
            dim,
            before: store.dim(dim).code(before),
            after: store.dim(dim).code(after),
        });
        changes.filter(|change| change.before != change.after).collect()
    }
}

/// The events among `tracks`, the weightiest first.
pub fn find(store: &Store, tracks: &[Arc<Track>], metric: MetricId) -> Vec<Event> {
    let mut by_revision_and_rise = BTreeMap::<(RevisionId, bool), Vec<TrackStep>>::new();
    for (position, track) in tracks.iter().enumerate() {
        for &step in &track.steps {
            let revision = store.revision_of(track.points[step.first_after]);
            by_revision_and_rise.entry((revision, step.size > 0.0)).or_default().push(TrackStep {
                position,
                track,
                step,
            });
        }
    }
    // A step that has little company must be unlikely even after allowing for all the places that were looked at.
    let places: usize = tracks.iter().map(|track| track.points.len()).sum();
    let mut events = Vec::new();
    for ((first_bad, _), mut steps) in by_revision_and_rise {
        if steps.len() < FEWEST_IN_COMPANY + tracks.len() / 100 {
            steps.retain(|lone| lone.step.chance < LONE_STEP_LEVEL / places as f64);
        }
        events.extend(event(store, metric, first_bad, &steps));
    }
    events.order_by_number(|event| -event.weight());
    events
}

/// `None` without steps.
fn event(store: &Store, metric: MetricId, first_bad: RevisionId, steps: &[TrackStep]) -> Option<Event> {
    let befores = steps.iter().map(|TrackStep { track, step, .. }| store.revision_of(track.points[step.last_before]));
    let machines: Vec<Vec<MachineChange>> = steps.iter().map(|step| step.machine_changes(store)).collect();
    let ratio = stats::geomean(steps.iter().map(|TrackStep { step, .. }| step.size.exp()));
    Some(Event {
        kind: if machines.iter().any(Vec::is_empty) { EventKind::Step } else { EventKind::Machine },
        metric,
        last_good: commonest(befores.collect())?,
        first_bad,
        ratio,
        verdict: Verdict::of_ratio(ratio, store.meaning(metric).better),
        tracks: steps.iter().map(|step| step.position).collect(),
        is_confirmed: steps.iter().any(|TrackStep { step, .. }| step.is_confirmed),
        machine: distinct(machines.concat()),
    })
}

fn commonest(mut revisions: Vec<RevisionId>) -> Option<RevisionId> {
    revisions.order();
    revisions.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}
