//! The vocabulary and the containers that every stage shares.

mod field;
mod grouping;
mod role;
mod values;

pub use field::Field;
pub use grouping::{Buckets, Grouping};
pub use role::Role;
pub use values::Values;
