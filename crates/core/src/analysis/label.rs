//! Labels that hold just what differs, and ids that last in a link.

use super::lines::split;
use crate::{
    column::{Field, Grouping},
    store::{ConfigId, DimId, PointId, RevisionId, Store},
};
use xxhash_rust::xxh3::xxh3_64;

/// Tells a set of configurations apart by the dimensions in which they differ.
#[derive(Clone, Debug, Default)]
pub struct Labeller {
    pub dims: Vec<DimId>,
    /// Tags whose values speak for themselves go without their names.
    is_compact: bool,
}

impl Labeller {
    /// Passes over the dimensions in `skipped`. One that only repeats those before it is left out too, if it is the
    /// hardware of a host or if the label would grow long.
    pub fn new(store: &Store, configs: &[ConfigId], skipped: impl Fn(DimId) -> bool) -> Self {
        const MOST_PARTS: usize = 6;
        let differs = |id: &DimId| {
            !skipped(*id)
                && configs.iter().any(|&config| store.dim(*id).code(config) != store.dim(*id).code(configs[0]))
        };
        let mut dims: Vec<DimId> = store.dim_ids().filter(differs).collect();
        let (is_long, mut grouping) = (dims.len() > MOST_PARTS, Grouping::new(configs.len()));
        dims.retain(|&id| {
            let field = &store.dim(id).field;
            if !is_long && matches!(field, Field::Tag(_) | Field::Axis(_)) {
                return true;
            }
            let before = grouping.count();
            split(store, configs, &mut grouping, id);
            grouping.count() > before || (!is_long && *field != Field::Hardware)
        });
        Self { dims, is_compact: false }
    }

    /// Shortens long labels for a legend, where no configuration lacks a part and so none can be mistaken.
    pub fn compact(self, store: &Store, configs: &[ConfigId]) -> Self {
        const LONG: usize = 40;
        let is_whole = self.dims.iter().all(|&dim| configs.iter().all(|&config| store.dim(dim).code(config) != 0));
        Self {
            is_compact: is_whole && configs.first().is_some_and(|&first| self.label(store, first).len() > LONG),
            ..self
        }
    }

    pub fn label(&self, store: &Store, config: ConfigId) -> String {
        let present = self.dims.iter().filter(|&&dim| store.dim(dim).code(config) != 0);
        let part = |&dim: &DimId| match store.dim(dim).label(config) {
            value if self.is_compact && is_worded(value) => value.into(),
            _ => setting(store, dim, store.dim(dim).code(config)),
        };
        let parts: Vec<String> = present.map(part).collect();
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

/// Whether a value makes sense without the name of its field, as `fp16` does and `true` or `4` does not.
pub fn is_worded(value: &str) -> bool {
    value.len() > 1 && value.parse::<f64>().is_err() && !["true", "false"].contains(&value)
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
