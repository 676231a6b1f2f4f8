//! Change points: the steps of many tracks, grouped by revision and ranked.

use super::{Track, is_environment};
use crate::{
    sort::{Sort, distinct},
    stats::{
        segment::Step,
        {self},
    },
    store::{DimId, RevisionId, Store},
};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Event {
    pub last_good: RevisionId,
    pub first_bad: RevisionId,
    /// The geomean of the steps.
    pub ratio: f64,
    /// Positions in the list of tracks, ascending.
    pub tracks: Vec<usize>,
    pub is_confirmed: bool,
    /// What changed about the machine at the same step: the dimension, and its code before and after.
    pub machine: Vec<(DimId, u32, u32)>,
}

/// The events among `tracks`, the weightiest first.
pub fn find(store: &Store, tracks: &[&Track]) -> Vec<Event> {
    let mut groups = BTreeMap::<(RevisionId, bool), Vec<(usize, Step)>>::new();
    for (at, track) in tracks.iter().enumerate() {
        track.steps.iter().for_each(|&step| {
            groups
                .entry((store.revision_of(track.points[step.first_after]), step.size > 0.0))
                .or_default()
                .push((at, step))
        });
    }
    // A step that has little company must be unlikely even after allowing for all the places that were looked at.
    let places: usize = tracks.iter().map(|track| track.points.len()).sum();
    let (alone, company) = (0.02 / places as f64, 5 + tracks.len() / 100);
    let events = groups.into_iter().filter_map(|((first_bad, _), mut steps)| {
        if steps.len() < company {
            steps.retain(|(_, step)| step.chance < alone);
        }
        let befores: Vec<RevisionId> =
            steps.iter().map(|&(at, step)| store.revision_of(tracks[at].points[step.last_before])).collect();
        let machine = distinct(steps.iter().flat_map(|&(at, step)| machine_changes(store, tracks[at], step)));
        Some(Event {
            last_good: commonest(befores)?,
            first_bad,
            ratio: stats::geomean(steps.iter().map(|(_, step)| step.size.exp())),
            is_confirmed: steps.iter().any(|(_, step)| step.is_confirmed),
            tracks: steps.iter().map(|step| step.0).collect(),
            machine,
        })
    });
    let mut events: Vec<Event> = events.collect();
    let weight =
        |event: &Event| event.ratio.ln().abs() * event.tracks.len() as f64 * if event.is_confirmed { 1.0 } else { 0.5 };
    events.order_by_number(|event| -weight(event));
    events
}

fn commonest(mut revisions: Vec<RevisionId>) -> Option<RevisionId> {
    revisions.order();
    revisions.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}

fn machine_changes(store: &Store, track: &Track, step: Step) -> impl Iterator<Item = (DimId, u32, u32)> {
    let [before, after] = [step.last_before, step.first_after].map(|at| store.config_of(track.points[at]));
    let dims = store.dim_ids().filter(move |&dim| before != after && is_environment(store, dim));
    dims.map(move |dim| (dim, store.dim(dim).code(before), store.dim(dim).code(after)))
        .filter(|change| change.1 != change.2)
}
