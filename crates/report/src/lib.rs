//! From answers to words, panels, charts and exports. The page and the command both present through this crate.

pub mod chart;
pub mod export;
pub mod share;
pub mod view;
