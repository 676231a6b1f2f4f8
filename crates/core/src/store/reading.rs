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

/// A formula that could not be worked out.
#[derive(Clone, Debug, PartialEq)]
pub struct BrokenFormula {
    pub name: String,
    pub error: FormulaError,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FormulaError {
    /// A metric has the formula's name already.
    NameTaken,
    /// The library's `print` writes to a stream that a page lacks.
    Print,
    Invalid,
    /// No axis or metric has this name.
    UnknownName(String),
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
