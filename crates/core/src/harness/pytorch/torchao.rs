//! The speedups that the PyTorch dashboard derives for TorchAO: each of a row against a reference row.

use super::{profiles::is_pytorch, speedups::EAGER_SPEEDUP};
use crate::{
    column::{Field, Values},
    metric::Meaning,
    store::{Code, ConfigId, DimId, Metric, MetricId, Period, PointId, Store},
};

const SOURCES: [&str; 4] = ["tok/s", "img_s(avg)", "time_ms(avg)", "time_s(avg)"];

#[derive(Clone, Copy, PartialEq)]
enum Speedup {
    CompileOverEager,
    QuantisedOverCompile,
    EagerOverFirst,
}

const NAMES: [(Speedup, &str); 3] = [
    (Speedup::CompileOverEager, "compile_vs_eager_speedup"),
    (Speedup::QuantisedOverCompile, "autoquant_vs_compile_speedup"),
    (Speedup::EagerOverFirst, EAGER_SPEEDUP),
];

/// The two tags that tell TorchAO's rows apart, and the values that the reference rows have.
struct Variants<'a> {
    store: &'a Store,
    dtype: DimId,
    unquantised: Code,
    compile: DimId,
    eager: Code,
}

impl<'a> Variants<'a> {
    fn find(store: &'a Store) -> Option<Self> {
        let dtype = store.find_dim(&Field::Tag("dtype".into()))?;
        let compile = store.find_dim(&Field::Tag("use_torch_compile".into()))?;
        Some(Self {
            store,
            dtype,
            unquantised: store.dim(dtype).find("noquant")?,
            compile,
            eager: store.dim(compile).find("false")?,
        })
    }

    fn speedup_of(&self, config: ConfigId) -> Speedup {
        if self.store.dim(self.dtype).code(config) != self.unquantised {
            Speedup::QuantisedOverCompile
        } else if self.store.dim(self.compile).code(config) == self.eager {
            Speedup::EagerOverFirst
        } else {
            Speedup::CompileOverEager
        }
    }

    fn reference(&self, point: PointId) -> Option<PointId> {
        let store = self.store;
        let (config, revision) = (store.config_of(point), store.revision_of(point));
        let reference = match self.speedup_of(config) {
            Speedup::EagerOverFirst => return store.points(config).next(),
            Speedup::CompileOverEager => store.sibling(config, &[(self.compile, self.eager)]),
            Speedup::QuantisedOverCompile => {
                // A record that does not say is compiled.
                let mut compiled = store.dim(self.compile).find("true").into_iter().chain([Code::NONE]);
                compiled.find_map(|code| store.sibling(config, &[(self.dtype, self.unquantised), (self.compile, code)]))
            }
        };
        store.point(reference?, revision)
    }

    /// The speedup of each measurement of a point over the median of its reference.
    fn ratios(&self, point: PointId, sources: &[MetricId]) -> Option<Vec<(u32, f64)>> {
        let store = self.store;
        let source = *sources.iter().find(|&&source| store.samples(point, source, Period::ALL).next().is_some())?;
        let base = store.median(self.reference(point)?, source, Period::ALL, &mut Vec::new());
        let is_time = store.meaning(source).name.contains("time");
        let mut ratios = Vec::new();
        for measurement in store.measurements(point, Period::ALL) {
            let ratio = store.metric(source).value(measurement) / base;
            if ratio.is_normal() && is_pytorch(store.plan(store.file_of(measurement))) {
                ratios.push((measurement.0, if is_time { ratio.recip() } else { ratio }));
            }
        }
        Some(ratios)
    }
}

/// Those speedups that the records do not hold themselves.
pub fn derive_speedups(store: &Store) -> Vec<Metric> {
    let Some(variants) = Variants::find(store) else { return Vec::new() };
    let sources: Vec<MetricId> = SOURCES.iter().filter_map(|name| store.find_metric(name)).collect();
    let mut metrics = Vec::new();
    for (speedup, name) in NAMES.into_iter().filter(|(_, name)| store.find_metric(name).is_none()) {
        let configs = store.config_ids().filter(|&config| variants.speedup_of(config) == speedup);
        let points = configs.flat_map(|config| store.points(config));
        let ratios: Vec<(u32, f64)> = points.filter_map(|point| variants.ratios(point, &sources)).flatten().collect();
        if !ratios.is_empty() {
            let values = Values::from_pairs(store.measurement_count(), ratios.len(), ratios.into_iter());
            metrics.push(Metric::new(Meaning::of(name, None), values));
        }
    }
    metrics
}
