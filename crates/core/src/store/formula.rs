//! Metrics derived from a formula over axes and metrics, worked out for each measurement.

use super::{ConfigId, Metric, Store};
use crate::{column::Values, metric::Meaning};
use fasteval::{Compiler, Evaler};

enum Input<'a> {
    Axis(&'a super::Dim),
    Metric(&'a Values),
}

/// How a name is written in a formula: each run of other characters becomes `_`.
pub fn variable(name: &str) -> String {
    let parts = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("_")
}

/// `configs` gives the configuration of each measurement.
pub fn derive(store: &Store, name: &str, formula: &str, configs: &[u32]) -> Result<Metric, String> {
    if store.find_metric(name).is_some() {
        return Err(format!("there is already a metric named {name}"));
    }
    // The library's `print` writes to a stream that a page lacks.
    if formula.contains("print") {
        return Err("print is not available".into());
    }
    let mut slab = fasteval::Slab::new();
    let parsed = fasteval::Parser::new().parse(formula, &mut slab.ps).map_err(|_| "it is not a valid formula")?;
    let compiled = parsed.from(&slab.ps).compile(&slab.ps, &mut slab.cs);
    let mut inputs = Vec::new();
    for wanted in compiled.var_names(&slab).into_iter().filter(|name| name != "sqrt") {
        let axes = store.dims.iter().filter(|dim| dim.field.is_axis()).map(|dim| (dim.name(), Input::Axis(dim)));
        let metrics = store.metrics.iter().map(|metric| (metric.meaning.name.as_str(), Input::Metric(&metric.values)));
        let found = axes.chain(metrics).find(|(name, _)| variable(name) == wanted);
        inputs.push((found.ok_or_else(|| format!("there is no axis or metric named {wanted}"))?.1, wanted));
    }
    let values = configs.iter().zip(0..).map(|(&config, run)| {
        let mut is_missing = store.has_failed(run);
        let mut lookup = |name: &str, arguments: Vec<f64>| {
            let value = match (inputs.iter().find(|input| input.1 == name), &arguments[..]) {
                (Some((Input::Axis(dim), _)), []) => dim.number(ConfigId(config)),
                (Some((Input::Metric(values), _)), []) => values.get(run),
                (None, [square]) => square.sqrt(),
                _ => return None,
            };
            is_missing |= value.is_nan();
            Some(value)
        };
        let value = compiled.eval(&slab, &mut lookup).map_err(|_| "it is not a valid formula".to_owned())?;
        Ok(if value.is_finite() && !is_missing { value } else { f64::NAN })
    });
    Ok(Metric {
        meaning: Meaning::of(name, None, false),
        values: Values::Dense(values.collect::<Result<_, String>>()?),
        targets: None,
    })
}
