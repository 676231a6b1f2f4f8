//! Benchmark, tags, host, hardware and revision: the most that one coefficient may mix.

use crate::{
    analysis::{identity, selection::Selection},
    sort::Sort,
    store::{ConfigId, PointId, RevisionId, Store},
};
use serde::Serialize;
use std::{cmp::Reverse, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Group {
    /// One of its configurations.
    pub config: ConfigId,
    pub revision: RevisionId,
    pub configurations: usize,
}

impl Group {
    /// The groups in scope, by setting and then newest first.
    pub(super) fn all(selection: &Selection) -> Arc<Vec<Self>> {
        selection.store.remember(selection, || Self::gather(selection))
    }

    fn gather(selection: &Selection) -> Vec<Self> {
        let store = selection.store;
        // Points come setting by setting, so only the last group of each revision can still grow.
        let (mut groups, mut last_of_revision) = (Vec::<Self>::new(), vec![usize::MAX; store.revisions.len()]);
        for point in selection.points().filter(|&point| store.count(point, selection.period) > 0) {
            let (config, revision) = (store.config_of(point), store.revision_of(point));
            match groups.get_mut(last_of_revision[revision.at()]) {
                Some(group) if store.have_same_setting(group.config, config) => group.configurations += 1,
                _ => {
                    last_of_revision[revision.at()] = groups.len();
                    groups.push(Self { config, revision, configurations: 1 });
                }
            }
        }
        for setting in groups.chunk_by_mut(|a, b| store.have_same_setting(a.config, b.config)) {
            setting.order_by_key(|group| Reverse(group.revision));
        }
        groups
    }

    /// The part of its id that is the same at every revision.
    pub(super) fn setting_id(&self, store: &Store) -> String {
        identity::short_id(store, self.config, None, |dim| store.is_axis(dim))
    }

    /// How a link names it.
    pub fn id(&self, store: &Store) -> String {
        format!("{}.{}", self.setting_id(store), store.revision(self.revision).short)
    }

    pub(super) fn points(&self, selection: &Selection) -> Vec<PointId> {
        let store = selection.store;
        let configs = store.same_setting(self.config).filter(|&config| selection.keeps(config));
        let points = configs.filter_map(|config| store.point(config, self.revision));
        points.filter(|&point| store.count(point, selection.period) > 0).collect()
    }
}
