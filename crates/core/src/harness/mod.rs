//! All that is particular to one benchmark tool, a module each: its reader, its roles and its rules.
//!
//! The stages before this one know no tool. They are handed the lists below.

mod action_benchmark;
mod blas;
mod criterion;
mod cutlass;
mod go;
mod google_benchmark;
mod hyperfine;
mod jmh;
mod liger;
mod llama_bench;
mod nvbench;
mod pytest_benchmark;
pub mod pytorch;
pub mod sample_summary;
pub mod vllm;

use crate::{
    import::{HarnessReader, ReaderId},
    roles::Profile,
    store::Store,
};

/// The tools whose output takes code to read. The first that recognises a file reads it.
pub static READERS: [&HarnessReader; 11] = [
    &action_benchmark::READER,
    &jmh::READER,
    &nvbench::READER,
    &pytest_benchmark::READER,
    &google_benchmark::READER,
    &hyperfine::READER,
    &criterion::READER,
    &sample_summary::READER,
    &blas::SUMMARY_READER,
    &blas::READER,
    &go::READER,
];

/// The tools that write plain tables, and need only a set of roles. The first that fits a file holds.
pub static PROFILES: [&Profile; 13] = [
    &llama_bench::PROFILE,
    &vllm::VLLM,
    &vllm::SGLANG,
    &vllm::OTHER_SERVER,
    &pytorch::V3_RECORDS,
    &pytorch::COMPILER_ROWS,
    &pytorch::WORKFLOWS,
    &pytorch::INDUCTOR_ACCURACY,
    &pytorch::INDUCTOR_SPEED,
    &pytorch::INDUCTOR_GRAPHS,
    &cutlass::PROFILE,
    &liger::PROFILE,
    &nvbench::CSV_PROFILE,
];

pub fn reader(id: ReaderId) -> &'static HarnessReader {
    READERS[id.0]
}

/// Lets each tool derive metrics from its measurements, and say how its metrics are to be compared.
pub fn apply_rules(store: &mut Store) {
    pytorch::apply_rules(store);
}
