//! Integration and property tests. They make one program, which links faster than many.

mod answers;
mod charts;
mod compare;
mod corpus;
mod explore;
mod files;
mod history;
mod input;
mod insight;
mod pooling;
mod robustness;
mod serving;
mod session;
mod sharing;
mod snapshots;
mod suite;
mod support;
mod tab;
mod workspaces;
