//! The speedups that the PyTorch dashboard derives for TorchAO: each of a row against a reference row.

use super::{ConfigId, Metric, MetricId, Period, PointId, Store};
use crate::{
    column::{Field, Values},
    metric::Meaning,
};

const SOURCES: [&str; 4] = ["tok/s", "img_s(avg)", "time_ms(avg)", "time_s(avg)"];

pub fn derive(store: &Store) -> Vec<Metric> {
    let tag = |name: &str| store.find_dim(&Field::Tag(name.into()));
    let (Some(dtype), Some(compile)) = (tag("dtype"), tag("use_torch_compile")) else { return Vec::new() };
    let (Some(plain), Some(eager)) = (store.dim(dtype).find("noquant"), store.dim(compile).find("false")) else {
        return Vec::new();
    };
    // A record that does not say is compiled.
    let compiled = |config: ConfigId| {
        [store.dim(compile).find("true"), Some(0)]
            .into_iter()
            .flatten()
            .find_map(|code| store.sibling_on(config, &[(dtype, plain), (compile, code)]))
    };
    let reference = |point: PointId| {
        let (config, revision) = (store.config_of(point), store.revision_of(point));
        match (store.dim(dtype).code(config) == plain, store.dim(compile).code(config) == eager) {
            (true, false) => Some((0, store.point(store.sibling(config, compile, eager)?, revision)?)),
            (false, _) => Some((1, store.point(compiled(config)?, revision)?)),
            (true, true) => Some((2, store.points(config).next()?)),
        }
    };
    let sources: Vec<MetricId> = SOURCES.iter().filter_map(|name| store.find_metric(name)).collect();
    let (mut pairs, mut scratch) = ([const { Vec::new() }; 3], Vec::new());
    for point in (0..store.point_configs.len() as u32).map(PointId) {
        let source = sources.iter().find(|&&source| store.samples(point, source, Period::ALL).next().is_some());
        let Some(((kind, reference), &source)) = reference(point).zip(source) else { continue };
        let (base, is_time) =
            (store.median(reference, source, Period::ALL, &mut scratch), store.meaning(source).name.contains("time"));
        let ratios = store.runs(point, Period::ALL).map(|run| (run, store.metrics[source.at()].values.get(run) / base));
        pairs[kind].extend(
            ratios
                .filter(|own| own.1.is_normal())
                .map(|(run, ratio)| (run, if is_time { ratio.recip() } else { ratio })),
        );
    }
    let named = ["compile_vs_eager_speedup", "autoquant_vs_compile_speedup", "eager_speedup"].into_iter().zip(pairs);
    let found = named.filter(|(name, pairs)| !pairs.is_empty() && store.find_metric(name).is_none());
    found
        .map(|(name, pairs)| Metric {
            meaning: Meaning::of(name, None, true),
            values: Values::from_pairs(store.run_count() as usize, pairs.len(), pairs.into_iter()),
            targets: None,
        })
        .collect()
}
