//! The ids by which a link names a series, a group or a point. They are built from values, and so outlast a reload.

use crate::store::{ConfigId, DimId, PointId, RevisionId, Store};
use xxhash_rust::xxh3::xxh3_64;

fn config_hash(store: &Store, config: ConfigId, skipped: impl Fn(DimId) -> bool) -> u64 {
    store.dim_ids().filter(|&dim| !skipped(dim)).fold(0, |sum, dim| sum.wrapping_add(store.dim(dim).hash(config)))
}

fn revision_hash(store: &Store, revision: RevisionId) -> u64 {
    xxh3_64(store.revision(revision).label.as_bytes())
}

/// Names a configuration, less some dimensions, at a revision.
pub fn short_id(
    store: &Store,
    config: ConfigId,
    revision: Option<RevisionId>,
    skipped: impl Fn(DimId) -> bool,
) -> String {
    let hash =
        config_hash(store, config, skipped).wrapping_add(revision.map_or(0, |revision| revision_hash(store, revision)));
    format!("{:08x}", hash >> 32)
}

pub fn point_id(store: &Store, point: PointId) -> String {
    format!(
        "{:012x}{:08x}",
        config_hash(store, store.config_of(point), |_| false) >> 16,
        revision_hash(store, store.revision_of(point)) >> 32
    )
}

pub fn find_point(store: &Store, id: &str) -> Option<PointId> {
    let wanted = u64::from_str_radix(id.get(..12)?, 16).ok()?;
    let look = || {
        let configs = store.config_ids().filter(|&config| config_hash(store, config, |_| false) >> 16 == wanted);
        configs.flat_map(|config| store.points(config)).find(|&point| point_id(store, point) == id)
    };
    *store.remember(id, look)
}
