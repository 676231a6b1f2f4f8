//! Base against new: which configurations match, what changed, and whether that is real.

mod matching;
pub mod regions;
mod verdict;

pub use matching::{Matching, Sides};
pub use verdict::{Change, Changes, Geomean, Side, Verdict};
