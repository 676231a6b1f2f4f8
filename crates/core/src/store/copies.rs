//! Finds rows that two pooled files both hold, as overlapping logs do, and counts them once.

use super::{
    ids::{MeasurementId, RevisionId},
    index::Store,
};
use crate::text::number;
use rustc_hash::FxHashMap;

/// Two runs may agree on a few decimals by chance, and on any number of whole sizes.
const LEAST_DECIMALS: usize = 6;

/// What two files have in common at one revision.
#[derive(Default)]
struct Overlap {
    differs: bool,
    /// The digits after the point, counted until they are enough.
    decimals: usize,
    /// Those of the later file.
    measurements: Vec<u32>,
}

impl Store {
    pub(super) fn drop_copies(&mut self) {
        if self.files.len() < 2 {
            return;
        }
        let mut is_copy = Vec::new();
        for ((file, ..), overlap) in self.overlaps() {
            if !overlap.differs && overlap.decimals >= LEAST_DECIMALS {
                is_copy.resize(self.measurement_count(), false);
                overlap.measurements.iter().for_each(|&measurement| is_copy[measurement as usize] = true);
                self.files[file].copies += overlap.measurements.len();
            }
        }
        if !is_copy.is_empty() {
            self.repeats.retain(|measurement| !is_copy[measurement as usize]);
        }
    }

    /// By the later file, the one before it in a point, and the revision.
    fn overlaps(&self) -> FxHashMap<(usize, usize, RevisionId), Overlap> {
        let mut overlaps = FxHashMap::<_, Overlap>::default();
        let file = |measurement: &u32| self.file_position(MeasurementId(*measurement));
        for (repeats, &revision) in self.repeats.iter().zip(&self.point_revisions) {
            if !self.spans_files(repeats) {
                continue;
            }
            let by_file = || repeats.chunk_by(|a, b| file(a) == file(b));
            for (earlier, later) in by_file().zip(by_file().skip(1)) {
                let overlap = overlaps.entry((file(&later[0]), file(&earlier[0]), revision)).or_default();
                overlap.differs |= earlier.len() != later.len();
                if !overlap.differs {
                    self.compare_rows(earlier, later, overlap);
                }
            }
        }
        overlaps
    }

    fn compare_rows(&self, earlier: &[u32], later: &[u32], overlap: &mut Overlap) {
        for (&old, &new) in earlier.iter().zip(later) {
            for metric in &self.metrics {
                let [old, new] = [old, new].map(|measurement| metric.value(MeasurementId(measurement)));
                overlap.differs |= old != new && !(old.is_nan() && new.is_nan());
                if overlap.decimals < LEAST_DECIMALS {
                    overlap.decimals += number::exact(new).split_once('.').map_or(0, |(_, decimals)| decimals.len());
                }
            }
        }
        overlap.measurements.extend(later);
    }
}
