//! Any bytes, through every reader and on to the first page.
#![no_main]

use benchscope_core::{
    dataset::read_whole,
    import::{Slicing, limits::Limits},
};
use benchscope_page::engine::Engine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits { line_bytes: 1 << 16, memory_bytes: 1 << 20 };
    let slicing = Slicing { slice_bytes: 16 << (bytes.len() % 8), ..Slicing::new(limits) };
    let mut engine = Engine::default();
    engine.add(vec![read_whole("file", &bytes, slicing)]);
    engine.page(Default::default(), &Default::default());
});
