//! Places tracks along revisions or dates, and sums many of them up in a geomean.

use super::Track;
use crate::{
    sort::Sort,
    state::Bucket,
    stats,
    store::{MetricId, Period, PointId, RevisionId, Store},
    text::date::{DAY_MS, HOUR_MS},
};
use std::collections::BTreeMap;

/// A track's value in one slot: a revision's place among those shown, or the number of an hour, day or week.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub slot: i64,
    pub median: f64,
    pub log: f64,
    /// The newest point in the slot.
    pub point: PointId,
    /// The least and greatest sample, where a slot may hold several points.
    pub range: Option<(f64, f64)>,
}

pub struct Timeline {
    pub bucket: Bucket,
    /// The revisions that any track has, oldest first.
    pub revisions: Vec<RevisionId>,
    slots: Vec<i64>,
}

/// The geomean of many tracks in one slot.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub slot: i64,
    /// The slot from which it is linked through matched tracks. Levels of different chains cannot be compared.
    pub chain: i64,
    pub value: f64,
    /// The tracks that it rests on.
    pub count: usize,
    /// Where it would be if all had moved like the lower and the upper quartile.
    pub spread: (f64, f64),
    pub revision: RevisionId,
}

impl Timeline {
    pub fn new(store: &Store, tracks: &[&Track], bucket: Bucket) -> Self {
        let mut is_present = vec![false; store.revisions.len()];
        tracks
            .iter()
            .flat_map(|track| &track.points)
            .for_each(|&point| is_present[store.revision_of(point).at()] = true);
        let slots = is_present.iter().scan(-1, |slot, &is_present| {
            *slot += i64::from(is_present);
            Some(*slot)
        });
        Self {
            bucket,
            slots: slots.collect(),
            revisions: store.revision_ids().filter(|id| is_present[id.at()]).collect(),
        }
    }

    /// The length of a slot, and where slot 0 starts. Weeks start on Monday, which 1970 did not.
    fn grid(&self) -> (f64, f64) {
        match self.bucket {
            Bucket::Revision => (1.0, 0.0),
            Bucket::Hour => (HOUR_MS, 0.0),
            Bucket::Day => (DAY_MS, 0.0),
            Bucket::Week => (7.0 * DAY_MS, -3.0 * DAY_MS),
        }
    }

    fn slot_of_date(&self, date: f64) -> i64 {
        ((date - self.grid().1) / self.grid().0).floor() as i64
    }

    /// Where a slot lies on the chart.
    pub fn position(&self, slot: i64) -> f64 {
        slot as f64 * self.grid().0 + self.grid().1
    }

    pub fn position_of(&self, store: &Store, revision: RevisionId) -> f64 {
        self.position(if self.bucket == Bucket::Revision {
            self.slots[revision.at()]
        } else {
            self.slot_of_date(store.revision(revision).date)
        })
    }

    pub fn stops(&self, store: &Store, track: &Track, metric: MetricId, period: Period) -> Vec<Stop> {
        if self.bucket == Bucket::Revision {
            let stop = |at: usize| Stop {
                slot: self.slots[store.revision_of(track.points[at]).at()],
                median: track.medians[at],
                log: track.logs[at],
                point: track.points[at],
                range: None,
            };
            return (0..track.points.len()).map(stop).collect();
        }
        let values = &store.metrics[metric.at()].values;
        let runs = track
            .points
            .iter()
            .flat_map(|&point| store.runs(point, period).map(move |run| (store.date(run), values.get(run), point)));
        let mut samples: Vec<(i64, f64, PointId)> = runs
            .filter(|run| !run.0.is_nan() && !run.1.is_nan())
            .map(|(date, value, point)| (self.slot_of_date(date), value, point))
            .collect();
        samples.order_by_key(|sample| sample.0);
        let stops = samples.chunk_by(|a, b| a.0 == b.0).map(|own| {
            let values = || own.iter().map(|sample| sample.1);
            let (median, (slot, _, point)) = (stats::median_of(values()), own[own.len() - 1]);
            Stop { slot, median, log: median.ln(), point, range: Some(stats::extent(values())) }
        });
        stops.collect()
    }
}

/// The geomean in each slot. It moves only by the tracks that were seen before, each against its own last value, so
/// one that comes or goes does not bend it. With no gaps it is the plain geomean.
pub fn geomean(store: &Store, tracks: impl Iterator<Item = Vec<Stop>>) -> Vec<Level> {
    let (mut slots, mut count) = (BTreeMap::<i64, (RevisionId, Vec<(u32, f64)>)>::new(), 0);
    for stops in tracks {
        for stop in stops.iter().filter(|stop| stop.log.is_finite()) {
            let (revision, logs) = slots.entry(stop.slot).or_insert((RevisionId(0), Vec::new()));
            *revision = store.revision_of(stop.point).max(*revision);
            logs.push((count, stop.log));
        }
        count += 1;
    }
    // For each track: its chain, and how far it stood from that chain's level when it was last seen.
    let mut offsets: Vec<Option<(i64, f64)>> = vec![None; count as usize];
    let levels = slots.into_iter().map(|(slot, (revision, logs))| {
        let known = || {
            logs.iter().filter_map(|&(track, log)| offsets[track as usize].map(|(chain, offset)| (chain, log - offset)))
        };
        let mut chains = BTreeMap::<i64, usize>::new();
        known().for_each(|(chain, _)| *chains.entry(chain).or_default() += 1);
        let chain = chains.into_iter().rev().max_by_key(|own| own.1).map_or(slot, |own| own.0);
        let mut implied: Vec<f64> = known().filter(|own| own.0 == chain).map(|own| own.1).collect();
        let (level, count) = match implied.len() {
            0 => (logs.iter().map(|own| own.1).sum::<f64>() / logs.len() as f64, logs.len()),
            matched => (stats::mean(&implied), matched),
        };
        logs.iter().for_each(|&(track, log)| offsets[track as usize] = Some((chain, log - level)));
        let [low, high] = [0.25, 0.75].map(|share| stats::quantile(&mut implied, share));
        Level {
            slot,
            chain,
            value: level.exp(),
            count,
            spread: (low.min(level).exp(), high.max(level).exp()),
            revision,
        }
    });
    levels.collect()
}
