//! What a comparison can conclude of one configuration.

use crate::metric::Better;
use serde::{Deserialize, Serialize};

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Worse,
    Failed,
    /// Large and beyond noise, in a metric whose direction is unknown.
    Changed,
    SlightlyWorse,
    /// Large, but not beyond noise.
    Unsure,
    SlightlyChanged,
    Missing,
    Added,
    Same,
    SlightlyBetter,
    Better,
    /// Neither side has the metric, or it is bookkeeping.
    Unjudged,
}

impl Verdict {
    /// Those of a judged row, in the order in which they are counted up.
    pub const ALL: [Self; 11] = [
        Self::Worse,
        Self::Better,
        Self::Changed,
        Self::SlightlyWorse,
        Self::SlightlyBetter,
        Self::SlightlyChanged,
        Self::Unsure,
        Self::Same,
        Self::Failed,
        Self::Missing,
        Self::Added,
    ];

    /// For a ratio of new to old that is known to be real.
    pub fn of_ratio(ratio: f64, better: Better) -> Self {
        match better {
            Better::Unknown => Self::Changed,
            _ if (ratio - 1.0) * better.loss_sign() > 0.0 => Self::Worse,
            _ => Self::Better,
        }
    }

    /// Whether a change was found.
    pub fn is_change(self) -> bool {
        matches!(
            self,
            Self::Worse
                | Self::Better
                | Self::Changed
                | Self::SlightlyWorse
                | Self::SlightlyBetter
                | Self::SlightlyChanged
        )
    }
}
