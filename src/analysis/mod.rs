//! One file for each question asked of the store. They work on ids, and know nothing of how answers are shown.

pub mod anchor;
pub mod correlation;
pub mod effect;
pub mod facets;
pub mod filter;
pub mod label;
pub mod lines;
pub mod scaling;
