//! Metrics derived from a formula over axes and metrics, worked out for each measurement.

use super::{ConfigId, Metric, Store};
use crate::{
    column::Values,
    metric::Meaning,
    store::{Dim, FormulaError, MeasurementId},
};
use fasteval::{Compiler, Evaler};

enum Input<'a> {
    Axis(&'a Dim),
    Metric(&'a Metric),
}

/// How a name is written in a formula: each run of other characters becomes `_`.
pub fn variable(name: &str) -> String {
    let parts = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("_")
}

/// `configs` gives the configuration of each measurement.
pub fn derive(store: &Store, name: &str, formula: &str, configs: &[u32]) -> Result<Metric, FormulaError> {
    if store.find_metric(name).is_some() {
        return Err(FormulaError::NameTaken);
    }
    if formula.contains("print") {
        return Err(FormulaError::Print);
    }
    let mut slab = fasteval::Slab::new();
    let parsed = fasteval::Parser::new().parse(formula, &mut slab.ps).map_err(|_| FormulaError::Invalid)?;
    let compiled = parsed.from(&slab.ps).compile(&slab.ps, &mut slab.cs);
    let mut inputs = Vec::new();
    for wanted in compiled.var_names(&slab).into_iter().filter(|name| name != "sqrt") {
        let axes = store.dims.iter().filter(|dim| dim.field.is_axis()).map(|dim| (dim.name(), Input::Axis(dim)));
        let metrics = store.metrics.iter().map(|metric| (metric.meaning.name.as_str(), Input::Metric(metric)));
        let found = axes.chain(metrics).find(|(name, _)| variable(name) == wanted);
        let (_, input) = found.ok_or_else(|| FormulaError::UnknownName(wanted.clone()))?;
        inputs.push((input, wanted));
    }
    let values = configs.iter().zip((0..).map(MeasurementId)).map(|(&config, measurement)| {
        let mut is_missing = store.has_failed(measurement);
        let mut lookup = |name: &str, arguments: Vec<f64>| {
            let value = match (inputs.iter().find(|(_, variable)| variable == name), &arguments[..]) {
                (Some((Input::Axis(dim), _)), []) => dim.number(ConfigId(config)),
                (Some((Input::Metric(metric), _)), []) => metric.value(measurement),
                (None, [square]) => square.sqrt(),
                _ => return None,
            };
            is_missing |= value.is_nan();
            Some(value)
        };
        let value = compiled.eval(&slab, &mut lookup).map_err(|_| FormulaError::Invalid)?;
        Ok(if value.is_finite() && !is_missing { value } else { f64::NAN })
    });
    let values = values.collect::<Result<_, _>>()?;
    Ok(Metric::new(Meaning::of(name, None), Values::Dense(values)))
}
