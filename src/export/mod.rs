//! Files made from the data.

mod csv;
pub mod summary;

pub use csv::Csv;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Summary,
    FilteredSummary,
    Samples,
}

impl Export {
    /// The menu item, and the name of the file.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Summary => ("Summary CSV", "summary.csv"),
            Self::FilteredSummary => ("Filtered summary CSV", "filtered-summary.csv"),
            Self::Samples => ("Sample summary CSV", "samples.csv"),
        }
    }
}
