//! What each column means, and how a file's rows become measurements.
//!
//! [`plan`] gives every column a role. [`Sheet::new`] applies the roles to the raw columns, so a correction costs no
//! second parse.

mod case;
mod cells;
mod evidence;
mod guess;
mod infer;
mod names;
mod plan;
mod profile;
mod reason;
mod sheet;
mod structure;
mod unfold;

pub use cells::Notation;
pub use infer::plan;
pub use names::rank_by_name;
pub use plan::{Assignment, Plan};
pub use profile::{Profile, TextResult};
pub use reason::{Doubt, Reason};
pub use sheet::{Sheet, SheetDim};
pub use unfold::SheetMetric;
