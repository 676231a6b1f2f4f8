//! Labels that hold just what differs, and ids that last in a link.

use crate::{
    column::{Field, Grouping},
    store::{ConfigId, DimId, PointId, RevisionId, Store},
};
use xxhash_rust::xxh3::xxh3_64;

/// Tells a set of configurations apart by as few dimensions as will do.
#[derive(Clone, Debug, Default)]
pub struct Labeller {
    pub dims: Vec<DimId>,
}

impl Labeller {
    /// Passes over the dimensions in `skipped`, and over those that only repeat an earlier one.
    pub fn new(store: &Store, configs: &[ConfigId], skipped: impl Fn(DimId) -> bool) -> Self {
        let mut grouping = Grouping::new(configs.len());
        let dims = store.dim_ids().filter(|&id| !skipped(id)).filter(|&id| {
            let (dim, before) = (store.dim(id), grouping.count());
            if configs.iter().any(|&config| dim.code(config) != dim.code(configs[0])) {
                grouping.add_each(configs.iter().map(|&config| dim.code(config)), dim.labels.len());
            }
            grouping.count() > before
        });
        Self { dims: dims.collect() }
    }

    pub fn label(&self, store: &Store, config: ConfigId) -> String {
        let present = self.dims.iter().filter(|&&dim| store.dim(dim).code(config) != 0);
        let parts: Vec<String> = present.map(|&dim| setting(store, dim, store.dim(dim).code(config))).collect();
        match self.dims.first() {
            Some(&first) if parts.is_empty() => setting(store, first, 0),
            _ => parts.join(" · "),
        }
    }

    /// The label, or the benchmark's name where nothing differs.
    pub fn name(&self, store: &Store, config: ConfigId) -> String {
        if self.dims.is_empty() { store.dims[0].label(config).into() } else { self.label(store, config) }
    }
}

/// `dtype=fp16`. A benchmark, host or device goes by its value alone.
pub fn setting(store: &Store, dim: DimId, code: u32) -> String {
    let dim = store.dim(dim);
    match dim.field {
        Field::Benchmark | Field::Host | Field::Hardware if code != 0 => dim.text(code).into(),
        _ => format!("{}={}", dim.name(), dim.text(code)),
    }
}

fn config_hash(store: &Store, config: ConfigId, skipped: impl Fn(DimId) -> bool) -> u64 {
    store.dim_ids().filter(|&dim| !skipped(dim)).fold(0, |sum, dim| sum.wrapping_add(store.dim(dim).hash(config)))
}

fn revision_hash(store: &Store, revision: RevisionId) -> u64 {
    xxh3_64(store.revision(revision).label.as_bytes())
}

/// Names a configuration, less some dimensions, at a revision. It is built from values and so outlasts a reload.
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
    let configs = (0..store.config_count() as u32)
        .map(ConfigId)
        .filter(|&config| config_hash(store, config, |_| false) >> 16 == wanted);
    configs.flat_map(|config| store.points(config)).find(|&point| point_id(store, point) == id)
}
