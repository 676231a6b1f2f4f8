//! What each column means, and how a file's rows become measurements.
//!
//! [`plan`] gives every column a role. [`Sheet::new`] applies the roles to the raw columns, so a correction costs no
//! second parse.

mod case;
mod cells;
mod evidence;
mod infer;
mod names;
mod profile;
mod sheet;
mod structure;
mod unfold;

use crate::column::Role;
pub use cells::Notation;
pub use infer::{Assignment, Plan, plan};
pub use names::rank_by_name;
pub use sheet::{Sheet, SheetDim, SheetMetric};
