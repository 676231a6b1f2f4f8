//! Summaries of compiler benchmark suites: pass rate, speedup, memory compression and compile time.

mod records;

use crate::stats;
pub use records::{Suites, Workflow};
use std::collections::BTreeMap;

/// What was run, apart from the suite and the compiler.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    pub dtype: String,
    pub arch: String,
    pub device: String,
    pub mode: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub setting: Setting,
    pub suite: String,
    pub compiler: String,
}

/// One model in one workflow. A figure that was not measured, or was written as zero, is NaN.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub accuracy: String,
    /// The repeats of speedup, compression and compile time.
    samples: [Vec<f64>; 3],
}

/// The models of one group in one workflow, by name.
pub type Models = BTreeMap<String, Model>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Speedup,
    Compression,
    CompileTime,
    PassRate,
}

/// A change beyond this share of the base is good or bad.
pub const THRESHOLD: f64 = 0.05;

impl Measure {
    pub const ALL: [Self; 4] = [Self::PassRate, Self::Speedup, Self::Compression, Self::CompileTime];

    /// Its name in links and exports, and on screen.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::PassRate => ("passrate", "Pass rate"),
            Self::Speedup => ("geomean_speedup", "Geomean speedup"),
            Self::Compression => ("compression_ratio", "Memory compression (geomean)"),
            Self::CompileTime => ("compilation_latency", "Mean compile time"),
        }
    }

    pub fn floor(self) -> Option<f64> {
        match self {
            Self::PassRate | Self::Compression => Some(0.9),
            Self::Speedup => Some(0.95),
            Self::CompileTime => None,
        }
    }

    pub fn show(self, value: f64) -> String {
        match self {
            _ if value.is_nan() => "–".into(),
            Self::PassRate => format!("{:.0}%", 100.0 * value),
            Self::CompileTime => format!("{value:.1} s"),
            _ => format!("{value:.2}×"),
        }
    }
}

impl Model {
    pub fn value(&self, measure: Measure) -> f64 {
        stats::median_of(self.samples.get(measure as usize).into_iter().flatten().copied())
    }

    pub fn is_skipped(&self) -> bool {
        self.accuracy == "pass_due_to_skip"
    }

    /// Whether its figures count.
    pub fn is_accurate(&self, compiler: &str) -> bool {
        compiler == "eager" || self.is_skipped() || ["pass", "eager_variation"].contains(&self.accuracy.as_str())
    }

    pub fn passes(&self, compiler: &str) -> bool {
        self.is_skipped()
            || (self.is_accurate(compiler) && (compiler == "export" || !self.value(Measure::Speedup).is_nan()))
    }

    fn counts_for(&self, measure: Measure, compiler: &str) -> bool {
        self.is_accurate(compiler) && !self.value(measure).is_nan()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// NaN where no model qualifies.
    pub value: f64,
    /// The models that pass, or that the figure rests on.
    pub count: usize,
    pub total: usize,
}

/// A figure of one workflow. With `other`, a mean covers only the models that count in both.
pub fn figure(measure: Measure, compiler: &str, models: &Models, other: Option<&Models>) -> Figure {
    let total = models.len();
    if measure == Measure::PassRate {
        let count = models.values().filter(|model| model.passes(compiler)).count();
        // With no accuracy run at all, nothing has failed: the rate is unknown.
        let is_known = compiler == "eager" || models.values().any(|model| !model.accuracy.is_empty());
        return Figure { value: if is_known { count as f64 / total as f64 } else { f64::NAN }, count, total };
    }
    let is_shared = |name: &String| {
        other.is_none_or(|other| other.get(name).is_some_and(|model| model.counts_for(measure, compiler)))
    };
    let values: Vec<f64> = models
        .iter()
        .filter(|(name, model)| model.counts_for(measure, compiler) && is_shared(name))
        .map(|(_, model)| model.value(measure))
        .collect();
    Figure {
        value: if measure == Measure::CompileTime {
            stats::mean(&values)
        } else {
            stats::geomean(values.iter().copied())
        },
        count: values.len(),
        total,
    }
}

/// Base against new for one group. The change and the floor are judged apart, on unrounded values.
#[derive(Clone, Copy, Debug)]
pub struct Judged {
    pub base: Option<Figure>,
    pub new: Option<Figure>,
    /// Whether it is better, where it moved by more than the threshold.
    pub is_better: Option<bool>,
    pub is_below_floor: bool,
}

pub fn judge(measure: Measure, compiler: &str, base: Option<&Models>, new: Option<&Models>) -> Judged {
    let (base, new) = (
        base.map(|models| figure(measure, compiler, models, new)),
        new.map(|models| figure(measure, compiler, models, base)),
    );
    let moved = base.zip(new).filter(|(base, new)| (new.value - base.value).abs() > THRESHOLD * base.value);
    let is_below_floor = new.zip(measure.floor()).is_some_and(|(new, floor)| new.value < floor);
    Judged {
        base,
        new,
        is_better: moved.map(|(base, new)| (new.value > base.value) != (measure == Measure::CompileTime)),
        is_below_floor,
    }
}
