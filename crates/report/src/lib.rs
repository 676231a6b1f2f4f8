//! From answers to words, panels, charts and exports. The page and the command both present through this crate.
//!
//! Each module uses only those in the groups before its own.

pub mod wording;

pub mod link;

pub mod model;

pub mod inquiry;
pub mod present;

pub mod chart;
pub mod export;
pub mod share;
pub mod view;
