//! What one benchmark has.

use super::ids::{ConfigId, DimId, MetricId};
use std::ops::Range;

#[derive(Default)]
pub struct Benchmark {
    /// The numbers of its configurations, which lie side by side.
    pub(super) configs: Range<u32>,
    pub dims: Vec<DimSize>,
    pub metrics: Vec<MetricId>,
}

/// A dimension, with the number of values that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DimSize {
    pub dim: DimId,
    pub values: usize,
}

impl Benchmark {
    pub fn configs(&self) -> impl ExactSizeIterator<Item = ConfigId> + use<> {
        self.configs.clone().map(ConfigId)
    }

    pub fn is_empty(&self) -> bool {
        self.configs.is_empty()
    }
}

impl DimSize {
    pub fn varies(&self) -> bool {
        self.values > 1
    }
}
