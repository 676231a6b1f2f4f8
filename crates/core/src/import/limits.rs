//! The limits that keep a load within what its host can hold.

use super::refusal::{Limit, Refusal};

/// Far deeper than any harness nests, and shallow enough for a worker's stack.
pub const MOST_NESTING: usize = 64;
/// A file with more has data in its keys, and would not give a usable view.
pub const MOST_COLUMNS: usize = 4096;
/// A line or a document is held whole, and takes several times its size while it is parsed.
const MOST_LINE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// One line, or one JSON document that is not an array of records.
    pub line_bytes: usize,
    /// All loaded data, with its index.
    pub memory_bytes: u64,
}

impl Limits {
    pub const fn with_memory(memory_bytes: u64) -> Self {
        Self { line_bytes: MOST_LINE_BYTES, memory_bytes }
    }

    pub fn check_line(&self, bytes: usize) -> Result<(), Refusal> {
        check(bytes <= self.line_bytes, Limit::Line { bytes: self.line_bytes })
    }

    pub fn check_memory(&self, bytes: u64) -> Result<(), Refusal> {
        check(bytes <= self.memory_bytes, Limit::Memory { bytes: self.memory_bytes })
    }

    /// The index and the values take about as much again as the raw columns.
    pub fn check_raw_columns(&self, bytes: u64) -> Result<(), Refusal> {
        self.check_memory(2 * bytes)
    }
}

/// Has the allocator claim memory in one piece. It would otherwise grow a wasm memory 64 KiB at a time, which is slow.
pub fn expect_to_need(bytes: u64) {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.min(256 << 20) as usize).ok();
    std::hint::black_box(room);
}

pub fn check_columns(count: usize) -> Result<(), Refusal> {
    check(count <= MOST_COLUMNS, Limit::Columns)
}

fn check(is_within: bool, limit: Limit) -> Result<(), Refusal> {
    if is_within { Ok(()) } else { Err(Refusal::Limit(limit)) }
}
