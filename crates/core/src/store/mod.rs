//! All loaded measurements, indexed once.
//!
//! Configurations are sorted by benchmark, host, hardware, tags and axes. A *point* is a configuration at one
//! revision; points are sorted by configuration, then by revision. Labels are made last and are never keys.

mod build;
mod dim;
mod files;
mod formula;
mod metrics;
mod reading;
mod revisions;
mod speedups;

use crate::{
    column::{Buckets, Field, Values},
    import::{Table, report::Problems},
    metric::Meaning,
    roles::Plan,
    stats,
};
pub use dim::{Dim, NONE};
pub use files::{in_order, rank, stem};
pub use formula::variable;
pub use reading::{Combine, Reading};
pub use revisions::{OrderRule, Revision};
use std::{ops::Range, rc::Rc};

macro_rules! ids {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn at(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
ids!(ConfigId PointId RevisionId DimId MetricId);

/// The benchmark is the first dimension.
pub const BENCHMARK: DimId = DimId(0);

#[derive(Default)]
pub struct Store {
    pub files: Vec<File>,
    pub plans: Vec<Plan>,
    pub dims: Vec<Dim>,
    /// By the benchmark's code.
    pub benchmarks: Vec<Benchmark>,
    /// Oldest first.
    pub revisions: Vec<Revision>,
    pub order_rule: OrderRule,
    pub metrics: Vec<Metric>,
    /// Formulas that could not be worked out, each with the cause.
    pub broken_formulas: Vec<(String, String)>,
    /// Files in which benchmarks of different names have the same fields and shapes.
    pub look_alike: bool,
    /// The same for configurations that differ in their axes alone.
    settings: Vec<u32>,
    /// The first point of each configuration, and the total.
    first_points: Vec<u32>,
    point_configs: Vec<ConfigId>,
    point_revisions: Vec<RevisionId>,
    /// The measurements of each point.
    runs: Buckets,
    /// For each measurement; empty where no file has dates.
    dates: Vec<f64>,
    /// For each measurement; empty where all are plain.
    kinds: Vec<RunKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RunKind {
    Plain,
    Failed,
    /// A row in long form that adds a metric to a measurement counted already.
    Continued,
}

pub struct File {
    pub table: Rc<Table>,
    pub plan: usize,
    /// Its measurements in the store.
    pub span: Range<u32>,
    rows: Option<Vec<u32>>,
    /// The revision that its name supplies.
    pub revision: Option<String>,
    pub repository: Option<String>,
    pub skipped: Problems,
    pub bad_cells: Problems,
    pub non_finite: usize,
    pub failed: usize,
}

#[derive(Default)]
pub struct Benchmark {
    pub configs: Range<u32>,
    /// The dimensions that it has, each with its number of values.
    pub dims: Vec<(DimId, usize)>,
    pub metrics: Vec<MetricId>,
}

pub struct Metric {
    pub meaning: Meaning,
    pub values: Values,
    pub targets: Option<Values>,
}

/// The dates to keep, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period(pub f64, pub f64);

impl Period {
    pub const ALL: Self = Self(f64::NEG_INFINITY, f64::INFINITY);

    /// Stands for the period where a hash is needed.
    pub fn key(self) -> [u64; 2] {
        [self.0.to_bits(), self.1.to_bits()]
    }
}

/// The repeats of one metric at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub repeats: usize,
    pub median: f64,
    pub mean: f64,
    pub min: f64,
    pub max: f64,
}

impl Store {
    pub fn dim(&self, id: DimId) -> &Dim {
        &self.dims[id.at()]
    }

    pub fn dim_ids(&self) -> impl DoubleEndedIterator<Item = DimId> + use<> {
        (0..self.dims.len() as u32).map(DimId)
    }

    pub fn find_dim(&self, field: &Field) -> Option<DimId> {
        self.dim_ids().find(|&id| self.dim(id).field == *field)
    }

    pub fn meaning(&self, id: MetricId) -> &Meaning {
        &self.metrics[id.at()].meaning
    }

    pub fn metric_ids(&self) -> impl Iterator<Item = MetricId> + use<> {
        (0..self.metrics.len() as u32).map(MetricId)
    }

    pub fn find_metric(&self, name: &str) -> Option<MetricId> {
        self.metric_ids().find(|&id| self.meaning(id).name == name)
    }

    pub fn config_count(&self) -> usize {
        self.settings.len()
    }

    pub fn setting(&self, config: ConfigId) -> u32 {
        self.settings[config.at()]
    }

    /// The configurations that differ from `config` in their axes alone, itself included.
    pub fn same_setting(&self, config: ConfigId) -> impl Iterator<Item = ConfigId> + use<> {
        let from = |setting: u32| self.settings.partition_point(|&own| own < setting) as u32;
        (from(self.setting(config))..from(self.setting(config) + 1)).map(ConfigId)
    }

    /// The configuration that differs from `config` only in having `code` on `dim`.
    pub fn sibling(&self, config: ConfigId, dim: DimId, code: u32) -> Option<ConfigId> {
        self.sibling_on(config, &[(dim, code)])
    }

    fn sibling_on(&self, config: ConfigId, changes: &[(DimId, u32)]) -> Option<ConfigId> {
        let wanted = || {
            self.dim_ids().map(|id| {
                changes.iter().find(|change| change.0 == id).map_or(self.dim(id).code(config), |change| change.1)
            })
        };
        let (mut low, mut high) = (0, self.config_count() as u32);
        while low < high {
            let middle = ConfigId(low.midpoint(high));
            match self.dims.iter().map(|dim| dim.code(middle)).cmp(wanted()) {
                std::cmp::Ordering::Less => low = middle.0 + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle.0,
            }
        }
        None
    }

    /// The points of a configuration, oldest first.
    #[inline]
    pub fn points(&self, config: ConfigId) -> impl DoubleEndedIterator<Item = PointId> + use<> {
        self.points_within(config, None)
    }

    /// Those whose revision's number is in a range.
    #[inline]
    pub fn points_within(
        &self,
        config: ConfigId,
        revisions: Option<&Range<u32>>,
    ) -> impl DoubleEndedIterator<Item = PointId> + use<> {
        let (first, end) = (self.first_points[config.at()], self.first_points[config.at() + 1]);
        let from = |revision: u32| {
            first + self.point_revisions[first as usize..end as usize].partition_point(|own| own.0 < revision) as u32
        };
        revisions.map_or(first..end, |span| from(span.start)..from(span.end)).map(PointId)
    }

    #[inline]
    pub fn point(&self, config: ConfigId, revision: RevisionId) -> Option<PointId> {
        let (first, end) = (self.first_points[config.at()], self.first_points[config.at() + 1]);
        let found = self.point_revisions[first as usize..end as usize].binary_search(&revision);
        found.ok().map(|at| PointId(first + at as u32))
    }

    #[inline]
    pub fn config_of(&self, point: PointId) -> ConfigId {
        self.point_configs[point.at()]
    }

    #[inline]
    pub fn revision_of(&self, point: PointId) -> RevisionId {
        self.point_revisions[point.at()]
    }

    pub fn revision(&self, id: RevisionId) -> &Revision {
        &self.revisions[id.at()]
    }

    pub fn revision_ids(&self) -> impl DoubleEndedIterator<Item = RevisionId> + use<> {
        (0..self.revisions.len() as u32).map(RevisionId)
    }

    /// The revision with this name, or the only one whose id starts so.
    pub fn find_revision(&self, name: &str) -> Option<RevisionId> {
        let mut starting =
            self.revision_ids().filter(|&id| name.len() >= 4 && self.revision(id).name().starts_with(name));
        let exact = self.revision_ids().find(|&id| self.revision(id).name() == name);
        exact.or_else(|| starting.next().filter(|_| starting.next().is_none()))
    }

    pub fn has_dates(&self) -> bool {
        !self.dates.is_empty()
    }

    #[inline]
    pub fn date(&self, run: u32) -> f64 {
        self.dates.get(run as usize).copied().unwrap_or(f64::NAN)
    }

    pub fn has_failed(&self, run: u32) -> bool {
        self.kinds.get(run as usize) == Some(&RunKind::Failed)
    }

    /// The measurements of a point within a period, failed ones too.
    #[inline]
    pub fn runs(&self, point: PointId, period: Period) -> impl Iterator<Item = u32> + Clone {
        let is_open = period == Period::ALL;
        self.runs
            .get(point.at())
            .iter()
            .copied()
            .filter(move |&run| is_open || (period.0..=period.1).contains(&self.date(run)))
    }

    /// The number of measurements that did not fail.
    #[inline]
    pub fn count(&self, point: PointId, period: Period) -> usize {
        if self.kinds.is_empty() && period == Period::ALL {
            return self.runs.get(point.at()).len();
        }
        self.runs(point, period)
            .filter(|&run| self.kinds.get(run as usize).is_none_or(|kind| *kind == RunKind::Plain))
            .count()
    }

    #[inline]
    pub fn samples(&self, point: PointId, metric: MetricId, period: Period) -> impl Iterator<Item = f64> {
        let values = &self.metrics[metric.at()].values;
        self.runs(point, period).map(|run| values.get(run)).filter(|value| !value.is_nan())
    }

    /// The median of the repeats; NaN where there is none. `scratch` spares an allocation.
    #[inline]
    pub fn median(&self, point: PointId, metric: MetricId, period: Period, scratch: &mut Vec<f64>) -> f64 {
        scratch.clear();
        scratch.extend(self.samples(point, metric, period));
        stats::median(scratch)
    }

    pub fn summary(&self, point: PointId, metric: MetricId, period: Period) -> Option<Summary> {
        let mut samples: Vec<f64> = self.samples(point, metric, period).collect();
        // Sorted, so that the order of the rows cannot reach the last digit of the mean.
        samples.sort_unstable_by(f64::total_cmp);
        let (&min, &max) = samples.first().zip(samples.last())?;
        Some(Summary {
            repeats: samples.len(),
            mean: stats::mean(&samples),
            median: stats::median(&mut samples),
            min,
            max,
        })
    }

    /// The first and last date of a point's measurements.
    pub fn dates(&self, point: PointId, period: Period) -> (f64, f64) {
        stats::extent(self.runs(point, period).map(|run| self.date(run)))
    }

    pub fn run_count(&self) -> u32 {
        self.files.last().map_or(0, |file| file.span.end)
    }

    /// The file and row that a measurement came from.
    pub fn origin(&self, run: u32) -> (&File, usize) {
        let file = &self.files[self.files.partition_point(|file| file.span.end <= run)];
        let own = (run - file.span.start) as usize;
        (file, file.rows.as_ref().map_or(own, |rows| rows[own] as usize))
    }
}
