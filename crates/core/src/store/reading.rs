//! The user's corrections to how the files are read.

use crate::{column::Role, metric::Better};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// By column.
    pub roles: BTreeMap<String, Role>,
    /// By metric.
    pub units: BTreeMap<String, String>,
    pub better: BTreeMap<String, Better>,
    /// From a benchmark's old name to its new one.
    pub merges: BTreeMap<String, String>,
    /// Derived metrics, by name.
    pub formulas: BTreeMap<String, String>,
    pub combine: Combine,
}

/// How several files combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Combine {
    #[default]
    Auto,
    Revisions,
    Repeats,
    Benchmarks,
}
