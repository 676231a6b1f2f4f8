//! The words for a suite's measures and workflows.

use benchscope_core::harness::pytorch::suite::{Measure, UNKNOWN, Workflow};

/// As long as git's usual abbreviation.
const COMMIT_DIGITS: usize = 8;

pub fn title(measure: Measure) -> &'static str {
    match measure {
        Measure::PassRate => "Pass rate",
        Measure::Speedup => "Geomean speedup",
        Measure::Compression => "Memory compression (geomean)",
        Measure::CompileTime => "Mean compile time",
    }
}

pub fn show(measure: Measure, value: f64) -> String {
    match measure {
        _ if value.is_nan() => "–".into(),
        Measure::PassRate => format!("{:.0}%", 100.0 * value),
        Measure::CompileTime => format!("{value:.1} s"),
        Measure::Speedup | Measure::Compression => format!("{value:.2}×"),
    }
}

/// Its commit, where that is known.
pub fn workflow_name(workflow: &Workflow) -> String {
    if workflow.commit == UNKNOWN { workflow.id.clone() } else { workflow.commit.chars().take(COMMIT_DIGITS).collect() }
}
