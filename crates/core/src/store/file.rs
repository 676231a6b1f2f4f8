//! One file's share of the store.

use super::ids::MeasurementId;
use crate::import::{Problems, Table};
use std::{ops::Range, sync::Arc};

pub struct File {
    pub table: Arc<Table>,
    /// A position in the store's plans.
    pub plan: usize,
    /// The numbers of its measurements.
    pub(super) span: Range<u32>,
    /// The row of each measurement; `None` where they are the same.
    pub(super) rows: Option<Vec<u32>>,
    /// The revision that its name supplies.
    pub revision: Option<String>,
    /// Some of its measurements are pooled with another file's, as repeats.
    pub is_rerun: bool,
    /// Its measurements that another file holds too, and that count only there.
    pub copies: usize,
    /// A code for the run id of each row; `None` where it states none.
    pub(super) run_codes: Option<Vec<u32>>,
    pub repository: Option<String>,
    pub skipped: Problems,
    pub bad_cells: Problems,
    pub non_finite: usize,
    pub failed: usize,
}

impl File {
    pub fn measurements(&self) -> impl ExactSizeIterator<Item = MeasurementId> + use<> {
        self.span.clone().map(MeasurementId)
    }

    pub fn holds(&self, measurement: MeasurementId) -> bool {
        self.span.contains(&measurement.0)
    }

    pub(super) fn run_code(&self, measurement: MeasurementId) -> u32 {
        self.run_codes.as_ref().map_or(0, |codes| codes[self.row(measurement)])
    }

    /// The row of the table that one of its measurements came from.
    pub fn row(&self, measurement: MeasurementId) -> usize {
        let at = (measurement.0 - self.span.start) as usize;
        self.rows.as_ref().map_or(at, |rows| rows[at] as usize)
    }
}
