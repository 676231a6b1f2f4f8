//! The files in which a view leaves the page together with its data.

pub mod selection;
pub mod standalone;
