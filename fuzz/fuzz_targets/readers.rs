//! Any bytes, through every reader and on to the first page.
#![no_main]

use benchscope_page::engine::Engine;
use benchscope_core::import::Assembly;
use benchscope_core::import::Slicing;
use benchscope_core::import::limits::Limits;
use benchscope_core::import::read_whole;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits { line_bytes: 1 << 16, memory_bytes: 1 << 20 };
    let slicing = Slicing { slice_bytes: 16 << (bytes.len() % 8), limits, ..Slicing::default() };
    let mut engine = Engine::default();
    engine.add(vec![read_whole("file", &bytes, slicing).map(Assembly::Table)]);
    engine.page(Default::default(), &Default::default());
});
