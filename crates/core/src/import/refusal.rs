//! Why a whole file is refused.

use super::problems::{Cause, Place};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Empty,
    /// With the system's message.
    Unreadable(String),
    /// Its compressed data is damaged or cut short. With the decompressor's message.
    Damaged(String),
    NotText,
    /// It holds the `repr` of Python dicts.
    PythonText,
    BadJson {
        detail: String,
        line: usize,
    },
    UnknownFormat,
    NoMeasurement(Lack),
    Limit(Limit),
}

/// What keeps a readable file from holding a measurement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lack {
    /// Most of its lines were skipped for one cause.
    RowsSkipped {
        first: Place,
        why: Cause,
    },
    NoRows,
    NoResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Line { bytes: usize },
    Memory { bytes: u64 },
    Columns,
    Nesting,
}
