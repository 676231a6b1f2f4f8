//! One file for each question asked of the store. They work on ids, and know nothing of how answers are shown.

pub mod anchor;
pub mod compare;
pub mod correlation;
pub mod curve;
pub mod dispatch;
pub mod effect;
pub mod facets;
pub mod filter;
pub mod headline;
pub mod history;
pub mod label;
pub mod lines;
pub mod scaling;
pub mod serving;
pub mod suite;
