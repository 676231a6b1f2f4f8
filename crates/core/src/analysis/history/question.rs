//! What History asks, and its answer.

use super::{
    events::{self, Event},
    track::{self, Track},
};
use crate::{
    analysis::{
        regions::{self, Region},
        selection::Selection,
        settle::{self, Absences},
    },
    sort::Sort,
    state::{Bucket, View, ViewState},
    stats::{self, segment},
    store::{BENCHMARK, ConfigId, DimId, MetricId, Period, Store},
};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone)]
pub struct HistoryQuestion<'a> {
    pub selection: Selection<'a>,
    pub metric: MetricId,
    /// What a point of the chart stands for.
    pub bucket: Bucket,
}

#[derive(Serialize)]
pub struct History {
    pub metric: MetricId,
    /// Those that pass the filters.
    pub tracks: Vec<Arc<Track>>,
    /// The weightiest first.
    pub events: Vec<Event>,
    /// The dimensions that a region may name.
    #[serde(skip)]
    dims: Vec<DimId>,
}

impl<'a> HistoryQuestion<'a> {
    /// `None` where the selected benchmarks have no metric.
    pub fn settle(store: &'a Store, state: &ViewState, absences: &mut Absences) -> Option<Self> {
        let selection = Selection::new(store, &state.filters, View::History);
        let metric = settle::metric(&selection, &state.chart, absences)?;
        let bucket = match state.history.bucket {
            _ if !store.has_dates() => Bucket::Revision,
            Bucket::Revision if store.revisions.len() < 2 => Bucket::Day,
            chosen => chosen,
        };
        Some(Self { selection, metric, bucket })
    }

    /// The same question of each metric that can get a verdict, its own first.
    pub fn for_each_metric(&self, with_hidden: bool) -> Vec<Self> {
        let metrics = self.selection.judged_metrics(self.metric, with_hidden);
        metrics.into_iter().map(|metric| Self { metric, ..self.clone() }).collect()
    }

    pub fn answer(&self) -> History {
        let Self { selection, metric, .. } = self;
        let store = selection.store;
        let all = store.remember((selection.mask_of(BENCHMARK), selection.time_key(), metric), || {
            track::tracks(selection, *metric)
        });
        let is_kept = |track: &&Arc<Track>| track.configs.iter().any(|&config| selection.keeps(config));
        let tracks: Vec<Arc<Track>> = all.iter().filter(is_kept).cloned().collect();
        History { metric: *metric, events: events::find(store, &tracks, *metric), tracks, dims: selection.dim_ids() }
    }
}

/// The events of several histories, the weightiest first, each with the position of its history.
pub fn all_events(histories: &[History]) -> Vec<(usize, &Event)> {
    let mut events = Vec::new();
    for (at, history) in histories.iter().enumerate() {
        events.extend(history.events.iter().map(|event| (at, event)));
    }
    events.order_by_number(|(_, event)| -event.weight());
    events
}

impl History {
    /// The configuration that each track has now.
    pub fn configs(&self) -> Vec<ConfigId> {
        self.tracks.iter().map(|track| track.config()).collect()
    }

    /// Whether there are several revisions or dates to draw.
    pub fn spans_time(&self, store: &Store) -> bool {
        let points = self.tracks.iter().flat_map(|track| &track.points);
        let has_several_dates = || {
            let (first, last) =
                stats::extent(points.flat_map(|&point| <[f64; 2]>::from(store.dates(point, Period::ALL))));
            first < last
        };
        store.revisions.len() > 1 || has_several_dates()
    }

    /// Whether any track has enough revisions to show a step.
    pub fn is_long_enough(&self) -> bool {
        self.tracks.iter().any(|track| track.points.len() >= segment::FEWEST_VALUES)
    }

    /// The rule that best fits the tracks of an event, where it has several.
    pub fn region(&self, store: &Store, event: &Event) -> Option<Region> {
        if event.tracks.len() < 2 {
            return None;
        }
        let mut has_stepped = vec![false; self.tracks.len()];
        event.tracks.iter().for_each(|&at| has_stepped[at] = true);
        regions::find(store, &self.configs(), &has_stepped, &self.dims).into_iter().next()
    }
}
