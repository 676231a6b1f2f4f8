//! Any text as a fragment: decoded, unpacked, and applied to a small file.
#![no_main]

use benchscope_core::dataset::read_whole;
use benchscope_page::engine::{Engine, SLICING};
use benchscope_report::link::{Link, pack};
use std::cell::RefCell;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new({
        let (mut engine, bytes) = (Engine::default(), &include_bytes!("../../tests/fixtures/v1/matmul.jsonl")[..]);
        engine.add(vec![read_whole("matmul.jsonl", &bytes, SLICING)]);
        engine
    });
}

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    let (link, _) = Link::parse(fragment);
    link.pack.iter().for_each(|text| drop(pack::unpack(text)));
    ENGINE.with_borrow_mut(|engine| engine.page(link.state, &Default::default()));
});
