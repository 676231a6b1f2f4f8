//! The limits that keep a load within what a browser tab can hold.

use super::Refusal;
use crate::text::number::grouped;

pub const MOST_NESTING: usize = 64;
pub const MOST_COLUMNS: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// One line, or one JSON document that is not an array of records.
    pub line_bytes: usize,
    /// All loaded data. A wasm32 module has 4 GiB, and the index needs the rest.
    pub memory_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { line_bytes: 256 << 20, memory_bytes: 3 << 30 }
    }
}

impl Limits {
    pub fn check_line(&self, bytes: usize) -> Result<(), Refusal> {
        check(bytes <= self.line_bytes, || format!("{} MiB for one line or document", self.line_bytes >> 20))
    }

    pub fn check_memory(&self, bytes: u64) -> Result<(), Refusal> {
        check(bytes <= self.memory_bytes, || {
            format!("{} MiB of memory for the data", grouped((self.memory_bytes >> 20) as usize))
        })
    }
}

/// Has the allocator claim memory in one piece. It would otherwise grow a wasm memory 64 KiB at a time, which is slow.
pub fn expect_to_need(bytes: u64) {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.min(256 << 20) as usize).ok();
    std::hint::black_box(room);
}

pub fn check_columns(count: usize) -> Result<(), Refusal> {
    check(count <= MOST_COLUMNS, || format!("{} distinct columns", grouped(MOST_COLUMNS)))
}

fn check(within: bool, limit: impl FnOnce() -> String) -> Result<(), Refusal> {
    if within { Ok(()) } else { Err(Refusal::Limit(limit())) }
}
